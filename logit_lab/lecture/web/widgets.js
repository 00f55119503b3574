// @ts-check
// The small pieces that the player and its hosts are built from.
import { element } from "../../stage/web/dom.js";

/** @typedef {(key: string, values?: Record<string, string | number>) => string} Say */

/** @param {Record<string, string>} words @returns {Say} */
export function saying(words) {
  return (key, values = {}) => words[key].replace(/\[\[(\w+)\]\]/g, (_, name) => `${values[name]}`);
}

/** Only for HTML that markup.py has made. @param {string} tag @param {string} html @returns {HTMLElement} */
export function marked(tag, html, attributes = {}) {
  return Object.assign(element(tag, attributes), { innerHTML: html });
}

/** @param {string} label @param {() => unknown} onclick @returns {HTMLButtonElement} */
export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick: () => void onclick(), ...attributes }, label);
}

/**
 * Opens in `parent`, in place of any other. Escape, its cross or a click beside it closes it.
 * @param {HTMLElement} parent @param {Say} say @param {string} title @param {(Node | string)[]} contents
 * @returns {HTMLDialogElement}
 */
export function dialog(parent, say, title, ...contents) {
  parent.querySelector("dialog")?.remove();
  const node = element("dialog", { "aria-label": title });
  const leave = () => node.dispatchEvent(new Event("cancel", { cancelable: true })) && node.close();
  const cross = button("×", leave, { "aria-label": say("close") });
  node.append(element("div", {}, element("header", {}, element("h2", {}, title), cross), ...contents));
  node.onpointerdown = (/** @type {Event} */ event) => event.target === node && leave();
  node.addEventListener("close", () => node.remove());
  parent.append(node);
  node.showModal();
  return node;
}

/** @param {string[]} sentences @returns {HTMLElement} */
export function alerts(sentences) {
  return element(
    "ul",
    { class: "alerts", role: "alert" },
    ...sentences.map((text) => element("li", {}, text)),
  );
}
