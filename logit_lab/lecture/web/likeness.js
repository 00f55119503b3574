// @ts-check
// Finds the pages of a PDF again in a corrected one.
import { range, sum } from "../../web/dom.js";

/** @typedef {{ text: string, look: Uint8Array }} Page */

// From 0 to 1. Pages that are less alike are not the same page.
const ALIKE = 0.5;
// Fewer pages do not show what their template is.
const FEW = 5;
const WHITE = 255;

/**
 * For each old page its new number, or null. Order comes first, since the steps of one slide are much alike.
 * @param {Page[]} before @param {Page[]} after @returns {(number | null)[]}
 */
export function aligned(before, after) {
  const all = traits([...before, ...after]);
  const [olds, news] = [all.slice(0, before.length), all.slice(before.length)];
  const table = olds.map((old) => news.map((page) => likeness(old, page)));
  const numbers = inOrder(table, news.length);
  const moved = table.flatMap((row, i) => row.map((alike, j) => ({ i, number: j + 1, alike })));
  for (const { i, number } of moved.filter(({ alike }) => alike > ALIKE).sort((a, b) => b.alike - a.alike))
    if (!numbers[i] && !numbers.includes(number)) numbers[i] = number;
  return numbers;
}

/** Of the pairings that keep their order, the most alike. @param {number[][]} table By old page and new. @param {number} count */
function inOrder(table, count) {
  // best[i][j] is for the old pages from i on, and the new ones from j on.
  const best = range(table.length + 1).map(() => new Float64Array(count + 1));
  for (let i = table.length - 1; i >= 0; i--)
    for (let j = count - 1; j >= 0; j--) {
      const paired = best[i + 1][j + 1] + table[i][j] - ALIKE;
      best[i][j] = Math.max(paired, best[i + 1][j], best[i][j + 1]);
    }
  let j = 0;
  return table.map((_, i) => {
    while (best[i][j] > best[i + 1][j] && best[i][j] === best[i][j + 1]) j++;
    return best[i][j] > best[i + 1][j] ? ++j : null;
  });
}

/** Runs of three letters serve every language. What most pages have is the template's, and tells nothing. @param {Page[]} pages */
function traits(pages) {
  const runs = pages.map(({ text }) => new Set(range(text.length).map((i) => text.slice(i, i + 3))));
  const counts = new Map();
  for (const run of runs.flatMap((set) => [...set])) counts.set(run, (counts.get(run) ?? 0) + 1);
  const usual = (pages[0]?.look ?? []).map((_, pixel) =>
    pages.length < FEW ? WHITE : Uint8Array.from(pages, ({ look }) => look[pixel]).sort()[pages.length >> 1],
  );
  return pages.map(({ look }, i) => {
    const own = [...runs[i]].filter((run) => counts.get(run) <= Math.max(2, pages.length / 2));
    return {
      look,
      ink: sum([...look].map((grey, pixel) => Math.abs(grey - usual[pixel]))),
      own,
      has: new Set(own),
    };
  });
}

/** @param {ReturnType<typeof traits>[0]} a @param {ReturnType<typeof traits>[0]} b */
function likeness(a, b) {
  const difference = a.look.reduce((total, grey, i) => total + Math.abs(grey - b.look[i]), 0);
  const inLook = Math.max(0, 1 - difference / (1 + a.ink + b.ink));
  const [shared, all] = [a.own.filter((run) => b.has.has(run)).length, a.own.length + b.own.length];
  // The less text there is, the more the look counts. The same words are the same page, however it looks.
  const [inText, weight] = [(2 * shared) / (all || 1), (0.75 * all) / (all + 30)];
  return Math.max(weight * inText + (1 - weight) * inLook, 0.9 * inText ** 2 * Math.min(1, all / 10));
}
