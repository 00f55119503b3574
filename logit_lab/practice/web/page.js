// @ts-check
// The page /practice. Its words, films and verdicts come from the calls in practice.py.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query, Rules, Showing } from "../../viewer/web/viewer.js" */
/** @import { Source } from "../../viewer/web/reel.js" */
/** @import { Server } from "../../web/server.js" */
/** @import { Option } from "./parts.js" */

import { NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";
import { button, marked, present, saying } from "../../web/widgets.js";
import { showCheck } from "./check.js";
import { overview } from "./overview.js";
import { optionList, remark, row } from "./parts.js";
import { pressOnce } from "./press.js";
import { freshAttempt, progress, STORAGE_KEY } from "./progress.js";

/**
 * What practice/screens.py gives:
 * @typedef {{ owner: string, rules: Rules, base: Query, folded: boolean, cue?: "play" }} Picture
 * @typedef {{ question: string, options: Option[], text: string, before: Picture, after: Picture }} Unit
 *
 * @typedef {object} Course
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {{ id: string, title: string, chapter: string, check: string }[]} units
 * @property {{ id: string, title: string }[]} calculations
 * @property {{ title: string, checks: string[] }[]} lessons
 */

const STEPS = ["predict", "see", "prove"];

export class PracticePage {
  /** @type {Course} */
  course = { language: "", words: {}, units: [], calculations: [], lessons: [] };
  /** @type {Query} The address, without the language. */
  place = {};
  /** Counts the screens so far. An answer that comes for an earlier one is dropped. */
  turn = 0;
  run = "";
  /** @type {Showing | undefined} */
  showing;
  /** @type {((changes: Query) => void) | undefined} */
  changed;
  closing = new AbortController();
  phone = matchMedia(`(max-width: ${NARROW_PX}px)`);

  /** @type {Record<string, HTMLElement>} */
  parts = {
    heading: element("header"),
    notice: element("p", { class: "notice", role: "alert" }),
    body: element("div"),
    prompt: element("div", { class: "prompt", tabindex: -1 }),
    dials: element("div", { class: "dials" }),
    entry: element("div"),
    feedback: element("div", { "aria-live": "polite", "data-testid": "feedback" }),
    actions: element("div"),
  };

  /** @param {Server} server @param {Bundle} bundle */
  constructor(server, bundle) {
    this.server = server;
    this.viewer = new Viewer(bundle, (changes) => this.change(changes));
    const { heading, notice, body, prompt, dials, entry, feedback, actions } = this.parts;
    dials.append(this.viewer.controls());
    const response = element("div", { class: "response" }, entry, feedback, actions);
    /** @type {HTMLElement} */
    this.work = element("div", { class: "work", hidden: true }, prompt, this.viewer.node, dials, response);
    const styles = element("style", {}, this.viewer.css, bundle.sources["practice/web/practice.css"]);
    /** @type {HTMLElement} */
    this.node = element(
      "div",
      { class: "practice", "data-testid": "practice" },
      styles,
      heading,
      notice,
      body,
      this.work,
    );
    server.parent.append(this.node);
    pressOnce(this.node, ".viewer, .dials");

    const { signal } = this.closing;
    this.phone.addEventListener("change", () => this.style(), { signal });
    /** @param {StorageEvent} event */
    const stored = ({ key }) => key === STORAGE_KEY && body.firstChild && this.showOverview();
    addEventListener("storage", stored, { signal });
    server.refreshed = () => this.refresh();
    this.refresh();
  }

  refresh() {
    this.style();
    const { run, query } = this.server.given;
    if (run === this.run) return;
    this.run = run;
    const { lang = "en", ...place } = query;
    if (lang !== this.course.language || JSON.stringify(place) !== JSON.stringify(this.place))
      this.open(place);
  }

  style() {
    const behind = themeBehind(this.node);
    this.node.dataset.theme = behind.theme;
    const size = { height: "var(--stage-height)", fontSize: "var(--stage-font)", font: "var(--st-font)" };
    this.viewer.style({ ...behind, ...size, narrow: this.phone.matches });
  }

  /** @param {string} key @param {Record<string, number>} values */
  say(key, values = {}) {
    return key in this.course.words ? saying(this.course.words)(key, values) : "";
  }

  /** Nothing, and a notice, if the server cannot answer. @param {string} call @param {object} given */
  async ask(call, given) {
    try {
      return await this.server.call(call, given);
    } catch {
      this.notify(this.server.given.failed);
    }
  }

  notify(text = "") {
    const trouble = progress.trouble && this.say(`kept.${progress.trouble}`);
    this.parts.notice.textContent = `${text} ${trouble}`.trim();
  }

  /** @param {Query} place @param {string} label @returns {HTMLElement} */
  link(place, label, attributes = {}) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.open(place);
    };
    const href = `?${new URLSearchParams({ ...place, lang: this.course.language })}`;
    return element("a", { href, onclick, ...attributes }, label);
  }

  /** What is on screen can no longer be used, though it stays until the next screen comes. */
  newTurn() {
    this.work.inert = true;
    return ++this.turn;
  }

  /** @param {Query} query */
  async open(query) {
    const turn = this.newTurn();
    const opened = await this.ask("open_page", { query });
    if (!opened || turn !== this.turn) return;
    const { course, place, unit, unknown } = opened;
    Object.assign(this, { course, place });
    document.documentElement.lang = course.language;
    progress.read();
    if (unit) this.showUnit(unit);
    else if (place.exercise || place.calculation) this.showAlone(place.exercise ?? place.calculation);
    else this.showOverview(unknown ? this.say("unknown") : "");
  }

  showOverview(notice = "") {
    progress.read();
    this.setHeading(this.say("title"));
    this.showStep([]);
    this.work.hidden = true;
    this.parts.body.replaceChildren(overview(this));
    this.notify(notice);
  }

  /** An exercise or a calculation, outside the path. @param {string} id */
  showAlone(id) {
    const { lessons, calculations, units } = this.course;
    const lesson = lessons.find(({ checks }) => checks.includes(id));
    const { title = "" } =
      lesson ?? calculations.find((one) => one.id === id) ?? units.find((one) => one.check === id) ?? {};
    const all = lessons.flatMap(({ checks }) => checks);
    const next = lesson && all[all.indexOf(id) + 1];
    this.setHeading(title);
    const isDrill = Boolean(this.place.calculation);
    if (isDrill && progress.check(id).passed) progress.setCheck(id, freshAttempt());
    showCheck(this, id, (done) => this.onward(next ? { exercise: next } : {}, done && !isDrill));
  }

  /** @param {Query} place @param {boolean} done */
  onward(place, done) {
    const isEnd = !Object.keys(place).length;
    const label = this.say(isEnd ? "to_overview" : done ? "next" : "skip");
    return this.link(place, label, done ? { class: "primary" } : {});
  }

  /** @param {Unit} unit */
  showUnit(unit) {
    const { units } = this.course;
    const index = units.findIndex(({ id }) => id === this.place.unit);
    const { id, title, check } = units[index];
    const { guess, step } = progress.unit(id);
    /** @param {number} step */
    const go = (step, changes = {}) => {
      progress.setUnit(id, { step, ...changes });
      this.showUnit(unit);
    };
    const tabs = STEPS.map((name, i) => {
      const tab = button(this.say(name), () => go(i), { "aria-current": i === step && "step" });
      return Object.assign(tab, { disabled: i > 0 && guess === null });
    });
    this.setHeading(`${index + 1}. ${title}`, element("nav", {}, ...tabs));
    if (step === 2) {
      const next = units[index + 1];
      showCheck(this, check, (done) => this.onward(next ? { unit: next.id } : {}, done));
      return;
    }
    this.newTurn();
    if (step === 0) {
      this.showStep([marked("div", unit.question)], unit.before, {}, undefined, false);
      this.respond([optionList(unit.options, (place) => go(1, { guess: place }))], [], row());
      return;
    }
    const truth = unit.options.find(({ place }) => place === 0)?.text ?? "";
    const told =
      guess === 0
        ? remark("right", this.say("foreseen"), truth)
        : remark("help", this.say("surprise"), truth);
    this.showStep([told], unit.after);
    this.respond(
      [marked("div", unit.text)],
      [],
      row(button(this.say("to_check"), () => go(2), { class: "primary" })),
    );
  }

  /** @param {string} title @param {Node} [tabs] */
  setHeading(title, tabs) {
    const isInside = Object.keys(this.place).length > 0;
    const back = isInside && this.link({}, "←", { class: "back", "aria-label": this.say("to_overview") });
    this.parts.heading.replaceChildren(
      ...present([back, element("h1", { "data-testid": "question" }, title), tabs]),
    );
  }

  /**
   * @param {(Node | string)[]} prompt
   * @param {Picture} [picture]
   * @param {Query} [changes]
   * @param {(changes: Query) => void} [changed]
   */
  showStep(prompt, picture, changes = {}, changed = undefined, revealed = true) {
    const { parts, work } = this;
    parts.body.replaceChildren();
    parts.prompt.replaceChildren(...prompt);
    // Some tasks send the reader to the menu More for these controls.
    const menu = this.say("more");
    parts.dials.dataset.menu = picture?.folded && parts.prompt.textContent?.includes(menu) ? menu : "";
    Object.assign(work, { hidden: false, inert: false });
    work.classList.toggle("pictured", Boolean(picture));
    this.notify();
    this.changed = changed;
    this.showing = picture && {
      ...picture,
      source: this.source(picture.owner, revealed),
      changes,
      visit: this.turn,
    };
    this.viewer.show(this.showing);
    parts.prompt.focus({ preventScroll: true });
    for (let up = this.node.parentElement; up; up = up.parentElement) up.scrollTo(0, 0);
  }

  /** @param {string} owner @param {boolean} revealed @returns {Source} */
  source(owner, revealed) {
    const failure = { controls: [], notes: [], problem: this.say("failed"), passing: true };
    return {
      name: `${owner} ${revealed} ${this.course.language}`,
      film: async (query) => (await this.ask("film", { owner, revealed, query })) ?? failure,
      previews: (queries) => this.server.call("previews_of", { owner, revealed, queries }).catch(() => []),
    };
  }

  get changes() {
    return this.showing?.changes ?? {};
  }

  /** @param {Query} changes */
  change(changes) {
    if (!this.showing) return;
    this.showing = { ...this.showing, changes };
    this.viewer.show(this.showing);
    this.changed?.(changes);
  }

  /** @param {(Node | string)[]} entry @param {(Node | string)[]} feedback @param {HTMLElement} actions */
  respond(entry, feedback, actions, reveal = false) {
    const { parts } = this;
    if (parts.entry.firstChild !== entry[0]) parts.entry.replaceChildren(...entry);
    parts.feedback.replaceChildren(...feedback);
    parts.actions.replaceChildren(actions);
    if (!reveal) return;
    if (!this.work.contains(document.activeElement)) {
      const next =
        actions.querySelector(".primary") ??
        this.work.querySelector("input:not([type]), [data-state=open], .response button");
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
    actions.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.closing.abort();
    this.turn++;
    this.viewer.close();
    this.node.remove();
  }
}
