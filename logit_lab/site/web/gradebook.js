// @ts-check
// Keeps a student's progress in the LMS, by SCORM 1.2. What the LMS has not taken stays in the browser until it does.
/** @import { Kept } from "../../practice/web/progress.js" */
import { FORMAT } from "../../practice/web/progress.js";
import { stored } from "../../web/stored.js";
import { fromSuspendData, toSuspendData } from "./suspend_data.js";

/**
 * @typedef {Record<"LMSInitialize" | "LMSFinish" | "LMSCommit" | "LMSGetValue" | "LMSSetValue", (...given: string[]) => unknown>} Api
 * @typedef {{ id: string, check: string }[]} Units
 */

// A commit can block the page, so a drag waits for this. An answer does not.
const QUIET_MS = 2000;
const RETRY_MS = 15_000;
const LONGEST_RESPONSE = 255;

export class Gradebook {
  /** @type {"" | "no_lms" | "refused" | "newer" | "damaged" | "nowhere"} The key of a notice. */
  trouble = "";
  started = Date.now();
  timer = 0;
  /** @type {Set<string>} The checks whose first answers the LMS has been given during this visit. */
  given = new Set();

  /** @param {string} name The package's. @param {Units} units @param {() => void} troubleChanged */
  constructor(name, units, troubleChanged) {
    this.units = units;
    this.troubleChanged = troubleChanged;
    this.api = apiAbove(window) ?? (opener && apiAbove(opener));
    if (this.call("LMSInitialize", "") !== "true") this.api = undefined;
    const student = this.call("LMSGetValue", "cmi.core.student_id");
    this.unsent = stored(`logit-lab:homework:${name}:${student}`, FORMAT);
    const saved = fromSuspendData(this.call("LMSGetValue", "cmi.suspend_data"), units);
    // What cannot be read is not written over.
    this.unreadable = typeof saved === "string" ? saved : undefined;
    this.kept = together(typeof saved === "string" ? FORMAT.empty() : saved, this.unsent.read());
    this.unit = this.call("LMSGetValue", "cmi.core.lesson_location");
    this.outcomes = this.summary();
    this.trouble = this.send();
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    addEventListener("pagehide", () => {
      this.save();
      this.call("LMSFinish", "");
      this.api = undefined;
    });
  }

  read() {
    return this.kept;
  }

  /** @param {Kept} kept */
  write(kept) {
    this.kept = kept;
    this.unsent.write(kept);
    const isNews = this.outcomes !== this.summary();
    this.outcomes = this.summary();
    this.saveIn(isNews ? 0 : QUIET_MS);
  }

  /** @param {string} unit */
  goTo(unit) {
    this.unit = unit;
    this.saveIn(QUIET_MS);
  }

  summary() {
    return JSON.stringify(Object.values(this.kept.checks).map(({ solved, misses }) => [solved, misses]));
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
    clearTimeout(this.timer);
    if (this.api && !this.unreadable && this.isTaken()) {
      for (const check of Object.values(this.kept.checks))
        check.first &&= { ...check.first, isReported: true };
      this.unsent.clear();
      return "";
    }
    if (this.api && !this.unreadable) this.saveIn(RETRY_MS);
    if (!this.unsent.write(this.kept)) return "nowhere";
    return this.unreadable ?? (this.api ? "refused" : "no_lms");
  }

  isTaken() {
    const done = this.units.filter(({ check }) => this.kept.checks[check]?.solved).length;
    this.reportFirstAnswers();
    const isSet = this.set("cmi.", {
      suspend_data: toSuspendData(this.kept, this.units),
      "core.score.min": "0",
      "core.score.max": "100",
      "core.score.raw": `${Math.round((100 * done) / this.units.length)}`,
      "core.lesson_status": done === this.units.length ? "completed" : "incomplete",
      "core.lesson_location": this.unit,
      "core.session_time": timespan(Date.now() - this.started),
      "core.exit": "suspend",
    });
    return this.call("LMSCommit", "") === "true" && isSet;
  }

  /** An LMS need not keep interactions, so a refusal of one is no trouble. */
  reportFirstAnswers() {
    for (const { id, check } of this.units) {
      const first = this.kept.checks[check]?.first;
      if (!first || first.isReported || this.given.has(check)) continue;
      this.given.add(check);
      const slip = first.slip ? ` (slip: ${first.slip})` : "";
      this.set(`cmi.interactions.${Number(this.call("LMSGetValue", "cmi.interactions._count")) || 0}.`, {
        id,
        type: "fill-in",
        // A teacher may open the LMS's report in a spreadsheet, which would run "=…" as a formula.
        student_response: `answer: ${first.answer}`.slice(0, LONGEST_RESPONSE - slip.length) + slip,
        result: first.isRight ? "correct" : "wrong",
      });
    }
  }

  /** Whether all were taken. @param {string} prefix @param {Record<string, string>} values */
  set(prefix, values) {
    const answers = Object.entries(values).map(([name, value]) =>
      this.call("LMSSetValue", prefix + name, value),
    );
    return answers.every((answer) => answer === "true");
  }

  /** Empty if there is no LMS, or if it throws. @param {keyof Api} name @param {string[]} given */
  call(name, ...given) {
    try {
      return String(this.api?.[name](...given) ?? "");
    } catch {
      return "";
    }
  }
}

/** Where the standard says to look. @param {any} frame @returns {Api | undefined} */
function apiAbove(frame) {
  try {
    if (frame.API?.LMSInitialize) return frame.API;
  } catch {
    // A frame of another origin cannot be read, but one above it may be.
  }
  return frame.parent && frame.parent !== frame ? apiAbove(frame.parent) : undefined;
}

/** What the LMS has solved stays solved: it may have been done on another device. @param {Kept} saved @param {Kept} unsent @returns {Kept} */
function together(saved, unsent) {
  const solved = Object.entries(saved.checks).filter(([, check]) => check.solved);
  const checks = { ...saved.checks, ...unsent.checks, ...Object.fromEntries(solved) };
  return { ...saved, units: { ...saved.units, ...unsent.units }, checks };
}

/** HHHH:MM:SS @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part, i) => `${part}`.padStart(i ? 2 : 4, "0")).join(":");
}
