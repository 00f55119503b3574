// @ts-check
// The lecturer's own lecture, which is kept in their browser and nowhere else.

import { stored } from "../../web/stored.js";

/**
 * @typedef {object} Kept
 * @property {string} source The lecture's file, which states its own format.
 * @property {string} [slidesId]
 * @property {boolean} inUse
 * @property {boolean} [isFiled] The lecturer has this very text as a file.
 */

// Also the event that tells this tab of a change.
export const STORAGE_KEY = "logit-lab:lecture";

const store = stored(STORAGE_KEY, {
  version: 1,
  empty: () => /** @type {Kept} */ ({ source: "", inUse: false }),
  isSound: ({ source }) => typeof source === "string",
  isWork: true,
});

export function ownLecture() {
  const kept = store.read();
  return kept.source ? kept : null;
}

/** Returns whether it will outlive this page. @param {string} source @param {Partial<Kept>} about */
export function keepLecture(source, about = {}) {
  const before = store.read();
  const isFiled = before.isFiled && before.source === source;
  const lasts = store.write({ source, slidesId: before.slidesId, inUse: true, isFiled, ...about });
  dispatchEvent(new Event(STORAGE_KEY));
  return lasts;
}

/** @param {string} source What has just been downloaded. */
export function markFiled(source) {
  const kept = store.read();
  if (kept.source === source) keepLecture(source, { ...kept, isFiled: true });
}

export function forgetLecture() {
  store.clear();
  dispatchEvent(new Event(STORAGE_KEY));
}
