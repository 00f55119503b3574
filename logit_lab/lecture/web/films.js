// @ts-check
// A lecture's films: asked for one at a time, fetched ahead of the clicker, and kept for going back.
/** @import { Delivery, Query } from "../../viewer/web/viewer.js" */

const MOST_KEPT = 40;
/** @type {Delivery} */
const OVERTAKEN = { controls: [], notes: [], passing: true };

export class Films {
  /** @type {Map<string, Delivery>} The last used is last. */
  kept = new Map();
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  latest = 0;

  /** @param {(index: number, query: Query) => Promise<Delivery>} ask */
  constructor(ask) {
    this.ask = ask;
  }

  /** For the screen. After thirty quick clicks only the last film is made. @param {number} index @param {Query} query */
  now(index, query) {
    const turn = ++this.latest;
    return this.get(index, query, () => turn === this.latest);
  }

  /** @param {number} index @param {Query} query @param {() => boolean} isWanted @returns {Promise<Delivery>} */
  async get(index, query, isWanted) {
    const key = JSON.stringify([index, query]);
    const fetch = async () => this.kept.get(key) ?? (isWanted() ? this.ask(index, query) : OVERTAKEN);
    const keep = (/** @type {Delivery} */ delivery) => {
      this.kept.delete(key);
      if (!delivery.passing) this.kept.set(key, delivery);
      if (this.kept.size > MOST_KEPT) this.kept.delete([...this.kept.keys()][0]);
      return delivery;
    };
    const known = this.kept.get(key);
    if (known) return keep(known);
    const fetched = this.queue.then(fetch).then(keep);
    this.queue = fetched.catch(() => {});
    return fetched;
  }
}
