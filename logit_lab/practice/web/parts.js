// @ts-check
// Small pieces of the page /practice.
import { element } from "../../web/dom.js";
import { marked, present } from "../../web/widgets.js";

/** @typedef {{ place: number, text: string, why: string }} Option The one at place 0 is right. */

/** @param {string} tag @param {object} attributes @param {(Node | string | false | null | undefined)[]} children @returns {HTMLElement} */
export function box(tag, attributes, ...children) {
  return element(tag, attributes, ...present(children));
}

/** @param {(Node | false | undefined)[]} buttons */
export function row(...buttons) {
  return box("div", { class: "row" }, ...buttons);
}

/**
 * @param {Option[]} options
 * @param {(place: number) => void} choose
 * @param {number | null} [chosen] Once there is one, the right option is shown.
 */
export function optionList(options, choose, chosen = null) {
  const buttons = options.map(({ place, text }) => {
    const state =
      chosen === null ? "open" : place === 0 ? "right" : place === chosen ? "wrong" : "passed_over";
    const onclick = () => chosen === null && choose(place);
    const attributes = { "data-testid": "choice", "data-place": place, "data-state": state, onclick };
    return marked("button", text, { ...attributes, "data-key": place, "aria-disabled": chosen !== null });
  });
  return box("div", { class: "options" }, ...buttons);
}

/** @param {string} tone @param {string} heading @param {Node | string} body HTML, if it is a text. */
export function remark(tone, heading, body) {
  const content = typeof body === "string" ? marked("div", body) : body;
  return box("div", { class: `remark ${tone}` }, element("b", {}, heading), " ", content);
}
