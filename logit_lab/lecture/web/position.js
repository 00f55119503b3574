// @ts-check
// Where a lecture stands, and every way to move on from there. Nothing here touches the page.
/** @import { Query, Rules } from "../../viewer/web/viewer.js" */
import { clamp } from "../../web/dom.js";

/**
 * @typedef {object} Step What one click shows.
 * @property {"ask" | "vote" | "discuss" | "revote" | "compare" | "reveal"} phase
 * @property {number} lines How many of the moment's lines have appeared.
 * @property {Query} query The view's settings.
 *
 * @typedef {object} Moment Its texts are HTML from markup.py, apart from `id` and `section`.
 * @property {string} id
 * @property {string} section
 * @property {number} minutes
 * @property {string} question
 * @property {string} text
 * @property {{ html: string, reason?: string }[]} lines Those of a derivation have reasons.
 * @property {{ html: string, reason: string }[]} choices
 * @property {number | null} answer Choices with none ask for an opinion.
 * @property {{ answer?: number, low: number, high: number, unit: string } | null} number For the class to estimate.
 * @property {string} takeaway
 * @property {number | null} page Of the lecture's slides, in place of a view.
 * @property {string | null} view
 * @property {boolean} play The film waits at its start, and the reveal plays it.
 * @property {boolean} hasControls
 * @property {boolean} isDrawn The class answers with a line.
 * @property {Step[]} steps
 *
 * @typedef {object} Deck What deck.py makes of a lecture.
 * @property {string} title
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {Record<string, Rules>} rules By view.
 * @property {string[]} credits For its data.
 * @property {Moment[]} moments
 *
 * @typedef {{ index: number, step: number, changes: Query }} Position `changes` are the lecturer's, to the view.
 */

/** @param {number} index @param {number} step @returns {Position} */
export function arrival(index, step = 0) {
  return { index, step, changes: {} };
}

/**
 * One click forwards or back. At either end of the lecture, the same position.
 * @param {Deck} deck @param {Position} from @param {1 | -1} by @param {string} [clockKey]
 */
export function clicked(deck, from, by, clockKey) {
  if (deck.moments[from.index].steps[from.step + by]) return atStep(deck, from, from.step + by, clockKey);
  const neighbour = deck.moments[from.index + by];
  return neighbour ? arrival(from.index + by, by > 0 ? 0 : neighbour.steps.length - 1) : from;
}

/**
 * Another step of the same moment. The lecturer's changes stay, except where the step itself has a say.
 * @param {Deck} deck @param {Position} from @param {number} step @param {string} [clockKey]
 * @returns {Position}
 */
export function atStep(deck, from, step, clockKey) {
  const { steps, view, play } = deck.moments[from.index];
  const [before, after] = [steps[from.step], steps[step]];
  const rules = Object.entries(view ? deck.rules[view] : {});
  const overruled = rules.flatMap(([key, { resets }]) =>
    before.query[key] === after.query[key] ? [] : [key, ...resets],
  );
  if (play && clockKey && [before.phase, after.phase].includes("reveal")) overruled.push(clockKey);
  const kept = Object.entries(from.changes).filter(([key]) => !overruled.includes(key));
  return { index: from.index, step, changes: Object.fromEntries(kept) };
}

/** Where a moment's film opens. @param {boolean} play @param {string} phase @param {boolean} isJustRevealed */
export function cueOf(play, phase, isJustRevealed) {
  return !play ? undefined : phase !== "reveal" ? "start" : isJustRevealed ? "play" : "end";
}

/** @param {Deck} deck @param {Position} position @returns {Query} */
export function toAddress(deck, { index, step, changes }) {
  const { id, steps } = deck.moments[index];
  const place = steps[step].phase === "reveal" ? ["answer", "on"] : step ? ["at", `${step}`] : null;
  return Object.fromEntries([["moment", id], ...(place ? [place] : []), ...Object.entries(changes)]);
}

/** @param {Deck} deck @param {Query} address @returns {Position} */
export function fromAddress(deck, { moment, at, answer, ...others }) {
  const index = deck.moments.findIndex(({ id }, place) => [id, `${place + 1}`].includes(moment));
  if (index < 0) return arrival(0);
  const { steps, view } = deck.moments[index];
  const step = answer === "on" ? steps.length - 1 : clamp(Math.trunc(Number(at)) || 0, 0, steps.length - 1);
  const changes = Object.entries(others).filter(
    ([key, text]) => view && Object.hasOwn(deck.rules[view], key) && text !== (steps[step].query[key] ?? ""),
  );
  return { index, step, changes: Object.fromEntries(changes) };
}
