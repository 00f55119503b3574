// @ts-check
// The player's buttons, which fade when the pointer rests, and the panels that they open.
/** @import { Player } from "./player.js" */
import { element } from "../../web/dom.js";
import { render } from "../../web/render.js";
import { button, marked } from "../../web/widgets.js";
import { arrival } from "./position.js";

const FADE_MS = 2500;
const KEYS = {
  next: "PageDown  →  ↓  Space",
  back: "PageUp  ←  ↑",
  blank: "B  .",
  play: "P",
  reset: "R",
  skip_vote: "V",
  presenter: "S",
  outline: "O",
  full_screen: "F",
  theme: "D",
  adjust: "Shift + ← →",
};

export class Toolbar {
  /** @type {HTMLElement} */
  buttons = element("nav");
  /** @type {HTMLElement} */
  place = element("span", { class: "place" });
  timer = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** @type {HTMLElement} */
    this.node = element("footer", {}, this.place, this.buttons);
  }

  draw() {
    const { player } = this;
    const { say, deck, position } = player;
    render(this.place, `${position.index + 1} / ${deck.moments.length}`);
    render(
      this.buttons,
      button("‹", () => player.click(-1), { "aria-label": say("back"), class: "arrow" }),
      button("›", () => player.click(1), { "aria-label": say("next"), class: "arrow" }),
      button(say("reset"), () => player.reset()),
      button(say("outline"), () => this.outline()),
      button(say("presenter"), () => player.presenter.open(), { class: "at-a-desk" }),
      button(say("full_screen"), () => this.fullScreen(), { class: "at-a-desk" }),
      button(say("keys"), () => this.help(), { class: "at-a-desk" }),
      ...player.added("tools"),
    );
  }

  wake() {
    this.buttons.classList.remove("resting");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.buttons.classList.add("resting"), FADE_MS);
  }

  /** A button that has the focus does not fade. */
  release() {
    for (const focused of this.buttons.querySelectorAll("button")) focused.blur();
  }

  outline() {
    const { player } = this;
    let section = "";
    const items = player.deck.moments.flatMap((moment, index) => {
      const link = marked(
        "button",
        moment.question,
        index === player.position.index ? { autofocus: "", "aria-current": true } : {},
      );
      if (!moment.question) {
        link.append(
          element("span", { class: "of-a-page" }, player.say("page", { number: `${moment.page}` })),
        );
        player.host
          .page?.(index)
          .then((page) => page?.text && link.lastChild?.appendChild(new Text(`: ${page.text}`)));
      }
      link.prepend(element("span", { class: "number" }, `${index + 1}`));
      link.onclick = () => {
        panel.close();
        player.go(arrival(index));
      };
      if (!moment.section || moment.section === section) return [link];
      section = moment.section;
      return [element("h3", {}, section), link];
    });
    const panel = player.dialog(
      player.deck.title || player.say("outline"),
      element("div", { class: "outline" }, ...items),
      element("small", {}, player.deck.credits.join(" ")),
    );
  }

  help() {
    const rows = Object.entries(KEYS).map(([action, keys]) =>
      element("tr", {}, element("th", {}, keys), element("td", {}, this.player.say(action))),
    );
    this.player.dialog(this.player.say("keys"), element("table", { class: "key-list" }, ...rows));
  }

  fullScreen() {
    return document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  }
}
