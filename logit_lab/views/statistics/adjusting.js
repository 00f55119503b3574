// @ts-check
// Draws the counts and odds ratios of one swap: as bars that split into groups, as a table, and on one scale.
import { formatThatAddsUp } from "../../stage/web/arithmetic.js";
import { clamp, sum } from "../../web/dom.js";
import { box, dot, inscription, label, line } from "../drawing.js";

/** @typedef {Record<string, any>} Values */
/** @typedef {number[][]} Table The counts of no and yes, for each side. */

const SIDES = [0, 1];

/** @param {number[]} counts */
const risk = ([no, yes]) => yes / (no + yes);
/** @param {number[]} counts */
const odds = ([no, yes]) => yes / no;
/** Empty cells give 0, or a sign in place of a number. @param {number | string} ratio */
const isOrdinary = (ratio) => typeof ratio === "number" && ratio > 0;

/** @param {Values} values */
export function follow(values) {
  const { tables, sides, classes, interaction, degrees } = values;
  const notch = Math.round(values.swap * (tables.length - 1));
  /** @type {Table[]} */
  const groups = tables[notch];
  const whole = SIDES.map((side) => SIDES.map((k) => sum(groups.map((group) => group[side][k]))));
  const shares = groups.map((group) => SIDES.map((side) => sum(group[side]) / sum(whole[side])));
  const ratios = values.ratios[notch];
  const isAlike = shares.every(([one, other]) => Math.abs(one - other) < 1e-9);
  const reading = [
    notch && "imagined",
    interaction ? "own" : "both",
    interaction && !notch && degrees && "test",
    !interaction && isAlike && "alike",
    !ratios.every(isOrdinary) && "empty",
  ];
  const hasSum = isOrdinary(ratios[0]);
  const [bottom, top] = hasSum ? whole.map(odds) : [1, 1];
  const odds_format = formatThatAddsUp([top, bottom], (one, other) => one / other, 2, 3, "~g");
  return {
    swap: notch / (tables.length - 1),
    crude_ratio: ratios[0],
    adjusted_ratio: ratios[1],
    first: sides[1],
    second: sides[0],
    positive: classes[1],
    top,
    bottom,
    odds_format,
    formula: [{ say: hasSum ? "formula.crude" : "formula.empty" }, { say: "formula.adjusted" }],
    reading: reading.filter(Boolean).map((name) => ({ say: `reading.${name}` })),
    panels: {
      groups: bars(values, groups, whole, shares),
      table: { cells: cells(values, whole) },
      ratios: forest(values, ratios, notch === 0),
    },
  };
}

/**
 * A bar is as wide as the share of its side that is in its group, so splitting keeps each side's area.
 * @param {Values} values @param {Table[]} groups @param {Table} whole @param {number[][]} shares
 */
function bars({ split, tables, groups: names, sides, colours_of_sides: colours }, groups, whole, shares) {
  const count = groups.length;
  /** @type {Table[]} */
  const real = tables[0];
  const widest = Math.max(
    ...real.flatMap((group) => SIDES.map((k) => sum(group[k]) / sum(whole[k]))),
    ...shares.flat(),
  );
  const unit = 0.47 / widest;
  /** @param {number} together @param {number} apart */
  const between = (together, apart) => together + split * split * (3 - 2 * split) * (apart - together);
  const marks = SIDES.flatMap((side) => {
    const [way, colour] = [side ? -1 : 1, colours[side]];
    const parts = groups.flatMap((group, g) => {
      if (!shares[g][side]) return [];
      const nearer = shares.filter((_, other) => way * other < way * g).map((share) => share[side]);
      const x = between(count / 2 + way * unit * sum(nearer), g + 0.5);
      const y = between(risk(whole[side]), risk(group[side]));
      // The thinnest bar must still be seen.
      const bar = box(
        [x, x + way * Math.max(unit * shares[g][side], split * count * 0.009), 0, y],
        colour,
        0.85,
      );
      const style = { dy: -0.6, colour, share: y, room: 0.45 / count };
      return split === 1 ? [bar, label(x + 0.24 * way, y, { say: "percent" }, style)] : [bar];
    });
    const name = label((count + way * unit) / 2, 0, sides[side], { dy: 0.9, room: unit / count / 1.1 });
    return split ? parts : [...parts, name];
  });
  const beneath = groups.map((_, g) =>
    label(g + 0.5, 0, split > 0.7 ? names[g] : "", { dy: 0.9, room: 0.88 / count }),
  );
  const overall = SIDES.flatMap((side) => {
    const [share, colour] = [risk(whole[side]), colours[side]];
    const isUpper = share > risk(whole[1 - side]) || (share === risk(whole[1 - side]) && side);
    const style = { align: "right", dy: isUpper ? -0.7 : 0.8, bold: true, colour, share };
    return [
      ...line(colour, [0, 1.1 * count], [share, share], { colour, dashed: true, width: 2 }),
      label(1.1 * count, share, { say: "percent" }, style),
    ];
  });
  return { shares: [...marks, ...beneath], overall };
}

/** @param {Values} values @param {Table} whole */
function cells({ sides, classes, colours_of_sides: colours }, whole) {
  const xs = [0.34, 0.56, 0.76, 0.92];
  const headings = [classes[1], classes[0], { say: "risk" }, { say: "odds" }];
  const rows = SIDES.flatMap((side) => {
    const [counts, y] = [whole[side], side + 0.5];
    // Imagined counts are not whole.
    const format = formatThatAddsUp(counts, (...both) => [risk(both), both[0] && odds(both)], 2, 0);
    const numbers = [counts[1], counts[0], risk(counts), counts[0] ? odds(counts) : "∞"];
    return [
      label(0, y, sides[side], { align: "left", bold: true, colour: colours[side], room: 0.22 }),
      ...xs
        .slice(0, 2)
        .map((x, i) => box([x - 0.11, x + 0.11, y - 0.5, y + 0.5], colours[side], i ? 0.1 : 0.3)),
      ...numbers.map((number, i) =>
        inscription(
          xs[i],
          y,
          { say: "cell" },
          { number, format: i < 2 ? format : ".2f", bold: i < 2, room: 0.2 },
        ),
      ),
    ];
  });
  const room = [0.21, 0.21, 0.16, 0.16];
  return [
    ...headings.map((text, i) => label(xs[i], 2.45, text, { colour: "muted", room: room[i] })),
    ...rows,
  ];
}

/** @param {Values} values @param {(number | string)[]} ratios @param {boolean} isReal Only real counts have intervals. */
function forest({ ratios: everySwap, intervals, groups }, ratios, isReal) {
  /** @type {number[]} */
  const ends = [...everySwap.flat().filter(isOrdinary), ...intervals.flat()];
  const reach = [2.5, 5, 10, 100].find((most) => ends.every((end) => end <= most && end >= 1 / most)) ?? 1000;
  /** @param {number} ratio */
  const place = (ratio) => 0.55 + 0.28 * clamp(Math.log(ratio) / Math.log(reach), -1, 1);
  const names = [{ say: "crude" }, { say: "adjusted" }, ...groups];
  const [crude, ...adjusted] = ratios.map((ratio, i) => {
    const [y, colour, bold] = [-i - 0.5, ["rival", "ink"][i] ?? "muted", i < 2];
    return [
      label(0, y, names[i], { align: "left", bold, colour, room: 0.25 }),
      label(
        1,
        y,
        { say: "cell" },
        { align: "right", bold, colour, number: ratio, format: ".2f", room: 0.15 },
      ),
      ...line(`${i}`, isReal ? intervals[i].map(place) : [], [y, y], { colour }),
      ...(isOrdinary(ratio) ? [dot(place(Number(ratio)), y, colour, bold ? 0.8 : 0.65)] : []),
    ];
  });
  const floor = -ratios.length;
  const scale = [
    ...line("none", [place(1), place(1)], [0, floor], { colour: "muted", width: 1, dashed: true }),
    ...line("axis", [place(1 / reach), place(reach)], [floor, floor], { colour: "muted", width: 1 }),
    ...[1 / reach, 1, reach].map((tick) =>
      label(place(tick), floor, `${tick}`, { dy: 0.9, colour: "muted" }),
    ),
  ];
  return { scale, crude, adjusted: adjusted.flat() };
}
