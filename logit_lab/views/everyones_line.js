// @ts-check
// The lines that the class has drawn, or else the one in hand, and their losses.

import { crossEntropy, sigmoid } from "../stage/web/model.js";
import { sum } from "../web/dom.js";

/** @typedef {{ x: number, y: number, label: number }} Point */

const NEWTON_STEPS = 12;
const LEAST_CROWD = 10;

/** How far each point is on its own side, up to a factor. @param {number[]} line Two points on it. @param {Point[]} points */
function marginsOf([x1, y1, x2, y2], points) {
  return points.map(({ x, y, label }) => (2 * label - 1) * ((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)));
}

/** A drawn line does not say which class is on which side, so it gets the better way. @param {number[]} margins */
function rightOf(margins) {
  return Math.max(margins.filter((m) => m > 0).length, margins.filter((m) => m < 0).length);
}

/** Nor does it say how sure it is, so it gets the best z = s × distance. @param {number[]} margins */
function lossOf(margins) {
  let s = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [slope, curvature] = [0, 0];
    for (const margin of margins) {
      const miss = sigmoid(-s * margin);
      slope -= miss * margin;
      curvature += miss * (1 - miss) * margin ** 2;
    }
    if (curvature) s -= slope / curvature;
  }
  return sum(margins.map((margin) => crossEntropy(s * margin, 1))) / margins.length;
}

/** Rows that stay the same object are not drawn again. @type {WeakMap<object, ReturnType<typeof judge>>} */
const judged = new WeakMap();

/** @param {number[][]} lines @param {Record<string, any>} values */
function judge(lines, { points, plane_box: [left, right, bottom, top], last_step }) {
  const margins = lines.map((line) => marginsOf(line, points));
  const [losses, most_right] = [margins.map(lossOf), Math.max(...margins.map(rightOf))];
  const style = {
    colour: "accent",
    width: lines.length >= LEAST_CROWD ? 1.3 : 2.5,
    opacity: Math.min(1, 2 / Math.sqrt(lines.length)),
  };
  const drawn_lines = lines.map(([x1, y1, x2, y2]) => {
    const reach = 1.5 / (Math.hypot((x2 - x1) / (right - left), (y2 - y1) / (top - bottom)) || 1);
    const [dx, dy] = [reach * (x2 - x1), reach * (y2 - y1)];
    return { x: x1 - dx, y: y1 - dy, x2: x1 + dx, y2: y1 + dy, ...style };
  });
  const drawn_losses = losses.map((loss) => ({ x: 0, x2: last_step, y: loss, y2: loss, ...style }));
  const label = { text: { say: "key.drawn" }, colour: "accent", align: "right", dy: -0.8 };
  const drawn_label = [{ x: last_step, y: Math.max(...losses), ...label }];
  return { points, losses, most_right, drawn_lines, drawn_losses, drawn_label };
}

/** The line in hand waits to be dragged during the vote, but counts only if somebody moved it. @param {Record<string, any>} values */
function linesOf({ class_lines, from_x, from_y, to_x, to_y, untouched, phase }) {
  if (class_lines.length) return class_lines;
  const inHand = [from_x, from_y, to_x, to_y];
  return phase === "vote" || inHand.some((end, i) => end !== untouched[i]) ? [inHand] : [];
}

/** @param {Record<string, any>} values */
export function follow(values) {
  const lines = linesOf(values);
  if (!lines.length) {
    const reading = { say: values.phase === "reveal" ? "none.alone" : "none.drawn" };
    return { drawn_lines: [], drawn_losses: [], drawn_label: [], reading };
  }
  const known = judged.get(lines);
  const found = known && known.points === values.points ? known : judge(lines, values);
  judged.set(lines, found);
  const { losses, most_right, drawn_lines, drawn_losses, drawn_label } = found;
  // Judged as printed, so that no loss is said to have passed its equal.
  const [own, printed] = [Number(values.loss.toFixed(3)), losses.map((loss) => Number(loss.toFixed(3)))];
  const passed = printed.filter((loss) => loss > own).length;
  const whose = lines.length > 1 ? "class" : "one";
  const race = passed === lines.length ? "ahead" : Math.min(...printed) === own ? "level" : "behind";
  const reading = { say: values.phase === "reveal" ? `${whose}.${race}` : `${whose}.drawn` };
  const drawn =
    lines.length < LEAST_CROWD
      ? { drawn_lines, drawn_losses }
      : { panels: { plane: { stillLines: drawn_lines }, race: { stillLines: drawn_losses } } };
  const best = Math.min(...losses);
  return { ...drawn, drawn_label, count: lines.length, best, most_right, passed, reading };
}
