// @ts-check
// The label and the prediction as two distributions, and the cross-entropy between them.
import { formatThatAddsUp, summandFormat } from "../../stage/web/arithmetic.js";
import { indexOfLeast } from "../../web/dom.js";

/** @param {Record<string, any>} values */
export function follow({ k, f, q, frame, second, predictions, targets, ...values }) {
  const stop = indexOfLeast(targets.map((/** @type {number} */ y) => Math.abs(y - values.target)));
  /** @type {number[][]} */
  const [p, losses] = [values.label_shares[stop], values.losses[stop]];
  const [target, entropy, loss] = [targets[stop], values.entropies[stop], losses[frame]];
  const divergence = Math.max(0, loss - entropy);
  const terms = p.map((share, i) => -share * Math.log(q[i]));
  const isCertain = p.includes(1);
  /** @param {number[]} heights @param {number} first @param {string} format */
  const bars = (heights, first, format) =>
    heights.map((y, i) => ({
      x: first + i,
      y,
      format,
      name: values.class_names[i],
      colour: `c${[1, 0][i] ?? i}`,
      text: { say: "bar.height" },
    }));
  /** @param {number} rest @param {number} other */
  const worked = (rest, other) => -target * Math.log(f) - (k - 1) * rest * Math.log(other);
  /** @param {number[]} parts */
  const total = (...parts) => parts.reduce((a, b) => a + b);
  const soft = Math.abs(f - target) < 1e-9 ? "agree" : "soft";
  return {
    target,
    loss,
    entropy,
    divergence,
    others: k - 1,
    p_rest: p[1],
    q_rest: q[1],
    survivor: values.class_names[p.indexOf(1)] ?? "",
    digits: formatThatAddsUp([p[1], q[1]], worked, 3, 2, "~g"),
    // A small divergence must not read as none.
    part_digits: formatThatAddsUp(
      [entropy, divergence],
      total,
      3,
      soft === "soft" && divergence < 1e-3 ? 4 : 3,
    ),
    formula: [{ say: k === 2 ? "formula.two" : "formula.many" }, { say: "formula.parts" }],
    reading: { say: `reading.${isCertain ? "certain" : soft}` },
    panels: {
      pair: {
        label_bars: bars(p, 0, formatThatAddsUp(p, total, 2)),
        prediction_bars: bars(q, second, summandFormat(q)),
      },
      curve: {
        loss_curve: losses.map((y, i) => ({ x: predictions[i], y })),
        entropy_floor: [{ x: 0, x2: 1, y: entropy, y2: entropy, colour: "c2", dashed: true }],
        gap: [{ x: f, x2: f, y: entropy, y2: loss, colour: "rival", width: 4 }],
        least: [{ x: target, y: entropy, colour: "c2" }],
      },
      terms: { term_bars: bars(terms, 0, formatThatAddsUp(terms, total, 3)) },
    },
  };
}
