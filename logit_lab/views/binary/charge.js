// @ts-check
// What −ln p charges: the curve, a marker to drag along it, and each example at its own p.
import { formatThatAddsUp } from "../../stage/web/arithmetic.js";
import { clamp, range } from "../../web/dom.js";
import { dot, isAlone, isHidden, label, line } from "../drawing.js";

// The least height of the axis, which has room for the marker at p = 0.01.
const TOP = 5;

/** @param {unknown} _values @param {number} x */
export const dragMarker = (_values, x) => ({ p: clamp(Math.round(100 * x), 1, 100) / 100 });

/** @param {number} p */
const costOf = (p) => Math.abs(Math.log(p));

/**
 * @param {Record<string, any>} values
 * @param {{ label: number }[]} points
 * @param {number[]} terms Each point's −ln p.
 */
export function charge(values, points, terms) {
  const { p, dragged } = values;
  const p_cost = costOf(p);
  // The axis grows in jumps, so that the curve holds still while the points slide along it.
  const needed = isHidden(values, "charges") ? TOP : Math.max(TOP, 1.04 * Math.max(...terms));
  const top = TOP * 1.5 ** Math.ceil(Math.log(needed / TOP) / Math.log(1.5));
  const heights = [...range(101).map((i) => TOP * (i / 100) ** 2), ...range(8).map((i) => TOP + i + 1), top];
  const charges = points.map((point, i) => ({ x: Math.exp(-terms[i]), y: terms[i], label: point.label }));
  const circled = isAlone(values, "charge") ? [] : [{ ...charges[dragged], mark: "rings", colour: "accent" }];
  const beside = p < 0.5 ? { align: "left", dx: 0.9, dy: -1 } : { dy: -2 };
  return {
    p_cost,
    p_format: formatThatAddsUp([p], costOf, 2),
    panel: {
      box: [0, 1, 0, top],
      cost: heights.filter((y) => y <= top).map((y) => ({ x: Math.exp(-y), y, width: 3 })),
      charges: [...charges.map((row) => ({ ...row, mark: "points" })), ...circled],
      marker: [
        ...line("guide", [0, p, p], [p_cost, p_cost, 0], { colour: "accent", dashed: true, width: 1.3 }),
        dot(p, p_cost, "accent", 1.1),
        label(p, p_cost, { say: "costs" }, { ...beside, colour: "accent", bold: true }),
      ],
    },
  };
}
