// @ts-check
// Progress in the 4,096 characters that SCORM 1.2 gives: a query string of `v` for its version, the attempt, and a list for each unit.
/** @import { Kept } from "../../practice/web/progress.js" */
import { FORMAT } from "../../practice/web/progress.js";

/**
 * @typedef {{ id: string, check: string }[]} Units
 * @typedef {{ kept: Kept, attempt: string, reported: string[] }} Saved `reported` has the units whose first answers were given.
 */

const VERSION = 1;
const LONGEST = 4096;

/** @param {Saved} saved @param {Units} units */
export function toSuspendData({ kept, attempt, reported }, units) {
  /** @param {boolean} withPictures */
  const written = (withPictures) => {
    const entries = units.flatMap(({ id, check }) => {
      if (!kept.checks[check]) return [];
      const { guess, step, paragraph } = kept.units[id] ?? { guess: null, step: 0 };
      const { solved, passed, retrying, misses, help, seed, changes } = kept.checks[check];
      const flags = [solved, passed, retrying, reported.includes(id)].map((flag) => (flag ? 1 : 0)).join("");
      const picture = withPictures ? new URLSearchParams(changes) : "";
      return [[id, [guess, step, paragraph, flags, misses, help, seed, picture].join(".")]];
    });
    return `${new URLSearchParams([["v", `${VERSION}`], ["attempt", attempt], ...entries])}`;
  };
  return written(true).length <= LONGEST ? written(true) : written(false);
}

/** @param {string} text @param {Units} units @returns {Saved | "newer" | "damaged"} */
export function fromSuspendData(text, units) {
  const [kept, found] = [FORMAT.empty(), new URLSearchParams(text)];
  if (text && found.get("v") !== `${VERSION}`) return Number(found.get("v")) > VERSION ? "newer" : "damaged";
  const reported = [];
  for (const { id, check } of units.filter(({ id }) => found.has(id))) {
    const [guess, step, paragraph, flags = "", misses, help, seed, ...picture] = `${found.get(id)}`.split(
      ".",
    );
    const [solved, passed, retrying, isReported] = [...flags].map((flag) => flag === "1");
    if (isReported) reported.push(id);
    kept.units[id] = {
      guess: guess ? Number(guess) : null,
      step: Number(step),
      paragraph: Number(paragraph),
    };
    kept.checks[check] = {
      solved,
      passed,
      retrying,
      misses: Number(misses),
      help: Number(help),
      seed: Number(seed),
      changes: Object.fromEntries(new URLSearchParams(picture.join("."))),
    };
  }
  return FORMAT.isSound(kept) ? { kept, attempt: found.get("attempt") ?? "", reported } : "damaged";
}
