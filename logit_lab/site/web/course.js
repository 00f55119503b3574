// @ts-check
// Answers the calls of the course's page from the files that course.py has written.
/** @import { Server } from "../../web/server.js" */
/** @import { Fetch } from "./fetched.js" */
import { nearestFilm } from "../../viewer/web/baked.js";

/** @param {Fetch} fetch @param {(place: Record<string, string>) => void} go @returns {Server["call"]} */
export function courseCalls(fetch, go) {
  /** @param {any} picture @param {any[]} queries */
  const films = async ({ films_id }, queries) => {
    const baked = await fetch(`picture/${films_id}`);
    return queries.map((query) => nearestFilm(baked, query));
  };
  /** @type {Record<string, (given: any) => any>} */
  const calls = {
    go: ({ place }) => go(place),
    course: () => fetch("course"),
    units: ({ ids }) => Promise.all(ids.map((/** @type {string} */ id) => fetch(`unit/${id}`))),
    check: ({ check_id, seed }) =>
      fetch(`check/${check_id}`).then((variants) => variants[seed % variants.length]),
    film: async ({ picture, query }) => (await films(picture, [query]))[0],
    previews_of: ({ picture, queries }) => films(picture, queries),
    notebook_file: ({ solved }) => fetch(`notebook/${Number(solved)}`),
  };
  return async (name, given) => calls[name](given);
}
