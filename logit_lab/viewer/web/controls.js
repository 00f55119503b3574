// @ts-check
// Draws the controls that controls.py describes.
import { element, indexOfLeast } from "../../web/dom.js";
import { formatted } from "../../web/words.js";

/**
 * @typedef {object} Control
 * @property {string} key
 * @property {"slider" | "count" | "choice" | "switch" | "presets"} kind
 * @property {string} label
 * @property {string[]} notches
 * @property {string} value
 * @property {string[]} names
 * @property {string[]} parts
 * @property {number} place
 * @property {boolean} disabled
 */

export class Controls {
  /** @type {HTMLElement} */
  node = element("div", { class: "controls" });
  /** @type {Control[]} */
  controls = [];
  /** @type {((control: Control) => void)[]} */
  updates = [];
  form = "";

  /** @param {(control: Control, notch: string) => void} moved */
  constructor(moved) {
    this.moved = moved;
  }

  /** The inputs are kept while their form is the same, so that a drag goes on. @param {Control[]} controls */
  show(controls) {
    const form = JSON.stringify(controls.map(({ key, label, notches }) => [key, label, notches]));
    this.controls = controls;
    if (form !== this.form) {
      const made = controls.map((control, i) =>
        INPUTS[control.kind](control, (notch) => this.moved(this.controls[i], notch)),
      );
      Object.assign(this, { form, updates: made.map(({ update }) => update) });
      this.node.replaceChildren(...made.map(({ node }) => node));
    }
    for (const [i, update] of this.updates.entries()) update(controls[i]);
  }
}

/** @typedef {(control: Control, set: (notch: string) => void) => { node: Node, update: (now: Control) => void }} Input */

/** @type {Input} */
function slider({ label, notches }, set) {
  const input = element("input", { type: "range", max: notches.length - 1, "aria-label": label });
  const shown = element("b", { "aria-hidden": true });
  input.oninput = () => set(notches[input.value]);
  return {
    node: element("label", { class: "slider" }, element("span", {}, label), shown, input),
    update({ value, disabled }) {
      input.value = indexOfLeast(notches.map((notch) => Math.abs(Number(notch) - Number(value))));
      input.ariaValueText = shown.textContent = formatted(Number(value), ".5~g");
      input.disabled = disabled;
    },
  };
}

/** @type {Input} */
function toggle({ label }, set) {
  const input = element("input", { type: "checkbox", onchange: () => set(input.checked ? "on" : "off") });
  return {
    node: element("label", { class: "switch" }, input, label),
    update: ({ value, disabled }) => Object.assign(input, { checked: value === "on", disabled }),
  };
}

/** @type {Input} */
function list({ label, notches, names }, set) {
  const options = notches.map((value, i) => element("option", { value }, names[i]));
  const select = element("select", { onchange: () => set(select.value) }, ...options);
  return {
    node: element("label", { class: "list" }, element("span", {}, label), select),
    update: ({ value, disabled }) => Object.assign(select, { value, disabled }),
  };
}

const INPUTS = { slider, count: slider, switch: toggle, choice: list, presets: list };
