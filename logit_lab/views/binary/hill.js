// @ts-check
// The loss along w₁ alone, with a ball on it: its slope, and the steps that descent would take from there.
import { formatThatAddsUp } from "../../stage/web/arithmetic.js";
import { clamp, range } from "../../web/dom.js";
import { gradient, meanLoss, scored } from "../descent.js";
import { dot, isHidden, label, line } from "../drawing.js";

const STEPS_AHEAD = 5;
// Half the tangent's width, in units of w.
const TANGENT = 1.6;
// A smaller slope is 0.00 to two places.
const LEVEL = 0.005;

/** @param {unknown} _values @param {number} x */
export const dragBall = (_values, x) => ({ ball: Math.round(100 * x) / 100 });

/** @param {Record<string, any>} values @param {number} lr */
export function hill(values, lr) {
  const { points, model, bias, optimum, l2 } = values;
  const [left, right] = values.hill_ends;
  /** @param {number} w */
  const rowsAt = (w) => scored(points, model, [bias, w, optimum[1]]);
  /** @param {number} w */
  const lossAt = (w) => meanLoss(rowsAt(w)) + (l2 / 2) * (w ** 2 + optimum[1] ** 2);
  /** @param {number} w */
  const slopeAt = (w) => gradient(rowsAt(w), (/** @type {any} */ row) => row.f - row.label)[0] + l2 * w;

  const w = clamp(values.ball, left, right);
  const [loss, slope, lowest] = [lossAt(w), slopeAt(w), lossAt(optimum[0])];
  const path = [w];
  for (const i of range(STEPS_AHEAD)) path.push(path[i] - lr * slopeAt(path[i]));
  const next = path[1];
  const ws = range(61).map((i) => left + ((right - left) * i) / 60);
  const losses = ws.map(lossAt);
  const top = 1.1 * Math.max(...losses);

  const ends = [w - TANGENT, w + TANGENT];
  const tangent = ends.map((x) => loss + slope * (x - w));
  const sides = [
    { align: "right", dx: -0.7 },
    { align: "left", dx: 0.7 },
  ];
  const [uphill, downhill] = slope < 0 ? sides : sides.reverse();
  // The slope's label takes the place of this one.
  const isCrowded = !isHidden(values, "tangent") && Math.abs(w - optimum[0]) < 3;
  const tip = clamp(next, left, right);
  const ahead = path.slice(1).filter((x) => x >= left && x <= right);
  const panel = {
    box: [left, right, Math.min(0, lowest - 0.12 * top), top],
    hill: line("loss", ws, losses, { width: 3 }),
    lowest: [
      dot(optimum[0], lowest, "ink", 0.7),
      label(optimum[0], lowest, isCrowded ? "" : { say: "lowest" }, { dy: 1.1 }),
    ],
    tangent: [
      ...line("tangent", ends, tangent, { colour: "rival" }),
      label(w, loss, { say: "slope" }, { ...uphill, dy: 1.3, colour: "rival", bold: true }),
    ],
    stride: [
      ...line("drop", [next, next], [loss, lossAt(next)], { colour: "accent", dashed: true, width: 1.2 }),
      { mark: "arrows", x: tip, y: loss, x2: w, y2: loss, colour: "accent", width: 3 },
      ...ahead.map((x, i) => dot(x, lossAt(x), "accent", 1.1, { opacity: 0.55 - 0.08 * i })),
      label(w, loss, { say: "stride" }, { ...downhill, dy: -1.3, colour: "accent", bold: true }),
    ],
    ball: [dot(w, loss, "accent", 1.3)],
  };
  const numbers = {
    ball_x: w,
    ball_y: loss,
    slope,
    ball_next: next,
    ball_format: formatThatAddsUp([w, slope], (from, by) => from - lr * by, 2),
  };
  const way = Math.abs(slope) < LEVEL ? "level" : slope < 0 ? "right" : "left";
  const alone = { formula: { say: "one_step" }, reading: { say: `downhill.${way}` }, timeless: true };
  return { panel, numbers, alone };
}
