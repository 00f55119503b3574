// One step of the path that Python trained: every point's pull, and the update that their mean makes.
import { inRealUnits, withTheta } from "../../stage/web/model.js";
import { gradient, scored } from "../descent.js";

// A pull is drawn at this share of its true length, to keep the arrows apart.
const ARROW = 0.45;

export function follow({ points, model, path, bias, optimum, lr, l2, ...values }) {
  const step = Math.min(values.step, path.length - 1);
  const w = path[step];
  const rows = scored(points, model, [bias, ...w]);
  const pull = gradient(rows, ({ f, label }) => label - f).map((mean, j) => mean - l2 * w[j]);
  const next = w.map((weight, j) => weight + lr * pull[j]);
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
  return {
    step,
    model: withTheta(model, [bias, ...w]),
    w1: w[0],
    w2: w[1],
    pull1: pull[0],
    pull2: pull[1],
    next1: next[0],
    next2: next[1],
    panels: { plane: { arrows }, bowl },
  };
}
