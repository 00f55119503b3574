// @ts-check
// The live pictures among the text. Each is made when the reader nears it, and plays when they reach it.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query, Rules } from "../../viewer/web/viewer.js" */
/** @import { Source } from "../../viewer/web/reel.js" */

import { NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { Reel } from "../../viewer/web/reel.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";
import { kept } from "../../web/render.js";

/**
 * @typedef {{ view_id: string, films_id: string, query: string, controls: string[], plays: boolean, rules: Rules, base: Query }} Picture
 * @typedef {{ changes: Query, changed: (changes: Query) => void }} Owner Whoever keeps a picture's changes.
 */

// The passage that has come this far up the window is the one being read.
const READING_LINE = 0.45;
// A check is short and ends the page, so it can be answered long before it has come that far.
const CHECKS_LINE = 0.7;

class Figure {
  /** @type {HTMLElement} */
  node = element("figure", { tabindex: -1 });
  /** @type {Viewer | undefined} */
  viewer;
  /** @type {Query} */
  changes = {};
  /** @type {Owner | undefined} */
  owner;
  isReached = false;
  isFinished = false;

  /** @param {Figures} figures @param {Picture} picture */
  constructor(figures, picture) {
    this.figures = figures;
    this.picture = picture;
  }

  wake() {
    if (this.viewer) return;
    const { bundle, reel } = this.figures;
    this.viewer = new Viewer(bundle, (changes) => this.change(changes), reel);
    this.node.append(this.viewer.node, this.viewer.controls());
    return this.show();
  }

  reach() {
    if (this.isReached) return;
    this.isReached = true;
    if (this.picture.plays) this.show();
  }

  /** Resolves when it is drawn, and its film has ended. */
  async finish() {
    const wasPlayed = this.isReached && this.picture.plays;
    this.isFinished = true;
    await (wasPlayed ? this.show() : this.wake());
    if (await this.viewer?.freeze()) await this.viewer?.stage.drawn();
  }

  /** @param {Query} changes */
  change(changes) {
    this.changes = changes;
    this.owner?.changed(changes);
    this.show();
  }

  show() {
    const { picture, figures, changes } = this;
    const plays = picture.plays && this.isReached && !this.isFinished;
    const size = { height: "var(--stage-height)", fontSize: "var(--stage-font)", font: "var(--st-font)" };
    this.viewer?.style({ ...themeBehind(this.node), ...size, narrow: figures.phone.matches });
    /** @type {"play" | "end" | undefined} */
    const cue = plays ? "play" : picture.plays ? "end" : undefined;
    return this.viewer?.show({
      ...picture,
      source: figures.sourceOf(picture),
      changes,
      cue,
      visit: Number(plays),
    });
  }
}

export class Figures {
  /** @type {Map<string, Figure>} In the order of the page. */
  shown = new Map();
  /** @type {Map<string, Figure>} */
  wanted = new Map();
  reel = new Reel();
  phone = matchMedia(`(max-width: ${NARROW_PX}px)`);

  /** @param {Bundle} bundle @param {(picture: Picture) => Source} sourceOf @param {AbortSignal} signal */
  constructor(bundle, sourceOf, signal) {
    this.bundle = bundle;
    this.sourceOf = sourceOf;
    for (const type of ["scroll", "resize"])
      addEventListener(type, () => this.look(), { capture: true, signal });
    addEventListener("focusin", ({ target }) => this.look(/** @type {Node} */ (target)), { signal });
    this.phone.addEventListener("change", () => this.refresh(), { signal });
    signal.addEventListener("abort", () => this.settle());
  }

  /** Stands for the picture in a screen, just after its passage. @param {string} key @param {Picture} picture @param {Owner} [owner] */
  at(key, picture, owner) {
    const figure = this.shown.get(key) ?? new Figure(this, picture);
    const isChanged = owner && JSON.stringify(owner.changes) !== JSON.stringify(figure.changes);
    Object.assign(figure, { owner, changes: owner?.changes ?? figure.changes });
    if (isChanged) figure.show();
    this.wanted.set(key, figure);
    return kept(figure.node);
  }

  /** Call it once a screen is drawn. The pictures that it did not ask for are closed. */
  settle() {
    for (const [key, { viewer }] of this.shown) if (!this.wanted.has(key)) viewer?.close();
    [this.shown, this.wanted] = [this.wanted, new Map()];
    this.look();
    // Every letter of an answer draws the screen again.
    const answering = document.activeElement?.closest(".response form");
    if (answering) this.look(answering);
  }

  /** For another language, theme or width. */
  refresh() {
    for (const figure of this.shown.values()) figure.show();
  }

  /** Beside the text all the pictures lie in one place, and only that of the passage being read is seen. @param {Node} [focused] */
  look(focused) {
    const figures = [...this.shown.values()];
    const isBeside = figures.some(({ node }) => getComputedStyle(node).position === "sticky");
    /** @param {Figure} figure */
    const top = ({ node }) => ((isBeside && node.previousElementSibling) || node).getBoundingClientRect().top;
    /** @param {Figure} figure */
    const hasFocus = ({ node }) =>
      focused &&
      [node, node.previousElementSibling, node.nextElementSibling?.closest(".response")].some((part) =>
        part?.contains(focused),
      );
    if (focused && !figures.some(hasFocus)) return;
    const passed = figures.filter(
      (figure) => top(figure) < (figure.owner ? CHECKS_LINE : READING_LINE) * innerHeight,
    );
    const current = figures.find(hasFocus) ?? passed.at(-1) ?? figures[0];
    for (const figure of figures) {
      figure.node.toggleAttribute("data-current", figure === current);
      if (figure === current) figure.reach();
      if (figure === current || Math.abs(top(figure)) < 2 * innerHeight) figure.wake();
    }
  }

  /** Resolves when every picture is drawn, as printing needs. @param {(share: number) => void} report */
  async drawAll(report) {
    const figures = [...this.shown.values()];
    const waiting = figures.values();
    let done = 0;
    const work = async () => {
      for (const figure of waiting) {
        // The reader has left.
        if (!figure.node.isConnected) return;
        await figure.finish();
        report(++done / figures.length);
      }
    };
    // The server makes one film while the browser draws another.
    await Promise.all([work(), work(), work()]);
  }

  /** @param {string} key */
  freeze(key) {
    return this.shown.get(key)?.viewer?.freeze();
  }
}
