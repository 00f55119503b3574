// Each point's probability of its own label under two lines: multiplied, and added up as logarithms.
import { range, sum } from "../../stage/web/dom.js";
import { crossEntropy, predict, scores } from "../../stage/web/model.js";

const SMALLEST_FULL_FLOAT = 2 ** -1022;
const LOWEST_SHOWN = -800;
const MOST_LABELLED = 20;

export function follow(values) {
  const { dragged, point_x, point_y, factors } = values;
  const points = values.points.map((point, i) =>
    i === dragged ? { ...point, x: point_x, y: point_y } : point,
  );
  const [a, b] = [values.model_a, values.model_b].map((model) => judge(model, points, factors));
  const [better, worse] = a.J <= b.J ? [a, b] : [b, a];
  const underflows = Math.min(a.L, b.L) < SMALLEST_FULL_FLOAT;
  return {
    points,
    ...Object.fromEntries(
      ["L", "J", "right"].flatMap((name) => [
        [`${name}_a`, a[name]],
        [`${name}_b`, b[name]],
      ]),
    ),
    n: points.length,
    better: better === a ? "A" : "B",
    worse: better === a ? "B" : "A",
    share: Math.max(...worse.terms) / sum(worse.terms) || 0,
    reading: {
      say: underflows ? "reading.underflow" : a.right === b.right ? "reading.equal" : "reading.unequal",
    },
    panels: {
      a: chances(points, a, dragged),
      b: chances(points, b, dragged),
      stack: stack(points, [a, b], dragged),
      product: product(values, [a, b]),
    },
  };
}

function judge(model, points, factors) {
  const terms = points.map(({ x, y, label }) => crossEntropy(scores(model, x, y)[0], label));
  const chances = terms.map((term) => Math.exp(-term));
  // Multiplied one at a time, as a program would, so that the underflow is the real thing.
  let L = 1;
  for (let i = 0; i < factors && L; i++) L *= chances[i % points.length];
  const right = points.filter(({ x, y, label }) => predict(model, x, y) === label).length;
  return { terms, chances, L, J: sum(terms) / points.length, right };
}

function chances(points, line, dragged) {
  const labels = points.map(({ x, y }, i) => {
    const p = line.chances[i];
    return {
      x,
      y,
      p,
      dy: i === dragged ? -1.5 : -1,
      bold: p < 0.5,
      text: { say: p < 0.005 ? "chance.tiny" : "chance.usual" },
    };
  });
  return { labels: labels.filter(({ bold }) => bold || points.length <= MOST_LABELLED) };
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
