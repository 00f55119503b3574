// Sentences with live numbers in them. Only the app's own templates can hold markup; values stay text.
import { vega } from "./vega.js";
import { element } from "./dom.js";

const PLACEHOLDER = /\[\[(\w+)(?::([^\]]+))?\]\]/g;
const TOKEN = /(\[\[[^\]]+\]\]|\\frac\{|[_^]\{|\*\*|\}\{|\})/;

/** A d3 format. One that starts with ± writes a term of a sum: "+ 2" or "− 2". */
export function formatted(value, format) {
  if (typeof value !== "number") return String(value);
  if (Number.isNaN(value)) return "–";
  if (format?.startsWith("±")) return `${value < 0 ? "−" : "+"} ${formatted(Math.abs(value), format.slice(1))}`;
  const tooLong = Math.abs(value) >= 1e7;
  return vega.defaultLocale().format(tooLong ? ".1e" : format || ",")(value).replace("e-", "e−");
}

export class Words {
  constructor(templates) {
    this.templates = templates;
  }

  /** Text as it is, or one or more {say: key} with the placeholders filled in. */
  plain(what, values = {}) {
    if (Array.isArray(what)) return what.map((part) => this.plain(part, values)).join(" ");
    if (!what?.say) return what;
    return this.template(what).replace(PLACEHOLDER, (_, name, format) => this.value(values, name, format));
  }

  /** The same as nodes, with **bold**, _{sub}, ^{super} and \frac{top}{bottom}. */
  rich(what, values) {
    const open = [element("span")];
    const enter = (node) => open.push(open.at(-1).appendChild(node));
    for (const token of this.template(what).split(TOKEN)) {
      const [placeholder] = token.matchAll(PLACEHOLDER);
      if (placeholder) open.at(-1).append(element("data", {}, this.value(values, placeholder[1], placeholder[2])));
      else if (token === "_{" || token === "^{") enter(element(token === "_{" ? "sub" : "sup"));
      else if (token === "\\frac{") enter(element("span", { class: "fraction" })), enter(element("span"));
      else if (token === "}{") open.pop(), enter(element("span"));
      else if (token === "}") open.pop(), open.at(-1).className === "fraction" && open.pop();
      else if (token === "**") open.at(-1).tagName === "B" ? open.pop() : enter(element("b"));
      else open.at(-1).append(token);
    }
    return open[0];
  }

  has(key) {
    return key in this.templates;
  }

  template({ say }) {
    if (!this.has(say)) throw new Error(`No words for "${say}"`);
    return this.templates[say];
  }

  value(values, name, format) {
    if (values[name] === undefined) throw new Error(`No value for [[${name}]]`);
    return formatted(this.plain(values[name], values), format);
  }
}
