// @ts-check
// The lecturer's own lectures, which are kept in their browser and nowhere else.
/** @import { Top } from "./editor_document.js" */

import { records } from "../../web/database.js";
import { stored } from "../../web/stored.js";
import { dropSlidesExcept } from "./slides.js";

/**
 * @typedef {object} Contents
 * @property {string} name
 * @property {string | Top} source A file as it came, or its tables once it is edited. These may have faults.
 * @property {string} [slidesId]
 * @property {boolean} [isFiled] The lecturer has this very lecture as a file.
 *
 * @typedef {Contents & { saved: number }} Version `saved` is a time, and no two versions share one.
 * @typedef {Version & { id: string, earlier: Version[], isBinned?: boolean }} Kept
 */

const MOST_EARLIER = 30;

/** @type {ReturnType<typeof records<Kept>>} */
const shelf = records("lectures", { version: 1, isSound: ({ source, earlier }) => source && earlier });
/** Which was opened last, and whether a built-in lecture has been since. */
export const lastUsed = stored("logit-lab:library", {
  version: 1,
  empty: () => ({ id: "", inUse: false }),
  isSound: ({ id }) => typeof id === "string",
});
const onlyLecture = stored("logit-lab:lecture", {
  version: 1,
  empty: () => ({ source: "", inUse: false, isFiled: false }),
  isSound: ({ source }) => typeof source === "string",
});
/** Other tabs hear the id of every lecture that is saved. */
export const otherTabs = new BroadcastChannel("logit-lab:library");

export const newId = () => Math.random().toString(36).slice(2, 10);

/** Release 0.1.0 kept one lecture, in local storage. */
async function moveIn() {
  const { source, inUse, isFiled } = onlyLecture.read();
  if (!source) return;
  // Two tabs that do this at once make one lecture.
  const id = [...source].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, 0).toString(36);
  const moved = { id, name: "", source, isFiled, saved: Date.now(), earlier: [] };
  if (await shelf.write(id, (before) => before ?? moved)) onlyLecture.clear();
  lastUsed.write({ id, inUse });
}

/** The newest first, with those in the bin. @returns {Promise<Kept[]>} */
export async function lectures() {
  await moveIn();
  const found = await Promise.all((await shelf.keys()).map(shelf.read));
  return found.flatMap((kept) => kept ?? []).sort((one, other) => other.saved - one.saved);
}

/** With no id, the one that was last in use. @param {string} [id] */
export async function lecture(id) {
  await moveIn();
  const kept = await shelf.read(id ?? lastUsed.read().id);
  if (kept && !kept.isBinned) return kept;
  return id ? undefined : (await lectures()).find(({ isBinned }) => !isBinned);
}

/**
 * What it replaces becomes an earlier version, unless that is the version `after`, which this one carries on.
 * @param {string} id @param {Contents} contents @param {number} [after]
 * @returns {Promise<{ saved: number, replaced?: number, lasts: boolean }>}
 */
export async function save(id, { name, source, slidesId, isFiled }, after) {
  let [saved, replaced] = [0, /** @type {number | undefined} */ (undefined)];
  const lasts = await shelf.write(id, (before) => {
    replaced = before?.saved;
    saved = Math.max(Date.now(), (replaced ?? 0) + 1);
    const { earlier = [], ...version } = before ?? {};
    const all = before && replaced !== after ? [/** @type {Version} */ (version), ...earlier] : earlier;
    return { id, name, source, slidesId, isFiled, saved, earlier: all.slice(0, MOST_EARLIER) };
  });
  otherTabs.postMessage(id);
  return { saved, replaced, lasts };
}

/** A change that makes no new version. It is dropped if there has been one since. @param {Kept} kept @param {Partial<Kept>} about */
export function mark(kept, about) {
  return shelf.write(kept.id, (now = kept) => (now.saved === kept.saved ? { ...now, ...about } : now));
}

/** @param {Kept} kept @param {boolean} isBinned */
export function putInBin(kept, isBinned) {
  return shelf.write(kept.id, (now = kept) => ({ ...now, isBinned }));
}

/** @param {string} id */
export async function erase(id) {
  await shelf.remove(id);
  const left = await lectures();
  // A lecture that only a later release can read may have slides too.
  if (left.length === (await shelf.keys()).length)
    await dropSlidesExcept(left.flatMap((kept) => [kept, ...kept.earlier]).map(({ slidesId }) => slidesId));
}
