// @ts-check
// Moves a lecture onto a corrected PDF.
/** @import { Table, Work } from "./editor_document.js" */
import { range } from "../../web/dom.js";
import { isBare, pageMoment, withFreeId, withMoments, withoutBlanks } from "./editor_document.js";

/** @typedef {(number | null)[]} Numbers For each old page, its new number. */

/**
 * `unsure` are the moments whose page is gone or no longer the same, `fresh` those of new pages,
 * and `leftOut` the pages that no moment shows.
 * @param {Work} work @param {Numbers} matches @param {number} count Of the new pages.
 */
export function repaged(work, matches, count) {
  const [old, numbers] = [work.top.moment, withRewritten(matches, count)];
  const { placed, unsure } = onNewPages(old, matches, numbers);
  const shown = old.flatMap(({ page }) => page ?? []);
  // A lecturer who has put the pages in an order of their own keeps it.
  if (shown.every((page, i) => !i || page >= shown[i - 1])) placed.sort((a, b) => a.after - b.after);
  const moments = placed.map(({ moment }) => moment);

  // A page that was deleted, such as the solutions, stays so when it is rewritten. Another deck starts whole.
  const isSameDeck = 2 * matches.filter(Boolean).length >= matches.length;
  const known = numbers.filter((_, i) => isSameDeck || matches[i] || shown.includes(i + 1));
  const pages = range(count).map((i) => i + 1);
  const added = pages.filter((page) => !known.includes(page));
  for (const page of added) {
    // Before the page that follows it, so that what was inserted stays with the page that it follows.
    const following = Math.min(...moments.map((moment) => (moment.page > page ? moment.page : Infinity)));
    const place = moments.findIndex((moment) => moment.page === following);
    moments.splice(place < 0 ? moments.length : place, 0, withFreeId(pageMoment(page), moments));
  }
  /** @param {(moment: Table) => boolean} test */
  const placesOf = (test) => moments.flatMap((moment, i) => (test(moment) ? [i + 1] : []));
  return {
    work: withMoments(work, moments),
    unsure: placesOf(({ id }) => unsure.includes(id)),
    fresh: placesOf(({ page }) => added.includes(page)),
    leftOut: pages.filter((page) => !moments.some((moment) => moment.page === page)),
  };
}

/** A page that was rewritten stands where the old one stood. @param {Numbers} matches @param {number} count */
function withRewritten(matches, count) {
  const numbers = [...matches];
  for (const [i, match] of matches.entries()) {
    const next = (numbers.slice(0, i).findLast(Boolean) ?? 0) + 1;
    if (!match && next <= count && !numbers.includes(next)) numbers[i] = next;
  }
  return numbers;
}

/** Each moment with the new page that it shows or comes after. @param {Table[]} old @param {Numbers} matches @param {Numbers} numbers */
function onNewPages(old, matches, numbers) {
  /** @type {[{ moment: Table, after: number }[], string[]]} */
  const [placed, unsure] = [[], []];
  let [after, isAdrift] = [0, false];
  for (const moment of old) {
    const page = moment.page && numbers[moment.page - 1];
    after = page || after;
    if (moment.page) isAdrift = !matches[moment.page - 1];
    if (isAdrift && !isBare(moment)) unsure.push(moment.id);
    if (page || !isBare(moment)) placed.push({ moment: withoutBlanks({ ...moment, page }), after });
  }
  return { placed, unsure };
}
