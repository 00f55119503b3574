// @ts-check
// Small pieces of the page /practice.
import { element } from "../../web/dom.js";
import { marked, present } from "../../web/widgets.js";

/** @typedef {{ place: number, text: string }} Option */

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
    return marked("button", text, { ...attributes, "aria-disabled": state(place) !== "open" });
  });
  return element("div", { class: "options" }, ...buttons);
}

/** @param {string} tone @param {string} heading @param {string} html */
export function remark(tone, heading, html) {
  return element("div", { class: `remark ${tone}` }, element("b", {}, heading), " ", marked("div", html));
}
