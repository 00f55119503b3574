// @ts-check
// The films of one view, as shelf.py has filed them.
/** @import { Delivery, Query, Rules } from "../../viewer/web/viewer.js" */
/** @import { Source } from "../../viewer/web/reel.js" */
/** @import { Fetch } from "./fetched.js" */
import { distance } from "../../viewer/web/baked.js";
import { needingAFilm } from "../../viewer/web/query.js";
import { indexOfLeast } from "../../web/dom.js";

/**
 * @typedef {object} Index
 * @property {Rules} rules
 * @property {Query} defaults
 * @property {string[]} folded The keys of the controls that are out of sight at first.
 * @property {{ name: string, credit: string, first: number }[]} sets
 * @property {{ query: Query, first: number }[]} films `first` is the first film of the same data set.
 */

/** The number of the film that is most like the query, on the same data if that is there. @param {Index} index @param {Query} query */
export function nearest({ films, defaults, rules }, query) {
  const wanted = { ...defaults, ...query };
  const distances = films.map((film) => {
    const own = { ...defaults, ...film.query };
    return own.data === wanted.data
      ? distance(needingAFilm(rules, own), needingAFilm(rules, wanted))
      : Infinity;
  });
  return indexOfLeast(distances);
}

/** @param {Index} index @param {Fetch} fetch @returns {Source} */
export function sourceOf(index, fetch) {
  /** @param {Query} query @returns {Promise<Delivery>} */
  async function film(query) {
    const number = nearest(index, query);
    const [own, first] = await Promise.all(
      [number, index.films[number].first].map((name) => fetch(`${name}`)),
    );
    const whole = filledIn(own, first);
    const controls = whole.controls.map((/** @type {any} */ control) => ({
      ...control,
      leads: control.leads?.map((/** @type {number} */ lead) => index.films[lead].query),
    }));
    return { ...whole, controls, query: index.films[number].query };
  }
  return { name: "", film, previews: (queries) => Promise.all(queries.map(film)) };
}

/** @param {any} part @param {any} base @returns {any} */
export function filledIn(part, base) {
  if (part === base || !part || !base || typeof part !== "object") return part;
  if (part["="]) return base;
  if (Array.isArray(part)) return part.map((inner, i) => filledIn(inner, base[i]));
  return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, filledIn(inner, base[key])]));
}
