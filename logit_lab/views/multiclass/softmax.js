// The same scores through separate sigmoids, and through softmax.
import { formatThatAddsUp, placesOf, softmaxFraction, summandFormat } from "../../stage/web/arithmetic.js";
import { clamp, range, sum } from "../../web/dom.js";
import { sigmoid, softmax } from "../../stage/web/model.js";

const NAMES = ["C₁", "C₂", "C₃", "C₄", "C₅"];

export const drags = Object.fromEntries(
  NAMES.map((_, i) => [
    `z${i + 1}`,
    ({ shift, limit }, x, y) => ({ [`z${i + 1}`]: Math.round(10 * clamp(y - shift, -limit, limit)) / 10 }),
  ]),
);

export function follow(values) {
  const { k, truth, shift } = values;
  const z = range(k).map((i) => values[`z${i + 1}`] + shift);
  const [separate, e, f] = [z.map(sigmoid), z.map(Math.exp), softmax(z)];
  const bars = (heights, format) => ({
    bars: heights.map((y, x) => ({ x, y, format, name: NAMES[x], colour: `c${x}`, text: { say: "bar.height" } })),
  });
  const sumDecimals = Math.max(0, 2 - Math.floor(Math.log10(sum(e))));
  const powerFormat = formatThatAddsUp(e, (...terms) => sum(terms), sumDecimals, 3, "~g");
  return {
    ...Object.fromEntries(z.map((score, i) => [`shifted${i + 1}`, score])),
    sigmoid_sum: sum(separate),
    power_sum: sum(e),
    softmax_sum: sum(f),
    true_name: NAMES[truth],
    leader: NAMES.filter((_, i) => z[i] === Math.max(...z)).join(" = "),
    power_sum_format: `.${sumDecimals}f`,
    f: f[truth],
    ...working(z, f[truth], truth),
    formula: [{ say: k === 2 ? "formula.two" : "formula.many" }, { say: "formula.loss" }],
    reading: { say: k === 2 ? "reading.two" : shift ? "reading.shifted" : "reading.sums" },
    panels: {
      scores: bars(z, ".1f"),
      sigmoids: bars(separate, summandFormat(separate)),
      powers: { ...bars(e, powerFormat), box: [-0.5, k - 0.5, 0, 1.2 * Math.max(...e)] },
      softmax: bars(f, summandFormat(f)),
      network: network(z, e, f),
    },
  };
}

/** The formulas, from the last step back: each needs enough digits of the one before. */
function working(z, f, truth) {
  const loss = -Math.log(f);
  const lossDecimals = Math.max(3, -Math.floor(Math.log10(loss)));
  const f_format = formatThatAddsUp([f], (p) => -Math.log(p), lossDecimals);
  const lead = z[truth] - z[truth ? 0 : 1];
  return {
    ...softmaxFraction(z, truth, placesOf(f_format), 1),
    f_format,
    loss,
    loss_format: `.${lossDecimals}f`,
    lead,
    lead_format: formatThatAddsUp([lead], sigmoid, placesOf(f_format), 1),
  };
}

function network(z, e, f) {
  const heights = z.map((_, i) => 1 - (i + 0.5) / z.length);
  const inputs = [
    ["x₁", 0.72],
    ["x₂", 0.28],
  ];
  const columns = [
    [3, z, "node.z"],
    [5.1, e, "node.e"],
    [8.3, f, "node.f"],
  ];
  return {
    rules: heights.flatMap((y, i) => [
      ...inputs.map(([, y2]) => ({ x: 3, y, x2: 0.7, y2, colour: `c${i}`, width: 1.2, opacity: 0.7 })),
      { x: 3, y, x2: 8.3, y2: y, colour: `c${i}`, width: 1 + 4 * f[i] },
    ]),
    boxes: [{ x: 6.7, x2: 7.7, y: 0.02, y2: 0.98, colour: "faint" }],
    dots: [
      ...inputs.map(([, y]) => ({ x: 0.7, y, colour: "faint", size: 2 })),
      ...columns.flatMap(([x]) => heights.map((y, i) => ({ x, y, colour: `c${i}`, size: 0.9 }))),
    ],
    labels: [
      ...inputs.map(([text, y]) => ({ x: 0.7, y, text })),
      { x: 7.2, y: 0.5, text: "÷ Σ", bold: true },
      ...columns.flatMap(([x, numbers, say]) =>
        heights.map((y, i) => ({
          x,
          y,
          dx: 0.6,
          dy: x > 8 ? 0 : -0.7,
          align: "left",
          number: numbers[i],
          text: { say },
        })),
      ),
    ],
  };
}
