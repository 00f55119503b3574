// @ts-check
// The films of one view, as shelf.py has filed them.
/** @import { Delivery, Query, Rules } from "../../viewer/web/viewer.js" */
/** @import { Source } from "../../viewer/web/reel.js" */
/** @import { Fetch } from "./fetched.js" */
import { distance } from "../../viewer/web/baked.js";
import { needingAFilm } from "../../viewer/web/query.js";
import { keyOf } from "../../viewer/web/reel.js";
import { indexOfLeast } from "../../web/dom.js";

/**
 * @typedef {object} Index
 * @property {Rules} rules
 * @property {Query} defaults
 * @property {string[]} folded The keys of the controls that are out of sight at first.
 * @property {{ name: string, credit: string, first: number, own: Query }[]} sets
 * @property {{ query: Query, first: number }[]} films `first` is the first film of the same data set.
 */

/**
 * Gives the number of the film that is most like a query, on the same data if that is there.
 * A handle that is `leaving` its place goes to another if there is one, or an arrow key could never move it.
 * @param {Index} index
 */
export function finder({ films, defaults, rules }) {
  // A held slider asks many times in a frame, and always for a film that is there.
  const exact = new Map(films.map(({ query }, number) => [keyOf(query), number]));
  return (/** @type {Query} */ query, /** @type {Query | undefined} */ leaving = undefined) => {
    const asked = needingAFilm(rules, query);
    const wanted = needingAFilm(rules, { ...defaults, ...asked });
    const apart = (/** @type {Index["films"][0]} */ film) => {
      const own = needingAFilm(rules, { ...defaults, ...film.query });
      return own.data === wanted.data ? distance(own, wanted) : Infinity;
    };
    const found = exact.get(keyOf(asked));
    if (found !== undefined) return found;
    const distances = films.map(apart);
    const best = indexOfLeast(distances);
    if (films[best].query !== leaving) return best;
    const next = indexOfLeast(distances.with(best, Infinity));
    const isAPlace = Object.keys(asked).every((key) => key in films[next].query);
    return isAPlace ? next : best;
  };
}

/** @param {Index} index @param {(query: Query) => number} nearest @param {Fetch} fetch @returns {Source} */
export function sourceOf(index, nearest, fetch) {
  /** @param {Query} query @returns {Promise<Delivery>} */
  async function film(query) {
    const number = nearest(query);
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
