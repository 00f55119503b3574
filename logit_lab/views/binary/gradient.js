// One step of the path that Python trained: every point's pull, and the update that their mean makes.
import { formatThatAddsUp } from "../../stage/web/arithmetic.js";
import { indexOfLeast } from "../../web/dom.js";
import { inRealUnits, withTheta } from "../../stage/web/model.js";
import { gradient, scored } from "../descent.js";
import { isAlone } from "../drawing.js";
import { dragBall, hill } from "./hill.js";

// A pull is drawn at this share of its true length, to keep the arrows apart.
const ARROW = 0.45;
// A path that diverges passes this, and its update is then printed with a power of ten taken out.
const HUGE = 1e6;

export const drags = { ball: dragBall };

export function follow(values) {
  const { points, model, step, rates, paths, bias, optimum, l2 } = values;
  const stop = indexOfLeast(rates.map((rate) => Math.abs(rate - values.lr)));
  const [lr, path] = [rates[stop], paths[stop]];
  const w = path[step];
  const rows = scored(points, model, [bias, ...w]);
  const pull = gradient(rows, ({ f, label }) => label - f).map((mean, j) => mean - l2 * w[j]);
  const next = w.map((weight, j) => weight + lr * pull[j]);
  const update = (w1, w2, pull1, pull2) => [w1 + lr * pull1, w2 + lr * pull2];
  const largest = Math.max(...[...w, ...next].map(Math.abs));
  const power = largest < HUGE ? 0 : Math.floor(Math.log10(largest));
  const [w1, w2, pull1, pull2, next1, next2] = [...w, ...pull, ...next].map((part) => part / 10 ** power);
  const arrows = rows.map(({ x, y, u, f, label }) => {
    const [toX, toY] = inRealUnits(model, ...u.map((part) => part + ARROW * (label - f) * part));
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
  };
  const slice = hill(values, lr);
  return {
    lr,
    reading: values.readings[stop],
    oscillates: values.oscillating[stop],
    covered: values.shares_covered[stop],
    digits: formatThatAddsUp([w1, w2, pull1, pull2], update, 2),
    formula: { say: power ? "update_huge" : "update" },
    model: withTheta(model, [bias, ...w]),
    power,
    w1,
    w2,
    pull1,
    pull2,
    next1,
    next2,
    mean1: pull[0],
    mean2: pull[1],
    ...slice.numbers,
    ...(isAlone(values, "hill") && slice.alone),
    panels: { plane: { arrows }, bowl, hill: slice.panel },
  };
}
