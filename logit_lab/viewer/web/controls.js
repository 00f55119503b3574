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
 * @property {Record<string, string>[]} [leads] Where a host has only some films: the query of each notch's.
 *
 * @typedef {object} Hand Whom the controls tell.
 * @property {(control: Control, notch: string) => void} set
 * @property {(control: Control) => void} approach A slider may be about to be used.
 * @property {(control: Control, notch: string) => void} slide
 * @property {() => void} release
 */

export class Controls {
  /** @type {HTMLElement} */
  node = element("div", { class: "controls" });
  /** @type {Control[]} */
  controls = [];
  /** @type {((control: Control) => void)[]} */
  updates = [];
  form = "";

  /** @param {Hand} hand @param {(control: Control) => boolean} isOwn */
  constructor(hand, isOwn) {
    this.isOwn = isOwn;
    this.hand = hand;
  }

  /** The inputs are kept while their form is the same, so that a drag goes on. @param {Control[]} all */
  show(all) {
    const controls = all.filter(this.isOwn);
    const form = JSON.stringify(controls.map(({ key, label, kind, names }) => [key, label, kind, names]));
    this.controls = controls;
    if (form !== this.form) {
      const made = controls.map((control, i) =>
        INPUTS[control.kind](() => this.controls[i] ?? control, this.hand),
      );
      Object.assign(this, { form, updates: made.map(({ update }) => update) });
      this.node.replaceChildren(...made.map(({ node }) => node));
    }
    for (const [i, update] of this.updates.entries()) update(controls[i]);
  }
}

/** @typedef {(control: () => Control, hand: Hand) => { node: Node, update: (now: Control) => void }} Input */

/** @type {Input} */
function slider(control, hand) {
  const { label } = control();
  const input = element("input", { type: "range", "aria-label": label });
  const shown = element("b", { "aria-hidden": true });
  let isKeyDown = false;
  input.onpointerenter = input.onfocus = () => hand.approach(control());
  input.oninput = () => hand.slide(control(), control().notches[input.value]);
  input.onkeydown = () => (isKeyDown = true);
  // A key makes a change at every repeat, and a thumb that is put back where it was makes none.
  input.onchange = () => isKeyDown || hand.release();
  input.onpointerup =
    input.onkeyup =
    input.onblur =
      () => {
        isKeyDown = false;
        hand.release();
      };
  return {
    node: element("label", { class: "slider" }, element("span", {}, label), shown, input),
    update({ value, disabled, notches }) {
      input.max = notches.length - 1;
      input.value = indexOfLeast(notches.map((notch) => Math.abs(Number(notch) - Number(value))));
      input.ariaValueText = shown.textContent = formatted(Number(value), ".5~g");
      input.disabled = disabled;
    },
  };
}

/** @type {Input} */
function toggle(control, hand) {
  const { label } = control();
  const input = element("input", {
    type: "checkbox",
    onchange: () => hand.set(control(), input.checked ? "on" : "off"),
  });
  return {
    node: element("label", { class: "switch" }, input, label),
    update: ({ value, disabled }) => Object.assign(input, { checked: value === "on", disabled }),
  };
}

/** @type {Input} */
function list(control, hand) {
  const { label, notches, names } = control();
  const options = notches.map((value, i) => element("option", { value }, names[i]));
  const select = element("select", { onchange: () => hand.set(control(), select.value) }, ...options);
  return {
    node: element("label", { class: "list" }, element("span", {}, label), select),
    update: ({ value, disabled }) => Object.assign(select, { value, disabled }),
  };
}

const INPUTS = { slider, count: slider, switch: toggle, choice: list, presets: list };
