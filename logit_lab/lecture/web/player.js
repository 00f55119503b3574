// @ts-check
// The lecture player. It owns the position, fills the window, and asks its host for films.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Source } from "../../viewer/web/reel.js" */
/** @import { Deck, Moment, Position, Step } from "./position.js" */
/** @import { Page, Poll } from "./slide.js" */

import { NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { needingAFilm } from "../../viewer/web/query.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";
import { render } from "../../web/render.js";
import { dialog, saying } from "../../web/widgets.js";
import { listenForKeys } from "./keys.js";
import { arrival, atStep, clicked, cueOf } from "./position.js";
import { Presenter } from "./presenter.js";
import { Slide } from "./slide.js";
import { Toolbar } from "./toolbar.js";

/**
 * @typedef {object} Host
 * @property {(index: number) => Source} source The films of a moment.
 * @property {(index: number) => Promise<Page | null | undefined>} [page] Of a moment that has one.
 * @property {() => Promise<string[] | null>} notes HTML for each moment, or null if they were left out.
 *
 * @typedef {object} Extension What a page or a room adds. The player asks at every `draw`.
 * @property {string} [css]
 * @property {(momentId: string, step: Step) => Poll | undefined} [poll]
 * @property {() => Node[]} [tools] For the toolbar.
 * @property {() => Node[]} [corner] Beside the question, always in sight.
 * @property {() => Node[]} [presenterTools]
 * @property {() => string[]} [warnings] What the lecturer should know and the class need not.
 * @property {() => void} [drawn] For what it draws itself, such as a dialog.
 */

// Moments whose films are fetched in advance, by their distance from this one.
const NEARBY = [0, 1, 2, -1, 3];

export class Player {
  position = arrival(0);
  /** @type {Set<() => void>} */
  watchers = new Set();
  /** @type {Extension[]} */
  extensions = [];
  /** @type {HTMLElement} */
  corner = element("aside", { class: "corner" });
  /** @type {"light" | "dark"} */
  theme = "light";
  isBlank = false;
  visit = 0;
  /** Whether this reveal was reached by a click, and so plays. */
  plays = false;
  closing = new AbortController();
  phone = matchMedia(`(max-width: ${NARROW_PX}px)`);

  /** @param {Bundle} bundle @param {Deck} deck @param {Host} host */
  constructor(bundle, deck, host) {
    this.bundle = bundle;
    this.deck = deck;
    this.host = host;
    this.viewer = new Viewer(bundle, (changes) => this.go({ ...this.position, changes }));
    this.slide = new Slide(this.viewer.node, this.viewer.controls());
    this.slide.heading.after(this.corner);
    this.toolbar = new Toolbar(this);
    this.presenter = new Presenter(this);
    /** @type {HTMLElement} */
    this.styleSheet = element(
      "style",
      {},
      this.viewer.css,
      bundle.sources["lecture/web/slide.css"],
      bundle.sources["lecture/web/player.css"],
    );
    /** @type {HTMLElement} */
    this.node = element(
      "div",
      { class: "player projector" },
      this.styleSheet,
      this.slide.node,
      this.toolbar.node,
    );
    document.body.append(this.node);

    const { signal } = this.closing;
    listenForKeys(this, window, signal);
    this.node.onpointermove = () => this.toolbar.wake();
    this.node.onpointerdown = () => (this.isBlank ? this.blank() : this.toolbar.wake());
    addEventListener("resize", () => this.style(this.theme), { signal });
    document.fonts.addEventListener("loadingdone", () => this.slide.fit(), { signal });
  }

  get moment() {
    return this.deck.moments[this.position.index];
  }

  get step() {
    return this.moment.steps[this.position.step];
  }

  get say() {
    return saying(this.deck.words);
  }

  get hasVote() {
    return this.moment.steps.some(({ phase }) => phase === "vote");
  }

  get canSkipVote() {
    return this.hasVote && this.step.phase !== "reveal";
  }

  get hasPresenter() {
    return this.presenter.isOpen;
  }

  /** @param {Extension} extension */
  extend(extension) {
    this.extensions.push(extension);
    this.styleSheet.append(extension.css ?? "");
  }

  /** @param {"tools" | "corner" | "presenterTools"} place */
  added(place) {
    return this.extensions.flatMap((extension) => extension[place]?.() ?? []);
  }

  /** @param {Moment} moment @param {Step} step */
  poll({ id }, step) {
    return this.extensions.map(({ poll }) => poll?.(id, step)).find(Boolean);
  }

  /** @param {() => void} watcher Told after every move. */
  onMove(watcher) {
    this.watchers.add(watcher);
  }

  /** Start, or go over to another lecture or language. @param {Deck} deck @param {Host} host @param {Position} position */
  open(deck, host, position) {
    Object.assign(this, { deck, host, position });
    this.node.lang = deck.language;
    this.toolbar.wake();
    this.go(position, { afresh: true });
    this.presenter.fetchNotes();
  }

  /** @param {"light" | "dark"} theme */
  style(theme) {
    this.theme = this.node.dataset.theme = theme;
    const size = {
      height: "100%",
      fontSize: "var(--stage-font)",
      font: getComputedStyle(this.node).fontFamily,
    };
    this.viewer.style({ ...themeBehind(this.node), ...size, narrow: this.phone.matches });
    this.slide.fit();
    this.presenter.draw();
  }

  /** A click on a blank screen only brings the slide back. @param {1 | -1} by */
  click(by) {
    if (this.isBlank) return this.blank();
    const position = clicked(this.deck, this.position, by, this.viewer.clockKey);
    if (position !== this.position) this.go(position, { plays: by > 0 });
  }

  /** Within this moment. @param {Step["phase"]} wanted */
  goToPhase(wanted) {
    const step = this.moment.steps.findIndex(({ phase }) => phase === wanted);
    this.go(atStep(this.deck, this.position, step, this.viewer.clockKey), { plays: wanted === "reveal" });
  }

  skipVote() {
    if (this.canSkipVote) this.goToPhase("reveal");
  }

  reset() {
    this.go({ ...this.position, changes: {} }, { afresh: true });
  }

  blank() {
    this.isBlank = this.node.toggleAttribute("data-blank");
    this.presenter.draw();
  }

  /** @param {Position} position */
  go(position, { plays = false, afresh = false } = {}) {
    const [index, wasRevealed] = [this.position.index, this.step.phase === "reveal"];
    this.position = position;
    if (afresh || index !== position.index || wasRevealed !== (this.step.phase === "reveal")) {
      Object.assign(this, { plays, visit: this.visit + 1 });
      this.node.scrollTo(0, 0);
    }
    this.draw().then(() => {
      // On a phone the takeaway is below the picture.
      if (plays && this.step.phase === "reveal") this.slide.foot.scrollIntoView({ block: "nearest" });
      return this.fetchAhead(position);
    });
    for (const watcher of this.watchers) watcher();
  }

  async draw() {
    const { moment, step, position, visit } = this;
    const poll = this.poll(moment, step);
    this.slide.draw(moment, step, this.say, poll);
    render(this.corner, ...this.added("corner"));
    for (const { drawn } of this.extensions) drawn?.();
    this.toolbar.draw();
    this.presenter.draw();
    const shown = this.viewer.show(this.pictureAt(position, visit, this.plays));
    this.slide.fit();
    await Promise.all([shown, this.drawPage(this.slide, position.index, () => this.moment === moment)]);
    // The controls come with the film.
    this.slide.fit();
  }

  /** What a viewer is to show, if anything. @param {Position} position @param {number} visit @param {boolean} plays */
  pictureAt({ index, step: place, changes }, visit, plays) {
    const moment = this.deck.moments[index];
    if (!moment.view) return undefined;
    const step = moment.steps[place];
    const poll = moment.isDrawn && ["compare", "reveal"].includes(step.phase) && this.poll(moment, step);
    return {
      rules: this.deck.rules[moment.view],
      source: this.host.source(index),
      base: step.query,
      changes,
      visit,
      cue: /** @type {"start" | "play" | "end" | undefined} */ (cueOf(moment.play, step.phase, plays)),
      values: poll ? { class_lines: poll.lines } : {},
    };
  }

  /** @param {Slide} slide @param {number} index @param {() => boolean} isWanted Asked when the page has come. */
  async drawPage(slide, index, isWanted) {
    const moment = this.deck.moments[index];
    if (!moment.page) return;
    const page = await this.host.page?.(index);
    if (isWanted()) slide.showPage(page, moment, this.say);
  }

  /** @param {Position} position */
  async fetchAhead(position) {
    const { deck, host, viewer } = this;
    const isStillHere = () => position === this.position && !this.closing.signal.aborted;
    for (const index of NEARBY.map((distance) => position.index + distance)) {
      const { view, steps, page } = deck.moments[index] ?? {};
      const { url } = (page && isStillHere() && (await host.page?.(index))) || {};
      if (url)
        element("img", { src: url })
          .decode()
          .catch(() => {});
      if (!view) continue;
      for (const { query } of [steps[0], steps[steps.length - 1]])
        if (isStillHere())
          await viewer.reel.film(host.source(index), needingAFilm(deck.rules[view], query), isStillHere);
    }
  }

  /** @param {string} title @param {(Node | string)[]} contents */
  dialog(title, ...contents) {
    return dialog(this.node, this.say, title, ...contents);
  }

  close() {
    this.closing.abort();
    this.presenter.leave();
    this.presenter.viewer.close();
    this.viewer.close();
    this.node.remove();
  }
}
