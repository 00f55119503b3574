// @ts-check
// Is this answer right? If not, what can be said about it? A verdict has no words, so it holds in any language.
/** @import { Check } from "./check.js" */
import { typedNumber } from "./typed.js";

/**
 * @typedef {object} Verdict
 * @property {"right" | "wrong" | "unreadable"} outcome What cannot be read is not counted as a miss.
 * @property {string} [slip] The name of one of the check's slips, or of a near miss.
 * @property {Record<string, number>} [measured] Of a goal: the picture's numbers.
 */

/** The ends count, though 0.44 − 0.43 is a hair over 0.01 in floating point. @param {number} one @param {number} other @param {number} tolerance */
const isWithin = (one, other, tolerance) => Math.abs(one - other) <= tolerance + 1e-9;

/** @param {Check} check @param {string} typed @returns {Verdict} */
export function judgeNumber({ value: target = Number.NaN, tolerance = 0, slips = [] }, typed) {
  const value = typedNumber(typed);
  if (value === null) return { outcome: "unreadable" };
  if (isWithin(value, target, tolerance)) return { outcome: "right" };
  const nearMisses = {
    close: isWithin(value, target, 3 * tolerance),
    sign: isWithin(-value, target, tolerance),
    percent: target > 0 && target < 1 && isWithin(value / 100, target, tolerance),
  };
  const slip = slips.find((slip) => isWithin(value, slip.value, tolerance))?.name;
  return { outcome: "wrong", slip: slip ?? Object.entries(nearMisses).find(([, holds]) => holds)?.[0] };
}

/** @param {Check} check @param {Record<string, unknown>} values Those on screen. @returns {Verdict} */
export function judgeGoal({ least = {}, most = {} }, values) {
  const numbers = Object.entries(values).filter(([, value]) => typeof value === "number");
  const measured = /** @type {Record<string, number>} */ (Object.fromEntries(numbers));
  const isMet =
    Object.entries(least).every(([name, limit]) => measured[name] >= limit) &&
    Object.entries(most).every(([name, limit]) => measured[name] <= limit);
  return { outcome: isMet ? "right" : "wrong", measured };
}

/** @param {number} place @returns {Verdict} */
export function judgeChoice(place) {
  return place === 0 ? { outcome: "right" } : { outcome: "wrong", slip: `option_${place}` };
}
