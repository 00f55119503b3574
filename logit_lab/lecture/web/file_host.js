// @ts-check
// A lecture in one HTML file, with the films that portable.py has baked into it.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Baked } from "../../viewer/web/baked.js" */
/** @import { Host } from "./player.js" */
import { nearestFilm, unzipped } from "../../viewer/web/baked.js";
import { Player } from "./player.js";
import { fromAddress, toAddress } from "./position.js";

// Safari refuses more than 100 changes of address in ten seconds.
const QUIET_MS = 120;

/** @param {Bundle} bundle @param {string[]} packs */
export async function play(bundle, [contents, ...moments]) {
  const { deck, notes } = await unzipped(contents);
  /** @type {Promise<Baked>[]} */
  const baked = [];
  /** @type {Host} */
  const host = {
    source: (index) => ({
      name: `${index}`,
      async film(query) {
        baked[index] ??= unzipped(moments[index]);
        return nearestFilm(await baked[index], query);
      },
    }),
    notes: async () => notes,
  };
  /** @param {string} url */
  const addressed = (url) =>
    fromAddress(deck, Object.fromEntries(new URLSearchParams(new URL(url).hash.slice(1))));
  const player = new Player(bundle, deck, host);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => player.style(dark.matches ? "dark" : "light");
  player.style(dark.matches ? "dark" : "light");
  player.open(deck, host, addressed(location.href));

  let timer = 0;
  const write = () =>
    history.replaceState(null, "", `#${new URLSearchParams(toAddress(deck, player.position))}`);
  player.onMove(() => {
    clearTimeout(timer);
    timer = setTimeout(write, QUIET_MS);
  });
  // By now `write` may have put the old position back into the address.
  addEventListener("hashchange", ({ newURL }) => player.go(addressed(newURL), { afresh: true }));
}
