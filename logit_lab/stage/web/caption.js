// The two lines under the picture: the formula and the reading. A warning takes the reading's place for a while.
import { element } from "../../web/dom.js";

const WARNING_MS = 4000;

export class Caption {
  constructor(stage) {
    this.stage = stage;
    this.formula = element("div", { class: "formula" });
    this.reading = element("div", { class: "reading", "data-testid": "reading" });
  }

  warn(key, values = {}) {
    this.warning = { key, values };
    setTimeout(() => {
      this.warning = null;
      this.stage.redraw();
    }, WARNING_MS);
    this.stage.redraw();
  }

  draw() {
    const { values, moving } = this.stage;
    this.reading.ariaLive = moving ? "off" : "polite";
    this.write(this.formula, values.formula, values);
    if (this.warning) this.write(this.reading, { say: this.warning.key }, this.warning.values);
    else this.write(this.reading, values.reading, values);
  }

  write(node, sentences, values) {
    const { words } = this.stage;
    const parts = [sentences ?? []].flat();
    const text = words.plain(parts, values);
    if (node.text === text) return;
    node.text = text;
    node.replaceChildren(...parts.flatMap((part) => [words.rich(part, values), " "]));
  }
}
