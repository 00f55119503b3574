// @ts-check
// Draws the controls that controls.py describes.
import { element, indexOfLeast } from "../../web/dom.js";
import { render } from "../../web/render.js";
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
 * @property {string[]} [track] There, all the notches that it has in the app, so that a value keeps its place.
 * @property {string} [thumb] There, where the hand has put it. `value` is still the picture's.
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
    const form = JSON.stringify(controls.map(({ key, label, kind }) => [key, label, kind]));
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
  let [isKeyDown, isPointerDown] = [false, false];
  input.onpointerdown = () => (isPointerDown = true);
  input.onpointerenter = input.onfocus = () => hand.approach(control());
  input.oninput = () => hand.slide(control(), notchAt(control(), Number(input.value), isPointerDown));
  input.onkeydown = () => (isKeyDown = true);
  // A key makes a change at every repeat, and a thumb that is put back where it was makes none.
  input.onchange = () => isKeyDown || hand.release();
  input.onpointerup =
    input.onpointercancel =
    input.onkeyup =
    input.onblur =
      () => {
        isKeyDown = isPointerDown = false;
        hand.release();
      };
  return {
    node: element("label", { class: "slider" }, element("span", {}, label), shown, input),
    update({ value, disabled, notches, track = notches, thumb = value }) {
      input.max = track.length - 1;
      input.value = placeOf(thumb, track);
      input.ariaValueText = shown.textContent = formatted(Number(value), ".5~g");
      input.disabled = disabled;
    },
  };
}

/** @param {string} value @param {string[]} notches */
function placeOf(value, notches) {
  return indexOfLeast(notches.map((notch) => Math.abs(Number(notch) - Number(value))));
}

/**
 * The notch nearest to a place on the track. A key always reaches another one, however far that is.
 * @param {Control} control @param {number} place @param {boolean} isDragged
 */
function notchAt({ notches, track, value, thumb = value }, place, isDragged) {
  if (!track) return notches[place];
  const way = Math.sign(place - placeOf(thumb, track));
  const open = notches.filter((notch) => isDragged || Math.sign(Number(notch) - Number(thumb)) === way);
  return open[indexOfLeast(open.map((notch) => Math.abs(placeOf(notch, track) - place)))] ?? thumb;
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
    update: ({ value, disabled, thumb = value }) =>
      Object.assign(input, { checked: thumb === "on", disabled }),
  };
}

/** @type {Input} */
function list(control, hand) {
  const { label } = control();
  const select = element("select", { onchange: () => hand.set(control(), select.value) });
  return {
    node: element("label", { class: "list" }, element("span", {}, label), select),
    update({ value, disabled, notches, names, thumb = value }) {
      render(select, ...notches.map((value, i) => element("option", { value }, names[i])));
      Object.assign(select, { value: thumb, disabled });
    },
  };
}

const INPUTS = { slider, count: slider, switch: toggle, choice: list, presets: list };
