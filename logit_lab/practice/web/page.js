// @ts-check
// The page /practice. What is on screen is a function of `state` and of the student's progress.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Source } from "../../viewer/web/reel.js" */
/** @import { Server } from "../../web/server.js" */
/** @import { Attempt, Check } from "./check.js" */
/** @import { Picture } from "./figures.js" */
/** @import { Glossary } from "./glossary.js" */
/** @import { Unit } from "./unit.js" */

import { themeBehind } from "../../stage/web/host.js";
import { element } from "../../web/dom.js";
import { render } from "../../web/render.js";
import { dialog, saying } from "../../web/widgets.js";
import { openAtBookmark, setBookmark } from "./bookmark.js";
import { checkScreen, loadCheck } from "./check.js";
import { Figures } from "./figures.js";
import { cardFor, glossaryScreen } from "./glossary.js";
import { overview } from "./overview.js";
import { box } from "./parts.js";
import { pressOnce } from "./press.js";
import { freshAttempt, progress, STORAGE_KEY } from "./progress.js";
import { unitScreen, wholeCourse } from "./unit.js";

/**
 * @typedef {object} Course What screens.py gives.
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {{ id: string, title: string, chapter: string, check: string }[]} units
 * @property {{ id: string, title: string }[]} calculations
 * @property {{ title: string, checks: string[] }[]} lessons
 * @property {Glossary} glossary
 * @property {boolean} [isHomework] It has only some units, and nothing beside them.
 *
 * @typedef {object} State
 * @property {Course} course
 * @property {Query} place The address, without the language.
 * @property {Unit[]} units Those that the place shows.
 * @property {Check} [check]
 * @property {Attempt} attempt
 * @property {string} notice The key of its words.
 * @property {number} [drawn] The share of the pictures that are ready, once Print is pressed.
 * @property {{ ticked: string[], isBusy: boolean }} setting The units that a lecturer is setting as homework.
 * @property {boolean} isClearing The student is asked whether they mean it.
 */

/** Whatever belongs to one place. @returns {Omit<State, "course" | "place" | "units" | "setting">} */
const untouched = () => ({ attempt: { typed: "" }, notice: "", drawn: undefined, isClearing: false });

export class PracticePage {
  /** It is whole before anything is drawn. */
  state = /** @type {State} */ ({
    place: {},
    setting: { ticked: /** @type {string[]} */ ([]), isBusy: false },
    ...untouched(),
  });
  /** Counts the loads so far. What comes for an earlier one is dropped. */
  turn = 0;
  run = "";
  language = "";
  closing = new AbortController();
  /** @type {HTMLElement} */
  screen = element("div");
  /** @type {HTMLElement} */
  jobBox = element("div");

  /** @param {Server} server @param {Bundle} bundle */
  constructor(server, bundle) {
    const { signal } = this.closing;
    this.server = server;
    this.figures = new Figures(bundle, (picture) => this.sourceOf(picture), signal);
    const sheets = [bundle.sources["viewer/web/viewer.css"], bundle.sources["practice/web/practice.css"]];
    /** @type {HTMLElement} */
    this.node = element(
      "div",
      { class: "practice", "data-testid": "practice" },
      element("style", {}, ...sheets),
      this.screen,
    );
    this.node.onclick = (event) => this.explain(event);
    server.parent.append(this.node);
    pressOnce(this.node, "figure");
    addEventListener("storage", ({ key }) => key === STORAGE_KEY && this.draw(), { signal });
    const mark = () =>
      this.state.place.unit && !this.screen.inert && setBookmark(this.screen, this.state.place.unit);
    addEventListener("scroll", mark, { capture: true, signal });
    const unfold = () => {
      for (const fold of this.node.querySelectorAll("details")) fold.open = true;
    };
    addEventListener("beforeprint", unfold, { signal });
    addEventListener("keydown", (event) => this.printByKey(event), { signal });
    server.refreshed = () => this.refresh();
    this.refresh();
  }

  /** @param {string} key @param {Record<string, string | number>} [values] */
  say = (key, values) => saying(this.state.course.words)(key, values);

  refresh() {
    const { theme } = themeBehind(this.node);
    const isRestyled = theme !== this.node.dataset.theme;
    this.node.dataset.theme = theme;
    if (isRestyled) this.figures.refresh();
    const { run, query } = this.server.given;
    if (run === this.run) return;
    const { lang = "en", ...place } = query;
    const isElsewhere = !this.run || JSON.stringify(place) !== JSON.stringify(this.state.place);
    const isTranslated = lang !== this.language;
    Object.assign(this, { run, language: lang });
    if (isElsewhere) this.load({ place, ...untouched() }, "top");
    else if (isTranslated) this.load({});
  }

  /** Nothing, and a notice, if the server cannot answer. @param {string} call @param {object} [given] */
  async ask(call, given) {
    try {
      return await this.server.call(call, given);
    } catch {
      if (this.state.course) this.update({ notice: "failed" });
      else render(this.screen, element("p", { class: "notice", role: "alert" }, this.server.given.failed));
    }
  }

  /** Fetches what the changed state needs, and then shows it. @param {Partial<State>} changes @param {string} [spot] */
  async load(changes, spot) {
    const turn = ++this.turn;
    this.screen.inert = true;
    const isArrival = !this.state.course;
    const isKnown = this.state.course?.language === this.language;
    /** @type {Course | undefined} */
    const course = isKnown ? this.state.course : await this.ask("course");
    if (!course) return;
    const asked = changes.place ?? this.state.place;
    const place = knownPart(course, asked);
    const id = checkAt(course, place);
    progress.read();
    if (changes.place?.calculation && progress.check(id).passed) progress.setCheck(id, freshAttempt());
    const ids = course.units.map(({ id }) => id).filter((id) => place.read || id === place.unit);
    const units = ids.length ? await this.ask("units", { ids }) : [];
    const check = id ? await loadCheck(this, id) : undefined;
    if (turn !== this.turn) return;
    this.screen.inert = false;
    if (!units) return;
    const isUnknown =
      !Object.keys(place).length && ["unit", "exercise", "calculation"].some((key) => key in asked);
    document.documentElement.lang = course.language;
    this.update({ ...changes, course, place, units, check, ...(isUnknown && { notice: "unknown" }) }, spot);
    if (isArrival && place.unit) openAtBookmark(this.screen, place.unit);
    if (!isKnown) this.figures.refresh();
  }

  /** @param {Partial<State>} changes @param {string} [spot] The `data-spot` that the reader is taken to. */
  update(changes, spot) {
    const hadFocus = document.activeElement;
    this.state = { ...this.state, ...changes };
    this.draw();
    const node = this.screen.querySelector(`[data-spot="${spot}"]`);
    if (!(node instanceof HTMLElement)) return;
    // After a miss the keyboard stays where the next answer is given.
    if (spot !== "feedback" || !hadFocus?.isConnected) node.focus({ preventScroll: true });
    if (spot === "top") for (let up = node.parentElement; up; up = up.parentElement) up.scrollTo(0, 0);
    else if (spot === "feedback") node.nextElementSibling?.scrollIntoView({ block: "nearest" });
    else node.scrollIntoView({ block: "start" });
  }

  draw() {
    if (!this.state.course) return;
    progress.read();
    const { say, state } = this;
    const [title, body] = this.titleAndBody();
    const isInside = Object.keys(state.place).length > 0;
    const notices = [state.notice, progress.trouble && `kept.${progress.trouble}`].filter(Boolean);
    render(
      this.screen,
      box(
        "header",
        {},
        isInside &&
          this.link({}, "←", { class: "back", "aria-label": say("to_overview"), "data-key": "back" }),
        element("h1", { "data-testid": "question", "data-spot": "top", tabindex: -1 }, title),
        !state.place.glossary && this.link({ glossary: "on" }, say("glossary.title")),
      ),
      element(
        "p",
        { class: "notice", role: "alert", "data-trouble": progress.trouble },
        ...notices.map((key) => `${say(key)} `),
      ),
      body,
    );
    this.figures.settle();
  }

  /** @returns {[string, HTMLElement]} */
  titleAndBody() {
    const { course, place, check } = this.state;
    const number = course.units.findIndex(({ id }) => id === place.unit) + 1;
    if (number) return [`${number}. ${course.units[number - 1].title}`, unitScreen(this, number - 1)];
    if (place.glossary) return [this.say("glossary.title"), glossaryScreen(this)];
    if (place.read) return [this.say("book"), wholeCourse(this)];
    if (!check) return [this.say("title"), overview(this)];
    const id = checkAt(course, place);
    const lesson = course.lessons.find(({ checks }) => checks.includes(id));
    const owner =
      lesson ??
      course.calculations.find((one) => one.id === id) ??
      course.units.find((one) => one.check === id);
    const all = course.lessons.flatMap(({ checks }) => checks);
    const next = lesson && all[all.indexOf(id) + 1];
    const parts = checkScreen(this, id, check, (done) =>
      this.onward(next ? { exercise: next } : {}, done && !place.calculation),
    );
    return [owner?.title ?? "", box("div", { class: "unit alone", "data-key": id }, ...parts)];
  }

  /** @param {Query} place @param {string} label @returns {HTMLElement} */
  link(place, label, attributes = {}) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.node.querySelector("dialog")?.close();
      this.ask("go", { place });
      this.load({ place, ...untouched() }, "top");
    };
    const href = `?${new URLSearchParams({ ...place, lang: this.state.course.language })}`;
    return element("a", { href, onclick, ...attributes }, label);
  }

  /** @param {Query} place @param {boolean} done */
  onward(place, done) {
    const isEnd = !Object.keys(place).length;
    return this.link(place, this.say(isEnd ? "to_overview" : done ? "next" : "skip"), {
      class: done ? "primary" : "",
      "data-key": done,
    });
  }

  /** @param {MouseEvent} event */
  explain(event) {
    const card = cardFor(
      this,
      event.composedPath().filter((node) => node instanceof Element),
    );
    if (!card) return;
    event.preventDefault();
    dialog(this.node, this.say, card.title, ...card.contents);
  }

  /** The browser would print at once, without the pictures that the reader has not come to. @param {KeyboardEvent} event */
  printByKey(event) {
    const button = this.screen.querySelector('[data-key="print"]');
    if (!(button instanceof HTMLElement) || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    button.click();
  }

  /** @param {Picture} picture @returns {Source} */
  sourceOf({ view_id, films_id, controls }) {
    const picture = { view_id, films_id, controls };
    const failure = { controls: [], notes: [], problem: this.say("failed"), passing: true };
    return {
      name: `${films_id} ${this.state.course.language}`,
      film: (query) => this.server.call("film", { picture, query }).catch(() => failure),
      previews: (queries) => this.server.call("previews_of", { picture, queries }).catch(() => []),
    };
  }

  close() {
    this.closing.abort();
    this.turn++;
    this.node.remove();
  }
}

/** The first thing that the address names and the course has. @param {Course} course @param {Query} query @returns {Query} */
function knownPart({ units, lessons, calculations }, query) {
  const known = {
    unit: units.map(({ id }) => id),
    exercise: [...lessons.flatMap(({ checks }) => checks), ...units.map(({ check }) => check)],
    calculation: calculations.map(({ id }) => id),
    glossary: ["on"],
    read: ["all"],
  };
  const [key] = Object.entries(known).find(([key, values]) => values.includes(query[key])) ?? [];
  return key ? { [key]: query[key] } : {};
}

/** @param {Course} course @param {Query} place */
function checkAt({ units }, place) {
  return units.find(({ id }) => id === place.unit)?.check ?? place.exercise ?? place.calculation ?? "";
}
