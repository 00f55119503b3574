// @ts-check
// Films that have been seen or fetched ahead. Others are asked for one call at a time.
/** @import { Delivery, Query } from "./viewer.js" */

/**
 * @typedef {object} Source Where a host gets the films of one view.
 * @property {string} name Equal names and equal queries mean equal films.
 * @property {(query: Query) => Promise<Delivery>} film
 * @property {(queries: Query[]) => Promise<(Delivery | null)[]>} [previews] Those that there is time for.
 *   A host whose films cost nothing leaves it out.
 */

const MOST_KEPT = 150;

/** @type {Delivery} */
const OVERTAKEN = { controls: [], notes: [], passing: true };

/** @param {Query} query */
export function keyOf(query) {
  return JSON.stringify(Object.entries(query).sort());
}

export class Reel {
  /** @type {Map<string, Delivery>} The last used is last. */
  kept = new Map();
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();

  /** It may be a draft. @param {Source} source @param {Query} query */
  find(source, query) {
    return this.kept.get(source.name + keyOf(query));
  }

  /** Whether it was worth keeping. @param {Source} source @param {Query} query @param {Delivery | null} delivery */
  keep(source, query, delivery) {
    if (!delivery || delivery.passing || keyOf(delivery.query ?? query) !== keyOf(query)) return false;
    const key = source.name + keyOf(query);
    this.kept.delete(key);
    this.kept.set(key, delivery);
    if (this.kept.size > MOST_KEPT) this.kept.delete([...this.kept.keys()][0]);
    return true;
  }

  /**
   * The whole film. After thirty quick clicks only the last is still wanted, and made.
   * @param {Source} source @param {Query} query @param {() => boolean} isWanted
   */
  async film(source, query, isWanted) {
    const whole = () => (this.find(source, query)?.isDraft ? undefined : this.find(source, query));
    const delivery =
      whole() ?? (await this.inTurn(async () => whole() ?? (isWanted() ? source.film(query) : OVERTAKEN)));
    this.keep(source, query, delivery);
    return delivery;
  }

  /** Whether any came. @param {Source} source @param {() => Query[]} wishes The most urgent first. */
  previews(source, wishes) {
    return this.inTurn(async () => {
      const queries = wishes();
      if (!queries.length) return true;
      const found = await (source.previews?.(queries) ?? Promise.all([source.film(queries[0])]));
      return found.filter((delivery, i) => this.keep(source, queries[i], delivery)).length > 0;
    });
  }

  /** @template Result @param {() => Promise<Result>} work */
  inTurn(work) {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}
