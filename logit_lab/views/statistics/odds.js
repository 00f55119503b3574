// @ts-check
// One step along x, on three scales of the same fit.
import { formatThatAddsUp, placesOf } from "../../stage/web/arithmetic.js";
import { sigmoid } from "../../stage/web/model.js";
import { clamp, indexOfLeast } from "../../web/dom.js";

/** @typedef {Record<string, any>} Values */

// e to a much larger power than this is more than a float can hold.
const LARGEST_POWER = 600;

/** With all of these digits, however large or small it is. @param {number} number @param {number} digits */
const written = (number, digits) =>
  String(Number(number.toPrecision(digits)))
    .replaceAll("-", "−")
    .replace("+", "");

/** @param {number} power */
const exponential = (power) =>
  Math.abs(power) < LARGEST_POWER ? Math.exp(power) : `exp(${written(power, 3)})`;

export const drags = {
  /** @param {Values} values @param {number} x */
  probe: ({ grain }, x) => ({ probe_x: grain * Math.round(x / grain) }),
};

/** @param {Values} values */
export function follow(values) {
  const { grid, b, w, strides, seen, plausible, centre, scale, has_band, reach, grain } = values;
  const stride = strides[indexOfLeast(strides.map((/** @type {number} */ s) => Math.abs(s - values.stride)))];
  const [first, last] = [Math.ceil(grid[0] / grain), Math.floor((grid.at(-1) - stride) / grain)];
  const x = clamp(values.probe_x, first * grain, last * grain);
  const places = [x, x + stride];
  const [z, nextZ] = places.map((place) => b + w * place);
  // An interval runs from the least to the most that the plausible lines give.
  /** @type {number[][]} */
  const lines = plausible;
  const scores = lines.map(([bias, weight]) => bias + (weight * (x - centre)) / scale);
  const slopes = lines.map(([, weight]) => weight / scale);
  const decade = 10 ** Math.floor((w * stride) / Math.LN10);
  const zDigits = placesOf(formatThatAddsUp([b, w], (bias, weight) => bias + weight * x, 2, 3, "~g"));
  const wDigits = placesOf(formatThatAddsUp([w], (weight) => Math.exp(weight * stride) / decade, 2, 3, "~g"));
  // A tiny weight needs more digits, or its odds ratio would read as 1.
  const unitDigits = clamp(2 - Math.floor(Math.log10(Math.abs(w))), 3, 12);
  /** @param {number} score */
  const odds = (score) => Math.exp(Math.min(score, LARGEST_POWER));
  const highest = Math.max(4, 1.5 * odds(Math.max(z, nextZ)));
  /** @param {number} place */
  const unseen = (place) => place < seen[0] - 1e-6 * stride || place > seen[1] + 1e-6 * stride;
  const reading = [unseen(x) ? "outside" : "step"];
  if (has_band) reading.push(unseen(x) ? "band" : "interval");
  if (!unseen(x) && unseen(places[1])) reading.push("ends_outside");
  if (values.is_alone) reading.push("alone");
  return {
    probe_x: x,
    next_x: places[1],
    stride,
    z,
    f: sigmoid(z),
    next_f: sigmoid(nextZ),
    f_low: sigmoid(Math.min(...scores)),
    f_high: sigmoid(Math.max(...scores)),
    gain: sigmoid(nextZ) - sigmoid(z),
    rise: w * stride,
    factor: exponential(w * stride),
    factor_low: exponential(Math.min(...slopes) * stride),
    factor_high: exponential(Math.max(...slopes) * stride),
    per_unit: exponential(w),
    unit_format: `.${unitDigits}~g`,
    score_sum: `${written(b, zDigits)} ${w < 0 ? "−" : "+"} ${written(Math.abs(w), zDigits)} × ${written(x, 12)}`,
    power: `${written(w, wDigits)} × ${written(stride, 3)}`,
    formula: [{ say: "formula.log_odds" }, { say: "formula.factor" }],
    reading: [
      ...(seen[0] < seen[1] ? reading : ["constant"]).map((name) => ({ say: `reading.${name}` })),
      ...(values.l2 ? [{ say: "rescued" }] : []),
    ],
    panels: {
      probability: onScale(values, places, sigmoid, [-0.09, 1.09], "change.probability"),
      odds: onScale(values, places, odds, [0, highest], "change.odds"),
      log_odds: onScale(values, places, (score) => score, [-reach, reach], "change.log_odds"),
    },
  };
}

/**
 * The fit, its band and the step, with each score z drawn at `height(z)`.
 * @param {Values} values
 * @param {number[]} places Where the step starts and ends.
 * @param {(z: number) => number} height
 * @param {number[]} limits The bottom and the top of the panel.
 * @param {string} say The words for what the step does.
 */
function onScale({ grid, scores, lows, highs, seen, b, w, has_band }, places, height, [bottom, top], say) {
  const [from, to] = places.map((x) => ({ x, y: height(b + w * x) }));
  /** @type {number[]} */
  const xs = grid;
  /** @param {number} z */
  const inside = (z) => clamp(height(z), bottom, top);
  /** @param {number} x @param {number} x2 */
  const shade = (x, x2) => ({ x, x2, y: bottom, y2: top, colour: "faint", opacity: 0.4 });
  const corner = { x: to.x, y: from.y };
  // Near the top or the bottom, the label moves off the curve.
  const share = ((from.y + to.y) / 2 - bottom) / (top - bottom);
  return {
    box: [grid[0], grid.at(-1), bottom, top],
    outside: [shade(grid[0], seen[0]), shade(seen[1], grid.at(-1))],
    band: (has_band ? xs : []).map((x, i) => ({
      x,
      y: inside(lows[i]),
      y2: inside(highs[i]),
      colour: "c5",
    })),
    curve: xs.map((x, i) => ({ x, y: Math.min(height(scores[i]), 100 * top) })),
    stair: [from, corner, to].map((point) => ({ ...point, colour: "accent" })),
    ends: [from, to].map((point) => ({ ...point, colour: "accent" })),
    change: [
      {
        x: to.x,
        y: (from.y + to.y) / 2,
        dx: 0.6,
        dy: share > 0.85 ? 1.1 : share < 0.15 ? -1.1 : 0,
        align: "left",
        bold: true,
        colour: "accent",
        text: { say },
      },
    ],
  };
}
