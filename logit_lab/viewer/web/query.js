// @ts-check
// Queries, and what a view's rules make of them.
/** @import { Control } from "./controls.js" */
/** @import { Query, Rules } from "./viewer.js" */

/** @param {Query} base @param {Query} changes @returns {Query} */
export function overlaid(base, changes) {
  return Object.fromEntries(Object.entries({ ...base, ...changes }).filter(([, text]) => text));
}

/** @param {Rules} rules @param {Query} query */
export function needingAFilm(rules, query) {
  const keys = Object.keys(rules).filter((key) => key in query && !rules[key].live);
  return Object.fromEntries(keys.map((key) => [key, query[key]]));
}

/** @param {Query} query */
export function blanks(query) {
  return Object.fromEntries(Object.keys(query).map((key) => [key, ""]));
}

/** @param {Rules} rules @param {Query} query */
export function liveValues(rules, query) {
  const entries = Object.entries(query).flatMap(([key, text]) => {
    if (!rules[key]?.live) return [];
    const { name, range } = rules[key];
    if (!range) return [[name, text]];
    return range[0] <= Number(text) && Number(text) <= range[1] ? [[name, Number(text)]] : [];
  });
  return Object.fromEntries(entries);
}

/** The text that a control gives its setting. @param {Pick<Control, "parts" | "place">} control @param {string} notch */
export function textAt({ parts, place }, notch) {
  return parts.length ? parts.map((part, i) => (i === place ? notch : part)).join() : notch;
}

/** These changes, and an empty text for whatever then loses its meaning. @param {Rules} rules @param {Query} query @param {Query} texts */
export function withDependents(rules, query, texts) {
  const keys = Object.keys(texts).filter((key) => texts[key] !== query[key]);
  const lost = keys.flatMap((key) => rules[key]?.resets ?? []);
  return { ...Object.fromEntries(lost.map((key) => [key, ""])), ...texts };
}

/** The query once a slider is at this notch. @param {Rules} rules @param {Query} query @param {Pick<Control, "key" | "value" | "parts" | "place">} slider @param {string} notch */
export function slidTo(rules, query, slider, notch) {
  const texts = notch === slider.value ? {} : { [slider.key]: textAt(slider, notch) };
  return overlaid(query, withDependents(rules, query, texts));
}
