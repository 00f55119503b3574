// @ts-check
// One slider that is about to be used, or is held: which film to show for it, and which to fetch next.
/** @import { Preview } from "../../stage/web/host.js" */
/** @import { Reel, Source } from "./reel.js" */
/** @import { Delivery, Query } from "./viewer.js" */
import { clamp, indexOfLeast, range, sum } from "../../web/dom.js";
import { keyOf } from "./reel.js";

/**
 * @typedef {object} Slider
 * @property {string} label
 * @property {string} key
 * @property {string[]} [parts] One for each class, if it is one of several priors.
 * @property {number} [place] Among them.
 * @property {string[]} notches
 * @property {string} value Where it stands in the film on screen, which need not be at a notch.
 * @property {(notch: string) => Query} queryAt Only the settings that need a film.
 */

// In notches, to either side of the thumb.
const REACH = 4;
// In multiples of the way that the thumb went during the last call.
const LEADS = [1, 1.5, 2, 2.5];
// A busy server is asked ever less often.
const RETRY_MS = [300, 700, 1500, 3000];
// Priors of two decimals may miss 1 by this much.
const ROUNDING = 0.025;

export class Sweep {
  isHeld = false;
  isStopped = false;
  isFetching = false;
  refusals = 0;

  /**
   * @param {Reel} reel @param {Source} source @param {Slider} slider
   * @param {(delivery: Delivery, notch: string, preview: Preview) => void} show
   */
  constructor(reel, source, slider, show) {
    this.reel = reel;
    this.source = source;
    this.slider = slider;
    this.show = show;
    const others = slider.notches.filter((notch) => Number(notch) !== Number(slider.value));
    this.notches = [...others, slider.value].sort((one, other) => Number(one) - Number(other));
    // Places among the notches: of the thumb, of the film on screen, and of the thumb at the last call.
    this.thumb = this.shown = this.asked = this.notches.indexOf(slider.value);
    this.fetch();
  }

  /** @param {number} value */
  moveTo(value) {
    this.thumb = indexOfLeast(this.notches.map((notch) => Math.abs(Number(notch) - value)));
    this.isHeld = true;
    this.draw();
    this.fetch();
  }

  /** The host now gets the whole film. Until it comes, the preview stays. */
  release() {
    if (!this.isHeld) return;
    Object.assign(this, { isHeld: false, isStopped: true });
    this.draw();
  }

  stop() {
    Object.assign(this, { isHeld: false, isStopped: true });
  }

  /** The film nearest the thumb, among those that it has passed since the one on screen. */
  draw() {
    const { notches, thumb } = this;
    let place = thumb;
    while (place !== this.shown && !this.filmAt(place)) place += Math.sign(this.shown - thumb);
    this.shown = place;
    const state = place === thumb ? "shown" : this.isHeld && this.refusals ? "let_go" : "working";
    const delivery = this.filmAt(place);
    if (!delivery) return;
    const [name, value, wanted] = [this.slider.label, +notches[place], +notches[thumb]];
    this.show(delivery, notches[place], { name, value, total: this.total(delivery, value), wanted, state });
  }

  /** Several priors are divided by their sum. @param {Delivery} delivery @param {number} value */
  total({ controls }, value) {
    const { key, place } = this.slider;
    // On the site, one slider may lead to a film in which the others have moved.
    const { parts = [] } = controls.find((control) => control.key === key) ?? this.slider;
    const total = sum(parts.map((part, i) => (i === place ? value : +part)));
    return Math.abs(total - 1) > ROUNDING ? total : 0;
  }

  /** @param {number} place */
  filmAt(place) {
    return this.reel.find(this.source, this.slider.queryAt(this.notches[place]));
  }

  /** The films of where the thumb is heading, its own, and its neighbours'. */
  wishes() {
    if (this.isStopped) return [];
    const { thumb, notches } = this;
    // By the time that an answer comes, a moving thumb has gone about as far again.
    const moved = thumb - this.asked;
    const gap = Math.floor(Math.abs(moved) / 4);
    const isCovered = (/** @type {number} */ place) =>
      range(2 * gap + 1).some((i) => notches[place + i - gap] && this.filmAt(place + i - gap));
    const ahead = LEADS.map((lead) => clamp(thumb + Math.round(lead * moved), 0, notches.length - 1));
    const around = range(REACH).flatMap((i) => [thumb + i + 1, thumb - i - 1]);
    const isFast = Math.abs(moved) > 1;
    const wanted = isFast ? [...ahead.filter((place) => !isCovered(place)), thumb] : [thumb, ...ahead];
    const places = [...wanted, ...around].filter((place) => notches[place] && !this.filmAt(place));
    const queries = places.map((place) => this.slider.queryAt(this.notches[place]));
    return [...new Map(queries.map((query) => [keyOf(query), query])).values()].slice(0, isFast ? 4 : 2);
  }

  async fetch() {
    if (this.isFetching) return;
    this.isFetching = true;
    while (this.wishes().length) {
      const hasCome = await this.reel.previews(this.source, () => {
        const wishes = this.wishes();
        this.asked = this.thumb;
        return wishes;
      });
      this.refusals = hasCome ? 0 : this.refusals + 1;
      if (this.isHeld) this.draw();
      if (hasCome) continue;
      if (!this.isHeld) break;
      await new Promise((go) => setTimeout(go, RETRY_MS[Math.min(this.refusals, RETRY_MS.length) - 1]));
    }
    this.isFetching = false;
  }
}
