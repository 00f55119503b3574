// The line follows its two handles, and the probe is traced through the neuron and onto the sigmoid.
import { formatThatAddsUp, placesOf } from "../../stage/web/arithmetic.js";
import { clamp, range } from "../../web/dom.js";
import { inRealUnits, sigmoid, standardised, withTheta } from "../../stage/web/model.js";
import { probabilityDecimals } from "../../web/words.js";
import { mean, meanLoss, scored } from "../descent.js";
import { dot, inscription, isAlone, isHidden, label } from "../drawing.js";
import { neuron } from "./neuron.js";

// The arrow's length, in standard deviations, for each unit of w.
const ARROW = 0.35;

/** The point of the line that is nearest to where it was last held. The line turns about it. */
function anchor({ w1, w2, b, pivot_x, pivot_y }) {
  const off = (w1 * pivot_x + w2 * pivot_y + b) / (w1 ** 2 + w2 ** 2 || Infinity);
  return [pivot_x - off * w1, pivot_y - off * w2];
}

function through([u, v], w, limit) {
  const [w1, w2, b] = [...w, -w[0] * u - w[1] * v];
  const shrink = Math.min(1, limit / Math.max(...[w1, w2, b].map(Math.abs)));
  return { w1: shrink * w1, w2: shrink * w2, b: shrink * b, pivot_x: u, pivot_y: v };
}

export const drags = {
  shift: ({ model, w1, w2, limit }, x, y) => through(standardised(model, x, y), [w1, w2], limit),
  turn(values, x, y) {
    const from = anchor(values);
    const w = standardised(values.model, x, y).map((to, j) => (to - from[j]) / ARROW);
    return through(from, w, values.limit);
  },
};

export const lines = { shift: ({ model }) => model };

/** A probe at 0.999999 is meant to be at 1, and could make a sum print all those digits. */
function tidied(x) {
  const round = Math.round(100 * x) / 100;
  return Math.abs(x - round) < 1e-5 ? round : x;
}

export function follow(values) {
  const { w1, w2, b, probe_x, probe_y, classNames } = values;
  const model = withTheta(values.model, [b, w1, w2]);
  const rows = scored(values.points, model, [b, w1, w2]);
  const [u, v] = anchor(values);
  const [anchor_x, anchor_y] = inRealUnits(model, u, v);
  const [tip_x, tip_y] = inRealUnits(model, u + ARROW * w1, v + ARROW * w2);
  const [x1, x2] = standardised(model, probe_x, probe_y).map(tidied);
  const z = b + w1 * x1 + w2 * x2;
  const probe = { x1, x2, z, f: sigmoid(z), verdict: classNames[Number(z >= 0)] };
  const z_format = formatThatAddsUp([z], sigmoid, probabilityDecimals(probe.f, 2), 2);
  const score = (w1, x1, w2, x2, b) => b + w1 * x1 + w2 * x2;
  const term_format = formatThatAddsUp([w1, x1, w2, x2, b], score, placesOf(z_format));
  const named = { dy: -1.4, colour: "accent", bold: true };
  const plane = {
    arrows: [
      { mark: "arrows", x: tip_x, y: tip_y, x2: anchor_x, y2: anchor_y, colour: "accent", width: 3 },
      label(tip_x, tip_y, "w", named),
    ],
    labels: [dot(probe_x, probe_y, "accent", 1), label(probe_x, probe_y, { say: "handle.probe" }, named)],
  };
  const newcomer = [
    dot(probe_x, probe_y, "faint", 1.6),
    inscription(probe_x, probe_y, "?", { colour: "accent" }),
  ];
  return {
    ...probe,
    z_format,
    term_format,
    model,
    anchor_x,
    anchor_y,
    tip_x,
    tip_y,
    loss: meanLoss(rows),
    reading: { say: !w1 && !w2 ? "reading.flat" : values.separable ? "reading.separable" : "reading.loss" },
    formula: [{ say: "score" }, ...(isHidden(values, "squeeze") ? [] : [{ say: "squash" }])],
    // With no line in sight there is nothing to say of it.
    ...(isAlone(values, "neuron") && { reading: [] }),
    ...(isAlone(values, "examples") && { formula: [], reading: [] }),
    panels: {
      plane,
      neuron: neuron(values, probe),
      curve: curve(rows, probe, values.least_squares),
      examples: { newcomer },
    },
  };
}

function curve(rows, { z, f }, leastSquares) {
  // The axis grows in jumps, so that the sigmoid holds still while the points slide along it.
  const needed = Math.max(6, ...rows.map((row) => 1.05 * Math.abs(row.z)));
  const reach = 6 * 2 ** Math.ceil(Math.log2(needed / 6));
  const zs = range(81).map((i) => reach * (i / 40 - 1));
  const [meanZ, meanY] = [mean(rows.map((row) => row.z)), mean(rows.map((row) => row.label))];
  const spread = mean(rows.map((row) => (row.z - meanZ) ** 2));
  const slope = spread > 1e-12 ? mean(rows.map((row) => (row.z - meanZ) * row.label)) / spread : 0;
  const straight = [-reach, reach].map((x) => ({
    x,
    y: meanY + slope * (x - meanZ),
    series: 1,
    colour: "rival",
    dashed: true,
    width: 1.8,
  }));
  const x = clamp(z, -reach, reach);
  return {
    box: [-reach, reach, -0.3, 1.3],
    boxes: [
      [1, 1.3],
      [-0.3, 0],
    ].map(([y, y2]) => ({ x: -reach, x2: reach, y, y2, colour: "faint", opacity: 0.45 })),
    lines: [...zs.map((at) => ({ x: at, y: sigmoid(at), series: 0 })), ...(leastSquares ? straight : [])],
    points: rows.map((row) => ({ x: row.z, y: row.label, label: row.label })),
    rules: [
      [x, -0.3],
      [-reach, f],
    ].map(([x2, y2]) => ({ x, y: f, x2, y2, colour: "accent", width: 1.2 })),
    dots: [{ x, y: f, colour: "accent", size: 0.9 }],
  };
}
