// @ts-check
// A lecture in one HTML file, with the films that portable.py has baked into it.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Host } from "./player.js" */
import { nearestFilm, unzipped } from "../../viewer/web/baked.js";
import { Player } from "./player.js";
import { fromAddress, toAddress } from "./position.js";

// Safari refuses more than 100 changes of address in ten seconds.
const QUIET_MS = 120;

/** @param {Bundle} bundle @param {string[]} packs */
export function play(bundle, packs) {
  /** @type {Promise<any>[]} */
  const opened = [];
  return playPacks(bundle, (number) => (opened[number] ??= unzipped(packs[number])), {
    read: (url) => url.hash.slice(1),
    write: (query) => `#${query}`,
  });
}

/**
 * @param {Bundle} bundle
 * @param {(number: number) => Promise<any>} pack One of `Packed.packs` in portable.py.
 * @param {{ read: (url: URL) => string, write: (query: URLSearchParams) => string }} address Where the position is kept.
 */
export async function playPacks(bundle, pack, address) {
  const { deck, notes } = await pack(0);
  /** @type {Host} */
  const host = {
    source: (index) => ({
      name: `${index}`,
      film: async (query) => nearestFilm(await pack(index + 1), query),
    }),
    page: (index) => pack(index + 1),
    notes: async () => notes,
  };
  /** @param {string} url */
  const addressed = (url) =>
    fromAddress(deck, Object.fromEntries(new URLSearchParams(address.read(new URL(url)))));
  const player = new Player(bundle, deck, host);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => player.style(dark.matches ? "dark" : "light");
  player.style(dark.matches ? "dark" : "light");
  player.open(deck, host, addressed(location.href));

  let timer = 0;
  const write = () =>
    history.replaceState(null, "", address.write(new URLSearchParams(toAddress(deck, player.position))));
  player.onMove(() => {
    clearTimeout(timer);
    timer = setTimeout(write, QUIET_MS);
  });
  // By now `write` may have put the old position back into the address.
  addEventListener("hashchange", ({ newURL }) => player.go(addressed(newURL), { afresh: true }));
  return player;
}
