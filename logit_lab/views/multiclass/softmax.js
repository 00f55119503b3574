// The same scores through separate sigmoids, and through softmax.
import { formatThatAddsUp, placesOf, softmaxFraction, summandFormat } from "../../stage/web/arithmetic.js";
import { clamp, range, sum } from "../../web/dom.js";
import { sigmoid, softmax } from "../../stage/web/model.js";
import { isAlone } from "../drawing.js";
import { layers } from "./layer.js";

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
    ...(isAlone(values, "neurons") && { formula: [], reading: [] }),
    panels: {
      scores: bars(z, ".1f"),
      sigmoids: bars(separate, summandFormat(separate)),
      powers: { ...bars(e, powerFormat), box: [-0.5, k - 0.5, 0, 1.2 * Math.max(...e)] },
      softmax: bars(f, summandFormat(f)),
      ...layers(z, separate, f),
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
