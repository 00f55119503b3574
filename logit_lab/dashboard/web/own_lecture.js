// @ts-check
// The lecturer's own lecture, which is kept in their browser and nowhere else.

/** @typedef {{ version: number, source: string, inUse: boolean }} Kept `source` is the lecture's file. */

export const STORAGE_KEY = "logit-lab:lecture";
const VERSION = 1;

/** @type {Kept | null} For a browser that will not store it. */
let unstored = null;

/** Later versions keep `source`, and the file states its own format. @returns {Kept | null} */
export function ownLecture() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether it will outlive this page. @param {string} source */
export function keepLecture(source, inUse = true) {
  const kept = { version: VERSION, source, inUse };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
    unstored = null;
  } catch {
    unstored = kept;
  }
  return !unstored;
}

export function forgetLecture() {
  unstored = null;
  localStorage.removeItem(STORAGE_KEY);
}
