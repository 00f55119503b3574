// @ts-check
// The paragraph that a student has reached in a unit, so that a reload or a later visit opens there.
import { progress } from "./progress.js";

// The share of the window's height at which a paragraph is being read.
const READING_LINE = 0.25;

/** @param {HTMLElement} screen */
const paragraphs = (screen) => [
  ...screen.querySelectorAll(".unit > :is(.prompt, .fold, .response), .unit > .passage > *"),
];

/** @param {HTMLElement} screen @param {string} unit */
export function setBookmark(screen, unit) {
  const isReached = (/** @type {Element} */ node) =>
    node.getBoundingClientRect().top < READING_LINE * innerHeight;
  const paragraph = Math.max(0, paragraphs(screen).findLastIndex(isReached));
  const { step, paragraph: before = 0 } = progress.unit(unit);
  if (step > 0 && paragraph !== before) progress.setUnit(unit, { paragraph });
}

/** @param {HTMLElement} screen @param {string} unit */
export function openAtBookmark(screen, unit) {
  const { paragraph } = progress.unit(unit);
  if (paragraph) paragraphs(screen)[paragraph]?.scrollIntoView({ block: "start" });
}
