// One step of the path that Python trained: every point's pull, and the update that their mean makes.
import { formatThatAddsUp } from "../../stage/web/arithmetic.js";
import { indexOfLeast } from "../../web/dom.js";
import { inRealUnits, withTheta } from "../../stage/web/model.js";
import { gradient, scored } from "../descent.js";
import { dot, isAlone, label, line } from "../drawing.js";
import { dragBall, hill } from "./hill.js";

// A path that diverges passes this, and its update is then printed with a power of ten taken out.
const HUGE = 1e6;

export const drags = { ball: dragBall };

/** The gradient at its true length, and the two slopes that it is made of. */
function gradientArrow([x, y], [across, up]) {
  const [tipX, tipY] = [x + across, y + up];
  const outwards = { align: across < 0 ? "right" : "left", dx: 0.6 * Math.sign(across), bold: true };
  const inwards = { align: across < 0 ? "left" : "right", dx: -0.6 * Math.sign(across), bold: true };
  return [
    ...line("parts", [x, tipX, tipX], [y, y, tipY], { dashed: true, width: 2 }),
    { mark: "arrows", x: tipX, y: tipY, x2: x, y2: y, colour: "accent", width: 4 },
    dot(x, y, "accent", 1),
    label(x + across / 2, y, { say: "part1" }, { dy: Math.sign(up), bold: true }),
    label(tipX, y + up / 2, { say: "part2" }, outwards),
    label(x + across / 2, y + 0.7 * up, { say: "gradient" }, { ...inwards, colour: "accent" }),
  ];
}

export function follow(values) {
  const { points, model, step, rates, paths, bias, optimum, l2 } = values;
  const stop = indexOfLeast(rates.map((rate) => Math.abs(rate - values.lr)));
  const [lr, path] = [rates[stop], paths[stop]];
  const w = path[step];
  const rows = scored(points, model, [bias, ...w]);
  const pull = gradient(rows, ({ f, label }) => label - f).map((mean, j) => mean - l2 * w[j]);
  const slopes = pull.map((part) => -part);
  const next = w.map((weight, j) => weight - lr * slopes[j]);
  const update = (w1, w2, slope1, slope2) => [w1 - lr * slope1, w2 - lr * slope2];
  const largest = Math.max(...[...w, ...next].map(Math.abs));
  const power = largest < HUGE ? 0 : Math.floor(Math.log10(largest));
  const [w1, w2, slope1, slope2, next1, next2] = [...w, ...slopes, ...next].map((part) => part / 10 ** power);
  const arrows = rows.map(({ x, y, u, f, label }) => {
    const [toX, toY] = inRealUnits(model, ...u.map((part) => part + values.pull_scale * (label - f) * part));
    return { x: toX, y: toY, x2: x, y2: y, colour: `c${label}`, width: 1.6 };
  });
  const trail = path.map(([x, y]) => ({ x, y, size: 0.45, width: 1.5 }));
  const bowl = {
    lines: trail,
    dots: [
      ...trail,
      { x: optimum[0], y: optimum[1], colour: "rival" },
      { x: w[0], y: w[1], colour: "accent", size: 1 },
    ],
    arrows: [{ x: next[0], y: next[1], x2: w[0], y2: w[1], colour: "accent", width: 3.5 }],
    labels: [{ x: optimum[0], y: optimum[1], dy: -1.1, colour: "rival", text: { say: "minimum" } }],
    gradient: values.close_up ? gradientArrow(w, slopes) : [],
  };
  const slice = hill(values, lr);
  return {
    lr,
    reading: values.readings[stop],
    oscillates: values.oscillating[stop],
    in_sight: values.on_map[stop],
    covered: values.shares_covered[stop],
    digits: formatThatAddsUp([w1, w2, slope1, slope2], update, 2),
    formula: { say: power ? "update_huge" : "update" },
    model: withTheta(model, [bias, ...w]),
    power,
    w1,
    w2,
    slope1,
    slope2,
    next1,
    next2,
    mean1: pull[0],
    mean2: pull[1],
    ...slice.numbers,
    ...(isAlone(values, "hill") && slice.alone),
    panels: { plane: { arrows }, bowl, hill: slice.panel },
  };
}
