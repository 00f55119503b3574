// @ts-check
// The picture on a phone: the lecturer's, with whatever the student has changed laid over it.
/** @import { Bundle } from "../../../stage/web/host.js" */
/** @import { Delivery, Query } from "../../../viewer/web/viewer.js" */
/** @import { Answer } from "./memory.js" */
/** @import { Say, Screen } from "./screen.js" */
import { cueOf } from "../../../lecture/web/position.js";
import { NARROW_PX, themeBehind } from "../../../stage/web/host.js";
import { needingAFilm } from "../../../viewer/web/query.js";
import { Viewer } from "../../../viewer/web/viewer.js";
import { element } from "../../../web/dom.js";

/**
 * @typedef {object} Phone What the page around the picture does for it.
 * @property {string} code
 * @property {string} device
 * @property {string} release
 * @property {Say} say
 * @property {() => string} language
 * @property {(line: number[]) => void} drew
 */

const ENDS = ["from_x", "from_y", "to_x", "to_y"];
// Not "pointerdown", with which scrolling begins too.
const TOUCHES = ["pointerup", "click", "keydown", "input"];
const PATIENCE_MS = 20_000;

export class Picture {
  /** @type {Screen | undefined} */
  screen;
  /** @type {Query} */
  changes = {};
  /** @type {Query} The student's answer, at a moment where the class draws. */
  line = {};
  visit = 0;
  /** Whether the phone saw this reveal arrive, and so plays it. */
  plays = false;
  isTouched = false;
  /** @type {AbortController | undefined} Of the film on its way, which must not hold up the next moment's. */
  waiting;

  /** @param {Bundle} bundle @param {HTMLElement} parent @param {Phone} phone */
  constructor(bundle, parent, phone) {
    this.phone = phone;
    this.viewer = new Viewer(bundle, (changes) => this.change(changes));
    /** @type {HTMLElement} */
    this.back = element("button", { class: "back", onclick: () => this.rejoin() });
    parent.append(element("style", {}, this.viewer.css), this.viewer.node, this.back, this.viewer.controls());
    // A film that is playing or paused reports nothing, but is no longer the lecturer's either.
    for (const type of TOUCHES) this.viewer.node.addEventListener(type, () => this.markTouched(true), true);

    const [dark, narrow] = ["(prefers-color-scheme: dark)", `(max-width: ${NARROW_PX}px)`].map(matchMedia);
    const size = { height: "max(300px, 68vh)", fontSize: "14px", font: getComputedStyle(parent).fontFamily };
    const style = () => this.viewer.style({ ...themeBehind(parent), ...size, narrow: narrow.matches });
    dark.onchange = narrow.onchange = style;
    style();
  }

  /** @param {Screen} screen @param {Answer | null} line */
  show(screen, line) {
    const before = this.screen;
    this.screen = screen;
    this.line = Array.isArray(line) ? Object.fromEntries(ENDS.map((key, i) => [key, `${line[i]}`])) : {};
    const isSameMoment = before?.index === screen.index;
    if (isSameMoment && (before.phase === "reveal") === (screen.phase === "reveal")) return this.draw();
    this.plays = isSameMoment;
    return this.afresh();
  }

  rejoin() {
    this.plays = false;
    return this.afresh();
  }

  afresh() {
    this.changes = {};
    this.visit += 1;
    this.waiting?.abort();
    this.markTouched(false);
    return this.draw();
  }

  /** Drawing a line is answering, and there is nothing to return from. @param {boolean} isTouched */
  markTouched(isTouched) {
    this.isTouched = isTouched;
    this.back.hidden = !isTouched || Boolean(this.screen?.isDrawn && this.screen.phase !== "reveal");
  }

  /** @param {Query} all */
  change(all) {
    const line = Object.fromEntries(ENDS.map((key) => [key, all[key]]));
    const isNew = ENDS.every((key) => line[key]) && ENDS.some((key) => line[key] !== this.line[key]);
    if (isNew && this.screen?.ballot) {
      this.line = line;
      this.phone.drew(ENDS.map((key) => Number(line[key])));
    }
    // A film that ends by itself reports its last frame, which would hide the lecturer's from then on.
    const notOwn = this.isTouched ? ENDS : [...ENDS, this.viewer.clockKey];
    this.changes = Object.fromEntries(Object.entries(all).filter(([key]) => !notOwn.includes(key)));
    if (Object.keys(this.changes).length) this.markTouched(true);
    this.draw();
  }

  draw() {
    const { screen, visit } = this;
    this.back.textContent = this.phone.say("back");
    if (!screen?.picture) return this.viewer.show(undefined);
    const { rules, query, play } = screen.picture;
    // A phone does not know the others' lines, so it must not say that nobody drew one.
    const isBare = screen.isDrawn && !screen.ballot && !this.line[ENDS[0]];
    const bare = { panels: "plane", hide: `${query.hide},reading` };
    const base = isBare ? { ...query, ...bare } : query;
    const isPausedByLecturer = Boolean(query[this.viewer.clockKey]);
    return this.viewer.show({
      rules,
      source: {
        name: `${screen.index} ${this.phone.language()}`,
        film: (asked) => this.film(screen, asked),
        previews: async ([asked]) => [await this.film(screen, asked, true)],
      },
      base,
      changes: { ...this.changes, ...this.line },
      visit,
      cue: isPausedByLecturer ? undefined : cueOf(play, screen.phase, this.plays),
    });
  }

  /** @param {Screen} screen @param {Query} asked @returns {Promise<Delivery>} */
  async film(screen, asked, isPreview = false) {
    const { code, device, release, language, say } = this.phone;
    const { index, picture } = /** @type {Required<Screen>} */ (screen);
    const text = (/** @type {Query} */ query) => `${new URLSearchParams(needingAFilm(picture.rules, query))}`;
    const address = new URLSearchParams({
      moment: `${index}`,
      query: text(asked),
      lang: language(),
      release,
    });
    // The lecturer's film has one address for the whole class.
    if (text(asked) !== text(picture.query)) address.set("device", device);
    if (isPreview) address.set("preview", "on");
    const waiting = new AbortController();
    this.waiting = waiting;
    setTimeout(() => waiting.abort(), PATIENCE_MS);
    const found = await fetch(`${code}/film?${address}`, { signal: waiting.signal })
      .then((response) => response.json())
      .catch(() => null);
    if (found?.controls) return found;
    // A film that is no longer shown is about to be followed by one that is.
    const notes = found?.refused === "not_shown" ? [] : [say(found?.refused ? "busy" : "offline")];
    return { controls: this.viewer.delivery?.controls ?? [], notes, passing: true };
  }
}
