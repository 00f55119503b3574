// @ts-check
// Streamlit's sliders report only their release. On the way, this shows the stage the films of previews.py.
/** @import { Message, MountedStage } from "../../stage/web/host.js" */
/** @import { Control } from "../../viewer/web/controls.js" */
/** @import { Source } from "../../viewer/web/reel.js" */
/** @import { Query, Rules } from "../../viewer/web/viewer.js" */
/** @import { Bridge } from "./bridge.js" */
/** @import { Component } from "./private.js" */
import { unpack } from "../../stage/web/film.js";
import { liveValues, needingAFilm, slidTo } from "../../viewer/web/query.js";
import { Reel } from "../../viewer/web/reel.js";
import { Sweep } from "../../viewer/web/sweep.js";
import { range } from "../../web/dom.js";
import { connect } from "./bridge.js";
import { insisting, sliderName, thumbValue, watchSliders } from "./private.js";

/**
 * @typedef {object} Sliders What previews.py says of the screen.
 * @property {string} name Equal names and equal queries mean equal films.
 * @property {Rules} rules
 * @property {Query} query
 * @property {Record<string, unknown>} defaults Of the live settings.
 * @property {Record<string, Control & { step: number | null }>} controls An even slider lists only its ends.
 *
 * @typedef {Message & { sliders?: Sliders }} Settled
 */

const UNANSWERED_MS = 1500;
const TEXTS_ABOUT_SCENE = ".st-key-notes, .st-key-pinned_model, .st-key-meaning, .st-key-report";

/** @type {Bridge | undefined} */
let server;

/** @param {Component} component */
export function mount(component) {
  return connect(component, (bridge) => {
    server = bridge;
    // Streamlit may mount it anew. A call left waiting would hold up all later ones.
    return () => {
      if (server === bridge) server = undefined;
      for (const { resolve } of bridge.waiting.splice(0)) resolve([]);
    };
  });
}

/** What is on the stage is a function of the settled message and of where the thumb stands. */
export class Previews {
  reel = new Reel();
  /** @type {Settled | undefined} */
  settled;
  /** @type {HTMLInputElement | undefined} */
  input;
  /** @type {HTMLInputElement[]} Let go before `input` was taken hold of, and not yet answered. */
  earlier = [];
  /** @type {Sweep | undefined} */
  sweep;
  /** The thumb's value, while a preview is shown. */
  value = NaN;
  isDown = false;
  frame = 0;
  insist = insisting(UNANSWERED_MS);

  /** @param {MountedStage} stage @param {() => void} askAgain Makes Streamlit draw the picture again. */
  constructor(stage, askAgain) {
    this.stage = stage;
    this.askAgain = askAgain;
    this.unwatch = watchSliders({
      approach: (input) => this.frame || this.approach(input),
      hold: (input) => {
        if (this.frame && this.input) this.earlier = [...new Set([...this.earlier, this.input])];
        this.earlier = this.earlier.filter((other) => other !== input);
        if (input !== this.input || this.sweep?.isStopped) this.approach(input);
        this.isDown = true;
        this.insist();
        this.frame ||= requestAnimationFrame(() => this.follow());
      },
      release: () => {
        this.isDown = false;
      },
    });
  }

  /** Where its thumb stands, and whether that is apart from the settled picture. @param {HTMLInputElement | undefined} input */
  read(input) {
    if (!input?.isConnected || input.disabled) return undefined;
    const control = this.settled?.sliders?.controls[sliderName(input)];
    if (!control) return undefined;
    const value = thumbValue(input, !control.step);
    const slack = control.step ? 0.51 * control.step : 1e-5 * Math.abs(value);
    const isApart = Math.abs(value - Number(control.value)) > slack;
    return { control, isApart, value: isApart ? value : Number(control.value) };
  }

  /** The query once the earlier releases have been answered, and `control` as it will be then. @param {Sliders} sliders @param {Sliders["controls"][string]} control */
  ahead({ rules, query }, control) {
    /** @param {Sliders["controls"][string]} one */
    const current = (one) => ({
      ...one,
      parts: (one.parts.length && query[one.key]?.split(",")) || one.parts,
    });
    for (const thumb of this.earlier.map((input) => this.read(input)))
      if (thumb) query = slidTo(rules, query, current(thumb.control), `${thumb.value}`);
    return { query, control: current(control) };
  }

  /** @param {Settled} message */
  show(message) {
    if (message.visit !== this.settled?.visit)
      Object.assign(this, { reel: new Reel(), input: undefined, earlier: [] });
    this.settled = message;
    this.earlier = this.earlier.filter((input) => this.read(input)?.isApart);
    this.approach(this.input);
    if (this.frame) this.follow();
    else this.stage.show(message);
  }

  /** @param {HTMLInputElement | undefined} input */
  approach(input) {
    this.sweep?.stop();
    markOutdated(false);
    Object.assign(this, { input, sweep: undefined, value: NaN });
    const [{ settled, reel }, thumb] = [this, this.read(input)];
    if (!settled?.sliders || !thumb) return;
    const { name, rules, defaults } = settled.sliders;
    const { query, control } = this.ahead(settled.sliders, thumb.control);
    /** @type {Source} */
    const source = {
      name,
      film: Promise.reject,
      previews: async (queries) => (await server?.call("films", { name, queries }).catch(() => [])) ?? [],
    };
    reel.keep(source, needingAFilm(rules, settled.sliders.query), {
      controls: [],
      notes: [],
      header: settled,
    });
    const at = (/** @type {string} */ notch) => slidTo(rules, query, control, notch);
    const slider = {
      ...control,
      notches: notchesOf(control),
      queryAt: (/** @type {string} */ notch) => needingAFilm(rules, at(notch)),
    };
    this.sweep = new Sweep(reel, source, slider, ({ header, film }, notch, preview) => {
      if (!header) return;
      const { visit, answers } = settled;
      const live = { ...defaults, ...liveValues(rules, at(notch)) };
      const own = film && { readFilm: () => unpack(structuredClone(film)) };
      markOutdated(header.scene_id !== settled.scene_id);
      this.stage.show({ ...settled, ...header, ...own, visit, answers, live, preview });
    });
  }

  /** In every frame, from the moment that a slider is held until the settled picture is the thumb's. */
  follow() {
    cancelAnimationFrame(this.frame);
    const { input, sweep, settled } = this;
    const thumb = this.read(input);
    if (!sweep || !thumb || !(this.isDown || thumb.isApart)) {
      const unanswered = this.earlier.pop();
      Object.assign(this, { frame: 0, isDown: false });
      this.insist();
      this.approach(unanswered ?? input);
      if (unanswered) this.follow();
      else if (settled) this.stage.show(settled);
      return;
    }
    if (thumb.value !== this.value) sweep.moveTo(thumb.value);
    this.value = thumb.value;
    if (!this.isDown && sweep.isHeld) {
      sweep.release();
      // A release can be dropped on its way.
      this.insist(this.askAgain, false);
    }
    this.frame = requestAnimationFrame(() => this.follow());
  }

  close() {
    cancelAnimationFrame(this.frame);
    this.sweep?.stop();
    this.insist();
    this.unwatch();
    markOutdated(false);
  }
}

/** A view's notes and Your data's report speak of the settled scene. @param {boolean} isOtherScene */
function markOutdated(isOtherScene) {
  for (const part of document.querySelectorAll(TEXTS_ABOUT_SCENE))
    part.toggleAttribute("data-outdated", isOtherScene);
}

/** @param {Sliders["controls"][string]} control */
function notchesOf({ notches, step }) {
  if (!step) return notches;
  const [low, high] = notches.map(Number);
  return range(Math.round((high - low) / step) + 1).map((i) => `${Number((low + i * step).toFixed(9))}`);
}
