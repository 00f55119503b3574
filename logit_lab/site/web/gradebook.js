// @ts-check
// Keeps a student's progress in the LMS. What the LMS has not taken stays in the browser until it does.
/** @import { Kept } from "../../practice/web/progress.js" */
/** @import { Values } from "./lms.js" */
/** @import { Saved, Units } from "./suspend_data.js" */
import { FORMAT } from "../../practice/web/progress.js";
import { stored } from "../../web/stored.js";
import { Lms } from "./lms.js";
import { fromSuspendData, toSuspendData } from "./suspend_data.js";

// A commit can block the page, so a drag or a scroll waits for this. An answer does not.
const QUIET_MS = 3000;
const RETRY_MS = 15_000;
const LONGEST_RESPONSE = 255;

export class Gradebook {
  /** @type {"" | "no_lms" | "review" | "refused" | "newer" | "damaged" | "nowhere"} The key of a notice. */
  trouble = "";
  lms = new Lms();
  started = Date.now();
  timer = 0;
  /** As they were at the last try. */
  outcomes = "";

  /** @param {string} name The package's. @param {Units} units @param {() => void} troubleChanged */
  constructor(name, units, troubleChanged) {
    const { lms } = this;
    this.units = units;
    this.troubleChanged = troubleChanged;
    const text = lms.get("suspend_data");
    const found = text === undefined ? "no_lms" : fromSuspendData(text, units);
    const isReview = ["review", "browse"].includes(lms.get("core.lesson_mode") ?? "");
    /** @type {Gradebook["trouble"]} Why nothing may be sent. What cannot be read is not written over. */
    this.obstacle = isReview ? "review" : typeof found === "string" ? found : "";

    const key = `logit-lab:homework:${name}:${lms.get("core.student_id") ?? ""}`;
    this.unsent = stored(key, { ...FORMAT, isWork: false });
    /** @type {Kept & { attempt?: string }} */
    const unsent = isReview ? FORMAT.empty() : this.unsent.read();
    /** @type {Saved} What the LMS is known to have. */
    this.saved =
      typeof found === "string"
        ? { kept: FORMAT.empty(), attempt: unsent.attempt ?? "", reported: [] }
        : found;
    // SCORM does not number the attempts, so each is named here. A new one takes nothing from the last.
    const isSameAttempt = !unsent.attempt || unsent.attempt === this.saved.attempt;
    this.attempt = this.saved.attempt || Date.now().toString(36);
    this.kept = together(this.saved.kept, isSameAttempt ? unsent : FORMAT.empty());
    this.unit = units.find(({ id }) => id === lms.get("core.lesson_location"))?.id ?? "";
    // If only this frame was reloaded, the LMS may still believe that it has sent what it refused.
    lms.hasRefused = isSameAttempt && Object.keys(unsent.checks).length > 0;
    this.trouble = this.send();

    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    addEventListener("pagehide", () => {
      // An LMS cannot wait for its server now, so its yes proves nothing, and the browser's copy stays.
      if (!this.obstacle) this.report();
      lms.finish();
      this.obstacle ||= "no_lms";
    });
  }

  read() {
    return this.kept;
  }

  /** @param {Kept} kept */
  write(kept) {
    this.kept = kept;
    this.keepHere();
    this.saveSoon();
  }

  /** @param {string} unit */
  goTo(unit) {
    this.unit = unit;
    this.saveSoon();
  }

  saveSoon() {
    this.saveIn(this.outcomes === this.summary() ? QUIET_MS : 0);
  }

  summary() {
    return JSON.stringify(Object.values(this.kept.checks).map(({ solved, first }) => [solved, first]));
  }

  keepHere() {
    const copy = { ...this.kept, attempt: this.saved.attempt };
    return this.obstacle === "review" || this.unsent.write(copy);
  }

  /** @param {number} delay */
  saveIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), delay);
  }

  save() {
    const before = this.trouble;
    this.trouble = this.send();
    if (this.trouble !== before) this.troubleChanged();
  }

  /** @returns {Gradebook["trouble"]} */
  send() {
    this.outcomes = this.summary();
    clearTimeout(this.timer);
    if (!this.obstacle && this.report()) {
      this.saved = this.now();
      // A hidden page may be closing: see above.
      if (!document.hidden) this.unsent.clear();
      return "";
    }
    if (!this.obstacle) this.saveIn(RETRY_MS);
    return this.keepHere() ? this.obstacle || "refused" : "nowhere";
  }

  /** @returns {Saved} */
  now() {
    const { kept, attempt, saved } = this;
    const answered = this.units.filter(
      ({ id, check }) => saved.reported.includes(id) || kept.checks[check]?.first,
    );
    return { kept, attempt, reported: answered.map(({ id }) => id) };
  }

  /** Whether the LMS took it. */
  report() {
    const done = this.units.filter(({ check }) => this.kept.checks[check]?.solved).length;
    const values = {
      suspend_data: toSuspendData(this.now(), this.units),
      "core.score.min": "0",
      "core.score.max": "100",
      "core.score.raw": `${Math.round((100 * done) / this.units.length)}`,
      "core.lesson_status": done === this.units.length ? "completed" : "incomplete",
      "core.lesson_location": this.unit,
      "core.session_time": timespan(Date.now() - this.started),
      "core.exit": "suspend",
    };
    return this.lms.save(values, this.interactions());
  }

  /**
   * The first answers that the LMS lacks. Moodle's report has a column for each number, so a unit has the same for every student.
   * No number may be skipped, so the units before it are named too.
   * @returns {Values}
   */
  interactions() {
    const news = this.units.map(
      ({ id, check }) => !this.saved.reported.includes(id) && this.kept.checks[check]?.first,
    );
    const entries = this.units.slice(0, news.findLastIndex(Boolean) + 1).flatMap(({ id }, i) => {
      const first = news[i];
      const answer = first && {
        student_response: fitted(first.response),
        "correct_responses.0.pattern": fitted(first.expected),
        result: first.isRight ? "correct" : "wrong",
      };
      return Object.entries({ id, type: "fill-in", ...answer }).map(([name, value]) => [
        `interactions.${i}.${name}`,
        value,
      ]);
    });
    return Object.fromEntries(entries);
  }
}

/** What the LMS has solved stays solved: it may have been done on another device. @param {Kept} saved @param {Kept} unsent @returns {Kept} */
function together(saved, unsent) {
  const solved = Object.entries(saved.checks).filter(([, check]) => check.solved);
  const checks = { ...saved.checks, ...unsent.checks, ...Object.fromEntries(solved) };
  return { ...saved, version: FORMAT.version, units: { ...saved.units, ...unsent.units }, checks };
}

/** Half a character would make Moodle throw at every commit. @param {string} text */
function fitted(text) {
  const cut = text.length > LONGEST_RESPONSE ? `${text.slice(0, LONGEST_RESPONSE - 1)}…` : text;
  return cut.replace(/\p{Cs}/gu, "");
}

/** HHHH:MM:SS @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part, i) => `${part}`.padStart(i ? 2 : 4, "0")).join(":");
}
