// @ts-check
// What a student has done. It is kept in their browser and nowhere else.

/**
 * @typedef {object} UnitRecord
 * @property {number | null} guess The place of the option that was predicted. The first is right.
 * @property {number} step 0 to predict, 1 to see and 2 for the check.
 *
 * @typedef {object} CheckRecord
 * @property {boolean} solved At any time.
 * @property {boolean} passed In this attempt, as are all that follow.
 * @property {number} misses
 * @property {number} help 1 once the hint is shown, and 2 once the answer is.
 * @property {number} seed Chooses a calculation's numbers.
 * @property {Record<string, string>} changes To its picture.
 *
 * @typedef {{ kind: string, version: number, units: Record<string, UnitRecord>, checks: Record<string, CheckRecord> }} Kept
 */

export const STORAGE_KEY = "logit-lab:practice";
export const LARGEST_FILE = 200_000;
const KIND = "logit-lab progress";
const VERSION = 1;

/** @returns {Kept} */
const nothing = () => ({ kind: KIND, version: VERSION, units: {}, checks: {} });
/** @param {unknown} value */
const isTable = (value) => value?.constructor === Object;
/** @param {any} value */
const isCount = (value, most = Number.MAX_SAFE_INTEGER) =>
  Number.isInteger(value) && value >= 0 && value <= most;
/** @param {any} table @param {(value: any) => boolean} test */
const isTableOf = (table, test) => isTable(table) && Object.values(table).every(test);

/** @param {any} unit */
const isUnit = (unit) => isCount(unit?.step, 2) && (unit.guess === null || isCount(unit.guess));
/** @param {any} check */
const isCheck = (check) =>
  [check?.solved, check?.passed].every((flag) => typeof flag === "boolean") &&
  isCount(check.misses) &&
  isCount(check.help, 2) &&
  isCount(check.seed) &&
  isTableOf(check.changes, (text) => typeof text === "string");

/** @param {string} text @returns {Kept | "newer" | "damaged"} */
function parsed(text) {
  try {
    const { kind, version, units, checks } = JSON.parse(text);
    if (kind === KIND && version > VERSION) return "newer";
    const isSound =
      kind === KIND && version === VERSION && isTableOf(units, isUnit) && isTableOf(checks, isCheck);
    return isSound ? { kind, version, units, checks } : "damaged";
  } catch {
    return "damaged";
  }
}

/** The start of an attempt at a check. */
export function freshAttempt() {
  return { passed: false, misses: 0, help: 0, seed: Math.floor(Math.random() * 1e9), changes: {} };
}

class Progress {
  kept = nothing();
  /** @type {"" | "newer" | "damaged" | "blocked"} Why it will not outlive this page. */
  trouble = "";

  /** Before every change, since another tab may have gone on. What cannot be read is left as it is. */
  read() {
    if (this.trouble === "blocked") return;
    try {
      const text = localStorage.getItem(STORAGE_KEY);
      const found = text === null ? nothing() : parsed(text);
      if (typeof found === "string") this.trouble = found;
      else Object.assign(this, { kept: found, trouble: "" });
    } catch {
      this.trouble = "blocked";
    }
  }

  write() {
    try {
      if (!this.trouble) localStorage.setItem(STORAGE_KEY, this.text);
    } catch {
      this.trouble = "blocked";
    }
  }

  get text() {
    return JSON.stringify(this.kept);
  }

  /** @param {string} id @returns {UnitRecord} */
  unit(id) {
    return this.kept.units[id] ?? { guess: null, step: 0 };
  }

  /** @param {string} id @returns {CheckRecord} */
  check(id) {
    return this.kept.checks[id] ?? { solved: false, ...freshAttempt() };
  }

  /** @param {string} id @param {Partial<UnitRecord>} changes */
  setUnit(id, changes) {
    this.read();
    this.kept.units[id] = { ...this.unit(id), ...changes };
    this.write();
  }

  /** @param {string} id @param {Partial<CheckRecord>} changes */
  setCheck(id, changes) {
    this.read();
    this.kept.checks[id] = { ...this.check(id), ...changes };
    this.write();
  }

  /** Adds a file's progress to what is here, so that neither is lost. @param {string} text */
  merge(text) {
    const file = parsed(text);
    if (typeof file === "string") return file;
    this.read();
    const { units, checks } = this.kept;
    const solvedHere = Object.fromEntries(Object.entries(checks).filter(([, check]) => check.solved));
    this.kept.units = { ...file.units, ...units };
    this.kept.checks = { ...checks, ...file.checks, ...solvedHere };
    this.write();
    return "loaded";
  }

  clear() {
    Object.assign(this, { kept: nothing(), trouble: "" });
    this.write();
  }
}

/** One for the tab, so that a browser that stores nothing still keeps it from page to page. */
export const progress = new Progress();
