// @ts-check
// Reads what files.py has written.
import { element } from "../../web/dom.js";

/**
 * @typedef {(name: string) => Promise<any>} Fetch
 *
 * @typedef {object} Given What pages.py writes into a page.
 * @property {string} page
 * @property {string} language
 * @property {string} data The folder of this language's files.
 * @property {Record<string, string>} words
 * @property {{ name: string, title: string, moments: string[], isOwn: boolean }[]} lectures
 */

const RETRY_MS = 2000;

/**
 * Each file is fetched once. While one cannot be had, a banner says so, and it is asked for again and again.
 * @param {Given} given @returns {Fetch}
 */
export function fetcher({ data, words }) {
  const banner = element("p", { class: "offline", role: "alert" });
  /** @type {Map<string, Promise<any>>} */
  const asked = new Map();

  /** @param {string} name */
  async function insist(name) {
    for (;;) {
      const response = await fetch(`${data}${name}.bin`).catch(() => undefined);
      const unzipped = response?.ok && response.body?.pipeThrough(new DecompressionStream("gzip"));
      const contents = unzipped ? await new Response(unzipped).json().catch(() => undefined) : undefined;
      if (contents !== undefined) {
        banner.remove();
        return contents;
      }
      banner.textContent = words[response?.status === 404 ? "replaced" : "offline"];
      document.body.append(banner);
      await new Promise((go) => setTimeout(go, RETRY_MS));
    }
  }

  return (name) => asked.get(name) ?? /** @type {Promise<any>} */ (asked.set(name, insist(name)).get(name));
}
