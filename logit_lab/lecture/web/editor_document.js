// @ts-check
// A lecture that is being edited, and every change to it. Nothing here touches the page.
import { clamp } from "../../web/dom.js";

/**
 * @typedef {{ id: string } & Record<string, any>} Table One moment, with the keys of a lecture's file.
 * @typedef {{ title: string, slides?: string, moment: Table[], table?: Record<string, object> }} Top
 * @typedef {{ top: Top, slidesId?: string, index: number }} Work `index` is that of the chosen moment.
 * @typedef {{ now: Work, past: Work[], future: Work[], typing?: string }} History
 */

const MOST_UNDONE = 300;

/** Changes to one field in a row are undone together. @param {History} history @param {Work} now @param {string} [typing] @returns {History} */
export function did(history, now, typing) {
  const past = typing && typing === history.typing ? history.past : [history.now, ...history.past];
  return { now, past: past.slice(0, MOST_UNDONE), future: [], typing };
}

/** @param {History} history @returns {History} */
export function undone(history) {
  const [now, ...past] = history.past;
  return now ? { now, past, future: [history.now, ...history.future] } : history;
}

/** @param {History} history @returns {History} */
export function redone(history) {
  const [now, ...future] = history.future;
  return now ? { now, future, past: [history.now, ...history.past] } : history;
}

/** With the nearest moment that there is. @param {Work} work @param {number} index @returns {Work} */
export function chosen(work, index) {
  return { ...work, index: Math.max(0, Math.min(index, work.top.moment.length - 1)) };
}

/** These moments and only their tables: rows that no moment shows must not travel. @param {Top} top @param {Table[]} moment */
export function excerpt(top, moment) {
  const tables = Object.entries(top.table ?? {}).filter(([name]) =>
    moment.some(({ table }) => table === name),
  );
  return { moment, table: Object.fromEntries(tables) };
}

/** @param {Work} work @param {Table[]} moment @param {number} index @returns {Work} */
export function withMoments(work, moment, index = work.index) {
  const top = { ...work.top, ...excerpt(work.top, moment) };
  if (!work.slidesId && !moment.some(({ page }) => page)) delete top.slides;
  return chosen({ ...work, top }, index);
}

/** @template {object} Keys @param {Keys} table @returns {Keys} */
export function withoutBlanks(table) {
  return /** @type {Keys} */ (
    Object.fromEntries(Object.entries(table).filter(([, value]) => (value ?? "") !== ""))
  );
}

/** Sets keys of the chosen moment. A blank takes its key out. @param {Work} work @param {object} keys */
export function changed(work, keys) {
  return withMoments(
    work,
    work.top.moment.map((old, i) => (i === work.index ? withoutBlanks({ ...old, ...keys }) : old)),
  );
}

/** @param {Table} moment @param {Table[]} others */
export function withFreeId(moment, others) {
  let { id } = moment;
  for (let n = 2; others.some((other) => other.id === id); n++) id = `${moment.id.slice(0, 35)}-${n}`;
  return { ...moment, id };
}

/** After the chosen moment. The first of them is then chosen. @param {Work} work @param {Table[]} added */
export function inserted(work, ...added) {
  const moments = [...work.top.moment];
  const place = Math.min(work.index + 1, moments.length);
  for (const [i, moment] of added.entries()) moments.splice(place + i, 0, withFreeId(moment, moments));
  return withMoments(work, moments, place);
}

/** @param {Work} work */
export function removed(work) {
  return withMoments(
    work,
    work.top.moment.filter((_, i) => i !== work.index),
  );
}

/** @param {Work} work @param {number} to */
export function moved(work, to) {
  const moments = [...work.top.moment];
  const place = clamp(to, 0, moments.length - 1);
  moments.splice(place, 0, ...moments.splice(work.index, 1));
  return withMoments(work, moments, place);
}

/** @param {number} page @returns {Table} */
export const pageMoment = (page) => ({ id: `page-${page}`, page });

/** Whether it is a page with nothing of the lecturer's on it. @param {Table} moment */
export const isBare = ({ id, page, ...others }) => Boolean(page) && !Object.keys(others).length;
