// @ts-check
// Progress in the 4,096 characters that SCORM 1.2 gives: a query string, with `v` for its version and a list for each unit.
/** @import { Kept } from "../../practice/web/progress.js" */
/** @import { Units } from "./gradebook.js" */
import { FORMAT } from "../../practice/web/progress.js";

const VERSION = 1;
const LONGEST = 4096;

/** @param {Kept} kept @param {Units} units */
export function toSuspendData(kept, units) {
  /** @param {boolean} withPictures */
  const written = (withPictures) => {
    const entries = units.flatMap(({ id, check }) => {
      if (!kept.checks[check]) return [];
      const { guess, step } = kept.units[id] ?? { guess: null, step: 0 };
      const { solved, passed, retrying, first, misses, help, seed, changes } = kept.checks[check];
      const flags = [solved, passed, retrying, first].map((flag) => Number(Boolean(flag))).join("");
      const picture = withPictures ? new URLSearchParams(changes) : "";
      return [[id, [guess, step, flags, misses, help, seed, picture].join(".")]];
    });
    return `${new URLSearchParams([["v", `${VERSION}`], ...entries])}`;
  };
  return written(true).length <= LONGEST ? written(true) : written(false);
}

/** @param {string} text @param {Units} units @returns {Kept | "newer" | "damaged"} */
export function fromSuspendData(text, units) {
  const [kept, found] = [FORMAT.empty(), new URLSearchParams(text)];
  if (text && found.get("v") !== `${VERSION}`) return Number(found.get("v")) > VERSION ? "newer" : "damaged";
  for (const { id, check } of units) {
    const [guess, step, flags, misses, help, seed, ...picture] = found.get(id)?.split(".") ?? [];
    if (!found.has(id)) continue;
    const [solved, passed, retrying, isReported] = [...(flags ?? "")].map((flag) => flag === "1");
    kept.units[id] = { guess: guess ? Number(guess) : null, step: Number(step) };
    kept.checks[check] = {
      solved,
      passed,
      retrying,
      first: isReported ? { answer: "", isRight: false, isReported } : undefined,
      misses: Number(misses),
      help: Number(help),
      seed: Number(seed),
      changes: Object.fromEntries(new URLSearchParams(picture.join("."))),
    };
  }
  return FORMAT.isSound(kept) ? kept : "damaged";
}
