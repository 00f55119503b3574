// @ts-check
// The films that baking.py has put into a file.
/** @import { Delivery, Query } from "./viewer.js" */
import { indexOfLeast, sum } from "../../web/dom.js";

/** @typedef {{ films: any[], parts: string[] }} Baked The numbers in a film index `parts`. */

// Further than any two numbers that a setting can have.
const UNLIKE = 1e9;

/** What export/page.py has packed. @param {string} text @returns {Promise<any>} */
export function unzipped(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * @param {Baked} baked
 * @param {Query} query
 * @param {Query} [leaving] A film that only its own query leads to.
 * @returns {Delivery} The film whose query is nearest.
 */
export function nearestFilm({ films, parts }, query, leaving) {
  const distances = films.map((film) => {
    const apart = distance(film.query, query);
    return apart && leaving && !distance(film.query, leaving) ? UNLIKE / 2 : apart;
  });
  const { film, header, controls, ...rest } = films[indexOfLeast(distances)];
  /** @param {number} number */
  const part = (number) => JSON.parse(parts[number]);
  const values = Object.entries(film?.values ?? {}).map(([name, number]) => [name, part(number)]);
  return {
    ...rest,
    controls: controls.map(part),
    header: header && { ...header, words: part(header.words) },
    film: film && { ...film, panels: film.panels.map(part), values: Object.fromEntries(values) },
  };
}

/** @param {Query} one @param {Query} other */
export function distance(one, other) {
  const gaps = Object.keys({ ...one, ...other }).map((key) => {
    const gap = (Number(one[key]) - Number(other[key])) ** 2;
    return one[key] === other[key] ? 0 : Number.isNaN(gap) ? UNLIKE : gap;
  });
  return sum(gaps);
}
