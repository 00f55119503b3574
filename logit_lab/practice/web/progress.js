// @ts-check
// What a student has done. It is kept in their browser, or for homework in the LMS.

/** @import { Format } from "../../web/stored.js" */
import { parsed, stored } from "../../web/stored.js";

/**
 * @typedef {object} UnitRecord
 * @property {number | null} guess The place of the option that was predicted. The first is right.
 * @property {number} step 0 until the text is opened.
 * @property {number} [paragraph] The one that was last being read.
 *
 * @typedef {object} CheckRecord
 * @property {boolean} solved At any time.
 * @property {{ response: string, expected: string, isRight: boolean }} [first] The first answer ever, for homework.
 * @property {boolean} passed In this attempt, as are all that follow.
 * @property {number} misses
 * @property {number} help 1 once the hint is shown, and 2 once the answer is.
 * @property {boolean} [retrying] A choice was missed, and its calculation is asked in its place.
 * @property {number} seed Chooses a calculation's numbers.
 * @property {Record<string, string>} changes To its picture.
 *
 * @typedef {object} Kept
 * @property {string} kind
 * @property {number} [version]
 * @property {Record<string, UnitRecord>} units
 * @property {Record<string, CheckRecord>} checks
 * @property {string[]} [filed] The achievements that are in a file too.
 *
 * @typedef {{ read: () => Kept, write: (kept: Kept) => unknown, clear?: () => void, trouble: string }} Store
 */

export const STORAGE_KEY = "logit-lab:practice";
export const LARGEST_FILE = 200_000;
const KIND = "logit-lab progress";
/** @param {unknown} value */
const isTable = (value) => value?.constructor === Object;
/** @param {any} value */
const isCount = (value, most = Number.MAX_SAFE_INTEGER) =>
  Number.isInteger(value) && value >= 0 && value <= most;
/** @param {any} table @param {(value: any) => boolean} test */
const isTableOf = (table, test) => isTable(table) && Object.values(table).every(test);

/** @param {any} unit */
const isUnit = (unit) =>
  isCount(unit?.step, 2) && (unit.guess === null || isCount(unit.guess)) && isCount(unit.paragraph ?? 0);
/** @param {any} check */
const isCheck = (check) =>
  [check?.solved, check?.passed].every((flag) => typeof flag === "boolean") &&
  isCount(check.misses) &&
  isCount(check.help, 2) &&
  isCount(check.seed) &&
  (!check.first || [check.first.response, check.first.expected].every((text) => typeof text === "string")) &&
  isTableOf(check.changes, (text) => typeof text === "string");

/** @type {Format<Kept>} */
export const FORMAT = {
  version: 1,
  empty: () => ({ kind: KIND, units: {}, checks: {} }),
  isSound: ({ kind, units, checks }) =>
    kind === KIND && isTableOf(units, isUnit) && isTableOf(checks, isCheck),
  isWork: true,
};

/** What would be missed: the predictions made and the checks solved. @param {Kept} kept */
function achievements({ units, checks }) {
  const predicted = Object.keys(units).filter((id) => units[id].guess !== null);
  const solved = Object.keys(checks).filter((id) => checks[id].solved);
  return [...predicted.map((id) => `unit ${id}`), ...solved];
}

/** The start of an attempt at a check. */
export function freshAttempt() {
  return { passed: false, misses: 0, help: 0, seed: Math.floor(Math.random() * 1e9), changes: {} };
}

class Progress {
  kept = FORMAT.empty();
  /** @type {Store} */
  store = stored(STORAGE_KEY, FORMAT);

  /** In place of the browser's storage. @param {Store} store */
  keepIn(store) {
    this.store = store;
  }

  get trouble() {
    return this.store.trouble;
  }

  /** Whether a file has all that would be missed. */
  get isFiled() {
    return achievements(this.kept).every((name) => this.kept.filed?.includes(name));
  }

  read() {
    this.kept = this.store.read();
  }

  write() {
    this.store.write(this.kept);
  }

  /** The text of a file that is about to be saved. */
  file() {
    this.read();
    this.kept.filed = achievements(this.kept);
    this.write();
    return JSON.stringify({ ...this.kept, filed: undefined });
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
    const file = parsed(text, FORMAT);
    if (typeof file === "string") return file;
    this.read();
    const { units, checks } = this.kept;
    const solvedHere = Object.fromEntries(Object.entries(checks).filter(([, check]) => check.solved));
    this.kept.units = { ...file.units, ...units };
    this.kept.checks = { ...checks, ...file.checks, ...solvedHere };
    this.kept.filed = [...new Set([...(this.kept.filed ?? []), ...achievements(file)])];
    this.write();
    return "loaded";
  }

  clear() {
    this.store.clear?.();
    this.read();
  }
}

/** One for the tab, so that a browser that stores nothing still keeps it from page to page. */
export const progress = new Progress();
