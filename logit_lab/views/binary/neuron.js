// @ts-check
// One example on its way through the neuron: multiply, add, squeeze, decide. The box is 27 by 14 letters.
import { sigmoid } from "../../stage/web/model.js";
import { clamp, range } from "../../web/dom.js";
import { box, dot, inscription, label, line, wireStyle } from "../drawing.js";

const [ACROSS, MIDDLE, ABOVE, BELOW] = [27, 6.3, 9.3, 3.3];
const [INPUT, BEND, SUM, SQUEEZE, DECIDE] = [1.8, 8.6, 12.2, 17.6, 24.2];
// Half the width and height of the two boxes, and the largest score in the sigmoid's.
const [WIDE, TALL, REACH] = [2.6, 2, 6];
const PLAIN = { colour: "muted", width: 1.5 };

/**
 * @param {{ w1: number, w2: number, b: number, column_names: string[] }} values
 * @param {{ x1: number, x2: number, z: number, f: number }} probe
 */
export function neuron({ w1, w2, b, column_names: columns }, { x1, x2, z, f }) {
  const lit = `c${Number(z >= 0)}`;
  const named = ["x₁", "x₂"].map((symbol, j) =>
    columns[j] === symbol ? symbol : `${symbol}: ${columns[j]}`,
  );
  const inputs = [
    ...source(11, named[0], x1, w1),
    ...source(MIDDLE, named[1], x2, w2),
    ...source(1.6, { say: "node.bias" }, b, b),
    label(6.3, 11, { say: "weight.x1" }, { dy: -0.9, room: 5.6 / ACROSS }),
    label(6.3, MIDDLE, { say: "weight.x2" }, { dy: -0.9, room: 5.6 / ACROSS }),
    dot(SUM, MIDDLE, "faint", 3),
    inscription(SUM, MIDDLE, "+"),
    ...captions(SUM + 0.4, "sum", "z", "ink"),
  ];
  const scores = range(41).map((i) => REACH * (i / 20 - 1));
  /** @param {number} score */
  const across = (score) => SQUEEZE + (0.85 * WIDE * clamp(score, -REACH, REACH)) / REACH;
  /** @param {number} score */
  const up = (score) => MIDDLE + 1.5 * TALL * (sigmoid(score) - 0.5);
  const squeeze = [
    ...line("in", [SUM, SQUEEZE - WIDE], [MIDDLE, MIDDLE], PLAIN),
    boxAt(SQUEEZE, "faint", 0.6),
    ...line("sigmoid", scores.map(across), scores.map(up), { width: 1.8 }),
    dot(across(z), up(z), "accent", 0.75),
    ...captions(SQUEEZE, "squeeze", "f", "ink"),
  ];
  const decide = [
    ...line("in", [SQUEEZE + WIDE, DECIDE - WIDE], [MIDDLE, MIDDLE], PLAIN),
    boxAt(DECIDE, lit, 0.2),
    inscription(DECIDE, MIDDLE, "f ≥ 0.5?", { dy: -0.7, bold: false }),
    inscription(DECIDE, MIDDLE, { say: z >= 0 ? "node.yes" : "node.no" }, { dy: 0.7 }),
    ...captions(DECIDE, "decide", "verdict", lit),
  ];
  // Just short of a half, f must not be printed as 0.50 beside a "no".
  const places = [2, 3, 4, 5].find((digits) => z >= 0 || Number(f.toFixed(digits)) < 0.5) ?? 12;
  return { inputs, squeeze, decide, f_format: `.${places}p` };
}

/** @param {number} y @param {string | { say: string }} name @param {number} number @param {number} weight */
function source(y, name, number, weight) {
  return [
    ...line(`wire ${y}`, [INPUT, BEND, SUM], [y, y, MIDDLE], wireStyle(weight)),
    dot(INPUT, y, "faint", 3.2),
    inscription(INPUT, y, { say: "node.input" }, { number, room: 3.1 / ACROSS }),
    label(INPUT, y, name, { dx: -1.6, dy: -2.25, align: "left", room: 0.42 }),
  ];
}

/** @param {number} x @param {string} colour @param {number} opacity */
const boxAt = (x, colour, opacity) =>
  box([x - WIDE, x + WIDE, MIDDLE - TALL, MIDDLE + TALL], colour, opacity);

/** @param {number} x @param {string} action @param {string} result @param {string} colour */
function captions(x, action, result, colour) {
  return [
    label(x, ABOVE, { say: `node.${action}` }, { colour: "muted", room: 0.21 }),
    label(x, BELOW, { say: `node.${result}` }, { colour, bold: true, room: 0.21 }),
  ];
}
