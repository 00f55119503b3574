// Evaluates a model that Python has trained. In the plane, every model's scores are polynomials:
// z[k] = Σ weights[t][k] · u^powers[t][0] · v^powers[t][1], where (u, v) is the point, standardised.
// A model with one score may also have `units`, and each adds its weight times a feature of (u, v).
import { indexOfLeast, range, sum } from "../../web/dom.js";

export const sigmoid = (z) => 1 / (1 + Math.exp(-z));
export const crossEntropy = (z, y) => Math.max(y ? -z : z, 0) + Math.log1p(Math.exp(-Math.abs(z)));

export function softmax(z) {
  const top = Math.max(...z);
  const e = z.map((score) => Math.exp(score - top));
  const total = sum(e);
  return e.map((part) => part / total);
}

export const standardised = ({ centre, scale }, x, y) => [
  (x - centre[0]) / scale[0],
  (y - centre[1]) / scale[1],
];
export const inRealUnits = ({ centre, scale }, u, v) => [centre[0] + u * scale[0], centre[1] + v * scale[1]];

/** The same straight-line model with other parameters, the bias first. */
export const withTheta = (model, theta) => ({ ...model, weights: theta.map((weight) => [weight]) });

export const UNITS = {
  sigmoid: (line, u, v) => sigmoid(line[0] + line[1] * u + line[2] * v),
  distance: (anchor, u, v) => Math.sqrt((u - anchor[0]) ** 2 + (v - anchor[1]) ** 2),
};

function unitsScore({ kind, parameters, weights }, u, v) {
  let z = 0;
  for (let j = 0; j < weights.length; j++) z += weights[j] * UNITS[kind](parameters[j], u, v);
  return z;
}

export function scores(model, x, y) {
  const [u, v] = standardised(model, x, y);
  const z = model.weights[0].map(() => 0);
  model.powers.forEach(([p, q], t) => {
    const term = u ** p * v ** q;
    for (let k = 0; k < z.length; k++) z[k] += model.weights[t][k] * term;
  });
  if ("units" in model) z[0] += unitsScore(model.units, u, v);
  return z;
}

export function probabilities(model, x, y) {
  const z = scores(model, x, y);
  if (z.length === 1) return [sigmoid(-z[0]), sigmoid(z[0])];
  return model.link === "softmax" ? softmax(z) : z.map(sigmoid);
}

/** `level` is the score at the threshold: 0 unless the model says otherwise. */
export function predict(model, x, y) {
  const z = scores(model, x, y);
  return z.length === 1 ? Number(z[0] >= (model.level ?? 0)) : indexOfLeast(z.map((score) => -score));
}

/** One grid of scores for each k, row by row from the bottom. The corners lie on the corners of the box. */
export function scoreGrids(model, [left, right, bottom, top], size) {
  const degree = Math.max(...model.powers.flat());
  const us = range(size).map(
    (column) => standardised(model, left + ((right - left) * column) / (size - 1), 0)[0],
  );
  const units = "units" in model && model.units;
  return model.weights[0].map((_, k) => {
    const grid = new Float64Array(size * size);
    const inU = new Float64Array(degree + 1);
    for (let row = 0; row < size; row++) {
      const v = standardised(model, 0, bottom + ((top - bottom) * row) / (size - 1))[1];
      inU.fill(0);
      model.powers.forEach(([p, q], t) => (inU[p] += model.weights[t][k] * v ** q));
      for (let column = 0; column < size; column++) {
        const u = us[column];
        let z = 0;
        for (let p = degree; p >= 0; p--) z = z * u + inU[p];
        grid[row * size + column] = units ? z + unitsScore(units, u, v) : z;
      }
    }
    return grid;
  });
}
