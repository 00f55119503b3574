// @ts-check
// The box on the home page for a room's code. It leaves Streamlit for the student's own page.

import { element } from "../../web/dom.js";
import { digitsOf } from "./wire.js";

/** @param {{ parentElement: HTMLElement, data: { words: Record<string, string>, query: Record<string, string> } }} component */
export function mount({ parentElement, data: { words, query } }) {
  const drawn = parentElement.querySelector("form");
  if (drawn?.getAttribute("aria-label") === words.label) return;
  const hints = { type: "tel", inputmode: "numeric", autocomplete: "off", placeholder: "0000 0000" };
  const box = element("input", hints);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const search = `${new URLSearchParams(query)}`;
    if (digitsOf(box.value)) location.assign(`room/${digitsOf(box.value)}${search && `?${search}`}`);
    else box.focus();
  };
  const parts = [
    element("label", {}, element("span", {}, words.label), box),
    element("button", {}, words.button),
  ];
  drawn?.remove();
  parentElement.append(element("form", { class: "join-box", "aria-label": words.label, onsubmit }, ...parts));
}
