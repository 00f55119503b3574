// @ts-check
// What a feature's page needs of whatever hosts it.

/**
 * @typedef {object} Server
 * @property {(name: string, given?: object) => Promise<any>} call It waits for as long as the server is away.
 * @property {any} given What the server said unasked.
 * @property {HTMLElement} parent Where the page goes.
 * @property {() => void} [refreshed] Set by the page. It is told when `given` or the theme may have changed.
 */

export {};
