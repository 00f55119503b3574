// @ts-check
// A stage and its controls. Its owner holds the settings; the viewer shows them, and reports changes.
/** @import { Appearance, Bundle, Message, Preview, Report } from "../../stage/web/host.js" */
/** @import { Source } from "./reel.js" */
/** @import { Control } from "./controls.js" */

import { unpack } from "../../stage/web/film.js";
import { mountStage } from "../../stage/web/host.js";
import { element } from "../../web/dom.js";
import { Controls } from "./controls.js";
import { blanks, liveValues, needingAFilm, overlaid, slidTo, textAt, withDependents } from "./query.js";
import { keyOf, Reel } from "./reel.js";
import { Sweep } from "./sweep.js";

/**
 * @typedef {Record<string, string>} Query Texts by query key.
 *
 * @typedef {Record<string, { name: string, live: boolean, range: number[] | null, resets: string[] }>} Rules
 *
 * @typedef {object} Delivery What delivery.py gives for a query.
 * @property {Control[]} controls
 * @property {string[]} notes
 * @property {any} [film]
 * @property {Omit<Message, "readFilm">} [header]
 * @property {string} [problem]
 * @property {boolean} [passing] The problem will pass, so the delivery is not worth keeping.
 * @property {boolean} [isDraft] A preview that leaves out something dear.
 * @property {Query} [query] What it is for, if the host has only some films.
 *
 * @typedef {object} Showing
 * @property {Rules} rules
 * @property {Source} source
 * @property {Query} base
 * @property {Query} changes The visitor's, laid over `base`. An empty text takes a key out.
 * @property {number} visit When this changes, the picture starts afresh.
 * @property {Message["cue"]} [cue]
 * @property {Record<string, unknown>} [values] Further values for the view's follower.
 */

const RETRY_MS = 3000;

export class Viewer {
  /** @type {Showing | undefined} */
  showing;
  /** @type {Delivery | undefined} */
  delivery;
  /** @type {Delivery | undefined} What is on screen in its place, while a slider is held. */
  previewed;
  /** @type {Controls[]} */
  panels = [];
  /** @type {string | null} */
  answers = null;
  /** @type {number | null} The visit whose film is on its way. */
  fetching = null;
  shownVisit = -1;
  /** @type {{ control: Control, notch: string } | undefined} The last move, until its film is on screen. */
  moved;
  /** @type {Sweep | undefined} */
  sweep;
  /** @type {Control | undefined} The slider that was last approached. */
  near;
  /** @type {Map<string, string>} The edits of other rows than those shown, by their stamp. */
  editsAside = new Map();

  /**
   * @param {Bundle} bundle
   * @param {(changes: Query) => void} changed Gets all of the visitor's changes, and is to `show` them.
   * @param {Reel} reel Viewers on one page may share their films.
   */
  constructor(bundle, changed, reel = new Reel()) {
    this.reel = reel;
    this.changed = changed;
    const screen = element("div", { class: "screen" });
    this.problem = element("p", { class: "problem", role: "alert" });
    this.notes = element("p", { class: "notes" });
    // A host that has formulas beside its picture packs these too.
    const formulas = ["web/maths_font.css", "web/formulas.css"].map((name) => bundle.sources[name]);
    this.css = [bundle.sources["viewer/web/viewer.css"], ...formulas].join("\n");
    /** @type {HTMLElement} */
    this.node = element("div", { class: "viewer" }, screen, this.problem, this.notes);
    this.stage = mountStage(screen, bundle, (report) => this.take(report));
  }

  get query() {
    return this.showing ? overlaid(this.showing.base, this.showing.changes) : {};
  }

  /** The query key of what the film's frames run over. */
  get clockKey() {
    return this.keyFor(this.delivery?.film?.clock?.over);
  }

  /** One more set of the controls, to put anywhere. @param {(control: Control) => boolean} [isWanted] */
  controls(isWanted = () => true) {
    const panel = new Controls(
      {
        set: (control, notch) => this.move(control, notch),
        approach: (control) => this.sweep?.isHeld || this.approach(control),
        slide: (control, notch) => this.slide(control, notch),
        release: () => this.release(),
      },
      isWanted,
    );
    this.panels.push(panel);
    this.drawControls();
    return panel.node;
  }

  /** @param {Appearance} appearance */
  style(appearance) {
    this.stage.style(appearance);
  }

  /** Play or pause. */
  toggle() {
    if (this.delivery?.film) this.stage.toggle();
  }

  /** Stops the film, and gives the values on screen once every change has reached it. Nothing, if there is no picture. */
  async freeze() {
    if (this.delivery?.film) this.stage.stop();
    while (this.showing && (this.fetching !== null || this.stage.isReporting))
      await new Promise((go) => setTimeout(go, 20));
    return this.delivery?.film && this.stage.shownValues();
  }

  /** Resolves when the picture is on screen, or no longer wanted. @param {Showing | undefined} showing */
  async show(showing) {
    this.showing = showing;
    if (showing?.visit !== this.shownVisit) {
      this.node.toggleAttribute("data-waiting", true);
      this.problem.textContent = this.notes.textContent = "";
      this.delivery = this.previewed = this.moved = undefined;
      this.editsAside.clear();
      this.sweep?.stop();
      this.sweep = this.near = undefined;
    }
    this.drawControls();
    if (!showing) return this.stage.pause();
    if (this.sweep?.isHeld || this.fetching === showing.visit) return;

    this.fetching = showing.visit;
    this.node.toggleAttribute("data-fetching", true);
    const asked = needingAFilm(showing.rules, this.query);
    const delivery = await this.reel.film(showing.source, asked, () => this.showing?.visit === showing.visit);
    if (this.fetching === showing.visit) this.fetching = null;
    this.node.toggleAttribute("data-fetching", this.fetching !== null);
    const now = this.showing;
    if (now?.visit !== showing.visit || this.sweep?.isHeld) return;
    const sameAs = (/** @type {Query} */ query) => keyOf(needingAFilm(now.rules, query)) === keyOf(asked);
    if (!sameAs(this.query) || now.source.name !== showing.source.name) await this.show(now);
    else if (delivery.query && !sameAs(delivery.query)) this.set({ ...blanks(asked), ...delivery.query });
    else if (!this.swapEdits(delivery)) this.draw(now, delivery);
  }

  /** Its neighbouring films are fetched, so that the picture can follow it at once. @param {Control} control */
  approach(control) {
    const { showing, query } = this;
    this.sweep?.stop();
    this.near = control;
    if (!showing) return;
    const { rules, source } = showing;
    const queryAt = (/** @type {string} */ notch) =>
      leadOf(control, notch) ?? needingAFilm(rules, slidTo(rules, query, control, notch));
    this.sweep = new Sweep(this.reel, source, { ...control, queryAt }, (delivery, _, preview) => {
      this.previewed = delivery;
      this.drawControls();
      if (this.showing) this.present(this.showing, delivery, preview);
    });
  }

  /** @param {Control} control @param {string} notch */
  slide(control, notch) {
    if (!this.sweep?.isHeld || !isSame(control, this.near)) this.approach(control);
    // Held first, so that the owner's answer to the move fetches no whole film.
    if (this.sweep) this.sweep.isHeld = true;
    this.move(control, notch);
    this.sweep?.moveTo(Number(notch));
  }

  release() {
    if (!this.sweep?.isHeld) return;
    this.sweep.release();
    this.show(this.showing);
  }

  /** Edits belong to their rows, and return with them. Whether the settings had to change. @param {Delivery} delivery */
  swapEdits({ film }) {
    const stamp = film?.panels.find((/** @type {any} */ panel) => panel.editor)?.editor.stamp;
    const { edits = "" } = this.query;
    const [theirStamp] = edits.split("~");
    if (!stamp || stamp === theirStamp) return false;
    if (edits) this.editsAside.set(theirStamp, edits);
    const own = this.editsAside.get(stamp);
    if (this.editsAside.delete(stamp)) this.set({ edits: own ?? "" });
    return Boolean(own);
  }

  /** @param {Showing} showing @param {Delivery} delivery */
  draw(showing, delivery) {
    const isNew = delivery !== this.delivery;
    Object.assign(this, { delivery, previewed: undefined, shownVisit: showing.visit, moved: undefined });
    this.node.toggleAttribute("data-waiting", false);
    this.drawControls();
    if (delivery.passing) setTimeout(() => this.delivery === delivery && this.show(this.showing), RETRY_MS);
    this.present(showing, delivery);
    const near = delivery.controls.find((control) => isSame(control, this.near));
    if (near && isNew) this.approach(near);
  }

  /** @param {Showing} showing @param {Delivery} delivery @param {Preview} [preview] */
  present({ rules, visit, cue, changes, values }, delivery, preview) {
    this.problem.textContent = delivery.problem ?? "";
    this.notes.textContent = delivery.notes.join(" ");
    if (!delivery.header) return;
    this.stage.show({
      ...delivery.header,
      live: { ...delivery.header.live, ...liveValues(rules, this.query), ...values },
      scene_id: `${visit} ${delivery.header.scene_id}`,
      visit,
      answers: this.answers,
      preview,
      cue: changes[this.clockKey] ? undefined : cue,
      readFilm: () => unpack(structuredClone(delivery.film)),
    });
  }

  /** A control is where it was put, until the film says what became of that. */
  drawControls() {
    const { query, showing, delivery, moved } = this;
    const isAhead = (/** @type {string} */ key) =>
      query[key] && showing?.rules[key] && (showing.rules[key].live || key === moved?.control.key);
    const controls = (delivery?.controls ?? []).map((control) => {
      const inPicture = this.previewed?.controls.find((other) => isSame(control, other));
      const { value } = inPicture ?? control;
      if (control.leads)
        return { ...control, value, thumb: isSame(control, moved?.control) ? moved?.notch : value };
      if (!isAhead(control.key)) return { ...control, value };
      const parts = query[control.key].split(",");
      return { ...control, value: parts[control.place], parts: control.parts.length ? parts : [] };
    });
    for (const panel of this.panels) panel.show(controls);
  }

  /** @param {Control} control @param {string} notch */
  move(control, notch) {
    const { key, kind } = control;
    this.moved = { control, notch };
    const { panels, hide, ...settings } = this.query;
    const [lead, rules] = [leadOf(control, notch), this.showing?.rules ?? {}];
    if (lead) this.adjust({ ...blanks(needingAFilm(rules, this.query)), ...lead });
    else if (kind === "presets")
      this.set({ ...blanks(settings), ...Object.fromEntries(new URLSearchParams(notch)) });
    else this.adjust({ [key]: textAt(control, notch) });
  }

  /** @param {Report} report */
  take({ id, scene_id, settings }) {
    if (scene_id !== `${this.showing?.visit} ${this.delivery?.header?.scene_id}`) return;
    this.answers = id;
    this.adjust(
      Object.fromEntries(Object.entries(settings).map(([name, to]) => [this.keyFor(name), String(to)])),
    );
  }

  /** Whatever depends on these settings goes back to its default. @param {Query} texts */
  adjust(texts) {
    this.set(withDependents(this.showing?.rules ?? {}, this.query, texts));
  }

  /** @param {Query} texts */
  set(texts) {
    if (!this.showing) return;
    const { base, changes, rules } = this.showing;
    const all = Object.entries({ ...changes, ...texts });
    this.changed(Object.fromEntries(all.filter(([key, text]) => key in rules && text !== (base[key] ?? ""))));
  }

  /** @param {string | undefined} name */
  keyFor(name) {
    return Object.entries(this.showing?.rules ?? {}).find(([, rule]) => rule.name === name)?.[0] ?? "";
  }

  close() {
    this.showing = undefined;
    this.sweep?.stop();
    this.stage.close();
  }
}

/** @param {Control} control @param {string} notch */
function leadOf({ leads, notches }, notch) {
  return leads?.[notches.indexOf(notch)];
}

/** @param {Control} one @param {Control | undefined} other */
function isSame(one, other) {
  return one.key === other?.key && one.place === other.place;
}
