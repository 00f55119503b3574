// What several followers need from a binary straight-line model. θ is [b, w₁, w₂], in standardised units.
import { sum } from "../web/dom.js";
import { crossEntropy, sigmoid, standardised } from "../stage/web/model.js";

export const mean = (numbers) => sum(numbers) / numbers.length;

/** Each training point with its standardised features u, its score z and its probability f. */
export function scored(points, model, [b, w1, w2]) {
  return points
    .filter((point) => !point.test)
    .map((point) => {
      const u = standardised(model, point.x, point.y);
      const z = b + w1 * u[0] + w2 * u[1];
      return { ...point, u, z, f: sigmoid(z) };
    });
}

export const meanLoss = (rows) => mean(rows.map(({ z, label }) => crossEntropy(z, label)));

/** The mean of slope · x, for w₁ and w₂. */
export const gradient = (rows, slope) => [0, 1].map((j) => mean(rows.map((row) => slope(row) * row.u[j])));
