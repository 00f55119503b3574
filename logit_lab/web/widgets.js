// @ts-check
// The small pieces that every screen is built from.

import { element } from "./dom.js";
import { Words } from "./words.js";

/** @typedef {(key: string, values?: Record<string, string | number>) => string} Say */

// A browser would begin a line with the full stop.
const FORMULA_AND_STOP = /<span class="math inline">(?:(?!<\/span>).)*<\/span>[.,:?，。、？]/gs;

/** @param {Record<string, string>} templates @returns {Say} */
export function saying(templates) {
  const words = new Words({ thousands: "", ...templates });
  return (key, values) => words.plain({ say: key }, values);
}

/** Only for HTML that engine/markup.py has made. @param {string} tag @param {string} html @returns {HTMLElement} */
export function marked(tag, html, attributes = {}) {
  const innerHTML = html.replace(FORMULA_AND_STOP, '<span class="unbroken">$&</span>');
  return Object.assign(element(tag, attributes), { innerHTML });
}

/** @template Part @param {(Part | "" | false | null | undefined)[]} parts */
export function present(parts) {
  return /** @type {Part[]} */ (parts.filter(Boolean));
}

/** @param {string} label @param {(event: MouseEvent) => unknown} act @returns {HTMLButtonElement} */
export function button(label, act, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => void act(event);
  return element("button", { type: "button", onclick, ...attributes }, label);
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

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
