// @ts-check
// Small pieces of the page /practice.
import { element } from "../../stage/web/dom.js";

/** @typedef {{ place: number, text: string }} Option */

// A browser would begin a line with the full stop.
const FORMULA_AND_STOP = /<span class="math inline">(?:(?!<\/span>).)*<\/span>[.,:?，。、？]/gs;

/** Only for HTML from engine/markup.py. @param {string} html @returns {HTMLElement} */
export function marked(html, attributes = {}, tag = "div") {
  const innerHTML = html.replace(FORMULA_AND_STOP, '<span class="unbroken">$&</span>');
  return Object.assign(element(tag, attributes), { innerHTML });
}

/** @param {string} label @param {() => void} onclick @returns {HTMLButtonElement} */
export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {(Node | string | false | undefined)[]} parts */
export function present(parts) {
  return /** @type {(Node | string)[]} */ (parts.filter(Boolean));
}

/** @param {(Node | false | undefined)[]} buttons @returns {HTMLElement} */
export function row(...buttons) {
  return element("div", { class: "row" }, ...present(buttons));
}

/**
 * @param {Option[]} options
 * @param {(place: number) => void} choose
 * @param {(place: number) => "right" | "wrong" | "open"} state
 */
export function optionList(options, choose, state = () => "open") {
  const buttons = options.map(({ place, text }) => {
    const onclick = () => state(place) === "open" && choose(place);
    const attributes = { "data-testid": "choice", "data-place": place, "data-state": state(place), onclick };
    return marked(text, { ...attributes, "aria-disabled": state(place) !== "open" }, "button");
  });
  return element("div", { class: "options" }, ...buttons);
}

/** @param {string} tone @param {string} heading @param {string} html */
export function remark(tone, heading, html) {
  return element("div", { class: `remark ${tone}` }, element("b", {}, heading), " ", marked(html));
}
