// @ts-check
// What a phone keeps about one room, through a reload.
import { secret } from "./wire.js";

/**
 * @typedef {number | number[]} Answer A choice, or two points of a line.
 * @typedef {{ ballot: string, index: number, round: number, answer: Answer, counted: boolean }} Vote
 * @typedef {{ version: number, device: string, language: string, vote: Vote | null }} Kept
 */

var MEMORY_VERSION = 1;

/** A phone has a new name in each room, so its answers cannot be followed from one to the next. @param {string} code */
export function memoryOf(code) {
  var key = "logit-lab:phone:" + code;
  /** @type {Kept} */
  var kept = { version: MEMORY_VERSION, device: secret(), language: "", vote: null };
  try {
    kept = JSON.parse(localStorage.getItem(key) || "null") || kept;
  } catch (_) {
    // With storage turned off, a phone can vote but a reload makes it a new one.
  }

  function save() {
    try {
      localStorage.setItem(key, JSON.stringify(kept));
    } catch (_) {
      // As above.
    }
  }

  if (code) save();
  return { kept: kept, save: save };
}
