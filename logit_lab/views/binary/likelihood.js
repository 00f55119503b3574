// Each point's probability of its own label under two lines: multiplied, and added up as logarithms.
import { range, sum } from "../../web/dom.js";
import { crossEntropy, scores } from "../../stage/web/model.js";
import { formatted } from "../../web/words.js";
import { isAlone } from "../drawing.js";
import { dragsOf, movedLine, pointAlong } from "../moved_line.js";
import { charge, dragMarker } from "./charge.js";

const LOWEST_SHOWN = -800;
const MOST_LABELLED = 20;
const LOSS_DECIMALS = [2, 3, 4];

export const drags = { ...dragsOf("a"), ...dragsOf("b"), p: dragMarker };
export const lines = { shift_a: ({ model_a }) => model_a, shift_b: ({ model_b }) => model_b };

export function follow(values) {
  const { dragged, point_x, point_y } = values;
  const points = values.points.map((point, i) =>
    i === dragged ? { ...point, x: point_x, y: point_y } : point,
  );
  const [a, b] = ["a", "b"].map((name) => judge(name, values, points));
  const [better, worse] = a.J <= b.J ? [a, b] : [b, a];
  // A winner is named only if the printed losses show it.
  const differAt = (places) => a.J.toFixed(places) !== b.J.toFixed(places);
  const decimals = LOSS_DECIMALS.find((places) => differAt(places) && Number(better.J.toFixed(places))) ?? 4;
  const verdict = !differAt(decimals) ? "tie" : a.right === b.right ? "equal" : "unequal";
  const underflow = verdict === "tie" ? "underflow_tie" : "underflow";
  const { panel: charged, ...marker } = charge(values, points, b.terms);
  return {
    ...marker,
    points,
    ...a.shown,
    ...b.shown,
    n: points.length,
    loss_format: `.${decimals}f`,
    better: better === a ? "A" : "B",
    worse: better === a ? "B" : "A",
    share: Math.max(...worse.terms) / sum(worse.terms) || 0,
    reading: { say: `reading.${worse.L ? verdict : underflow}` },
    ...(isAlone(values, "charge") && { formula: { say: "formula.charge" }, reading: [], timeless: true }),
    panels: {
      charge: charged,
      a: chances(points, a, dragged),
      b: chances(points, b, dragged),
      stack: stack(points, [a, b], dragged),
      product: product(values, [a, b]),
    },
  };
}

function judge(name, values, points) {
  const model = movedLine(values[`model_${name}`], values[`turn_${name}`], values[`shift_${name}`]);
  const z = points.map(({ x, y }) => scores(model, x, y)[0]);
  const terms = points.map(({ label }, i) => crossEntropy(z[i], label));
  const J = sum(terms) / points.length;
  // Multiplied one at a time, a product can stick at the smallest float and never reach 0.
  const L = Math.exp(-values.factors * J);
  const right = points.filter(({ label }, i) => Number(z[i] >= 0) === label).length;
  const shown = { [`product_${name}`]: productText(L, values.factors * J) };
  for (const [key, value] of Object.entries({ model, L, J, right })) shown[`${key}_${name}`] = value;
  for (const [handle, share] of Object.entries({ shift: 0.5, turn: 0.92 }))
    [shown[`${handle}_${name}_x`], shown[`${handle}_${name}_y`]] = pointAlong(model, values.plot, share);
  const knob = { x: shown[`turn_${name}_x`], y: shown[`turn_${name}_y`] };
  return { terms, L, J, right, knob, shown };
}

function productText(L, totalLoss) {
  if (!L) return "→ 0";
  if (L >= 0.1) return formatted(L, "=.2p");
  if (L >= 1e-300) return formatted(L, "=.2~g");
  // The very smallest floats have lost their digits, which the logarithm still has.
  const [digits, power] = Math.exp(100 * Math.LN10 - totalLoss).toExponential(1).split("e");
  return `= ${digits}e−${100 - power}`;
}

/** The least likely points come first, and so keep their labels where there is no room for all. */
function chances(points, { terms, knob }, dragged) {
  const labels = points.map(({ x, y }, i) => {
    const p = Math.exp(-terms[i]);
    const text = formatted(p, p && p < 0.005 ? ".1~g" : ".2p");
    return { x, y, p, text, gap: i === dragged ? 0.95 : p < 0.5 ? 0.65 : 0.5, bold: p < 0.5 || i === dragged };
  });
  const wanted = labels.filter(({ bold }) => bold || points.length <= MOST_LABELLED);
  return { labels: wanted.sort((i, j) => j.gap - i.gap || i.p - j.p), labelsAvoid: [...points, knob] };
}

function stack(points, lines, dragged) {
  const boxes = lines.flatMap(({ terms }, row) => {
    let x = 0;
    const order = range(points.length).sort((i, j) => terms[j] - terms[i]);
    return order.map((i) => {
      const colour = i === dragged ? "accent" : `c${points[i].label}`;
      return { x, x2: (x += terms[i] / points.length), y: 1.12 - row, y2: 1.88 - row, colour };
    });
  });
  const labels = lines.map(({ J }, row) => ({
    x: J,
    y: 1.5 - row,
    dx: 0.4,
    align: "left",
    bold: true,
    text: "AB"[row],
  }));
  return { boxes, labels, box: [0, 1.12 * Math.max(1e-3, lines[0].J, lines[1].J), 0, 2] };
}

function product({ all_factors, factors }, lines) {
  const height = ({ J }, n) => (-n * J) / Math.LN10;
  const style = (row) => ({ series: row, colour: row ? "rival" : "ink", dashed: row === 1 });
  const floor = Math.log10(Number.MIN_VALUE);
  return {
    lines: lines.flatMap((line, row) =>
      all_factors.map((n) => ({ x: n, y: Math.max(4 * LOWEST_SHOWN, height(line, n)), ...style(row) })),
    ),
    dots: lines.map((line, row) => ({
      x: factors,
      y: Math.max(LOWEST_SHOWN, height(line, factors)),
      ...style(row),
    })),
    rules: [{ x: all_factors[0], x2: all_factors.at(-1), y: floor, y2: floor, colour: "muted", width: 1 }],
    labels: [
      {
        x: all_factors[0],
        y: floor,
        dx: 0.3,
        dy: 0.8,
        align: "left",
        colour: "muted",
        text: { say: "floor" },
      },
    ],
  };
}
