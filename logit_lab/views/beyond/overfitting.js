// @ts-check
// Picks the fit for the chosen λ and degree, and draws the two losses along each of them.

import { withTheta } from "../../stage/web/model.js";
import { indexOfLeast, range } from "../../web/dom.js";

// A little above ln 2, the loss of a coin toss.
const LEAST_TOP = 0.8;

/** @param {Record<string, any>} values */
export function follow(values) {
  /** @type {number[]} */
  const penalties = values.penalties;
  const row = values.degree - 1;
  const column = indexOfLeast(penalties.map((l2) => Math.abs(l2 - values.l2)));
  /** @type {number[][][]} */
  const losses = [values.training_losses, values.validation_losses];
  const [bestRow, bestColumn] = values.best_place;
  const degrees = range(values.models.length).map((i) => i + 1);
  const byPenalty = losses.map((table) => table[row]);
  const byDegree = losses.map((table) => table.map((all) => all[column]));
  const verdict = values.tested
    ? { test_loss: values.test_losses[row][column], test_accuracy: values.test_accuracies[row][column] }
    : { reading: values.readings[row][column] };
  return {
    ...verdict,
    l2: penalties[column],
    model: withTheta(values.models[row], values.models[row].weights[column]),
    train_loss: byPenalty[0][column],
    validation_loss: byPenalty[1][column],
    panels: {
      penalty: curves(penalties, byPenalty, column, row === bestRow && bestColumn),
      degree: curves(degrees, byDegree, row, column === bestColumn && bestRow),
    },
  };
}

/**
 * @param {number[]} xs
 * @param {number[][]} losses Training, then validation.
 * @param {number} now
 * @param {number | false} best Where the lowest validation loss of all is, if it is on this curve.
 */
function curves(xs, losses, now, best) {
  const [training, validation] = ["ink", "rival"].map((colour, k) =>
    xs.map((x, i) => ({ x, y: losses[k][i], colour })),
  );
  const top = Math.max(LEAST_TOP, 1.25 * Math.max(...losses.flat()));
  return {
    box: [xs[0], xs.at(-1), 0, top],
    training,
    validation,
    now: [training[now]],
    validated: [validation[now]],
    marker: [{ x: xs[now], x2: xs[now], y: 0, y2: top, colour: "accent", width: 1.2 }],
    best: best === false ? [] : [{ ...validation[best], text: { say: "lowest" }, dy: -1.1, bold: true }],
  };
}
