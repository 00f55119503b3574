// @ts-check
// What a phone keeps about one room, through a reload.
import { stored } from "../../../web/stored.js";
import { secret } from "../wire.js";

/**
 * @typedef {number | number[]} Answer A choice, an estimate, or two points of a line.
 * @typedef {{ ballot: string, index: number, round: number, answer: Answer, counted: boolean }} Vote
 * @typedef {{ device: string, language: string, vote: Vote | null }} Kept
 */

/** A phone has a new name in each room, so its answers cannot be followed from one to the next. @param {string} code */
export function memoryOf(code) {
  var store = stored("logit-lab:phone:" + code, {
    version: 1,
    /** @returns {Kept} */
    empty: function () {
      return { device: secret(), language: "", vote: null };
    },
    isSound: function (found) {
      return typeof found.device === "string" && typeof found.language === "string";
    },
  });
  var kept = store.read();
  // Nothing in it is worth saving, and otherwise every reload would make this a new phone.
  if (store.trouble === "damaged") store.clear();

  function save() {
    store.write(kept);
  }

  if (code) save();
  return { kept: kept, save: save };
}
