// @ts-check
// K neurons on two inputs, drawn twice: each with its own sigmoid, and all through one softmax.
import { summandFormat } from "../../stage/web/arithmetic.js";
import { sum } from "../../web/dom.js";
import { box, dot, inscription, label, line } from "../drawing.js";

// Each neuron's first weight stays as it is, and its second makes up the score.
const INPUTS = [2, 1];
const FIRST_WEIGHTS = [1, -0.5, -1, 0.5, -1.5];
// In letters: the width of the box, the height of a neuron, and the room above and below the neurons.
const [ACROSS, ROW, MARGIN] = [27, 3, 1.6];
const [INPUT, BEND, SCORE, SQUEEZE, RESULT] = [1.9, 6.8, [10, 15], [16.2, 20.8], [22, 27]];

/** @param {number[]} sides */
const middle = ([from, to]) => (from + to) / 2;

/** @param {number[]} z @param {number[]} separate The sigmoids. @param {number[]} f Softmax. */
export function layers(z, separate, f) {
  const top = 2 * MARGIN + ROW * z.length;
  const ys = z.map((_, i) => top - MARGIN - ROW * (i + 0.5));
  /** @param {number} x @param {string} name */
  const heading = (x, name) => label(x, top - 0.6, { say: `node.${name}` }, { colour: "muted", room: 0.24 });
  const heights = [0.5 * top + 0.7 * z.length + 0.8, 0.5 * top - 0.7 * z.length - 0.8];
  const wiring = [
    ...z.flatMap((score, i) => neuron(i, Number(score.toFixed(3)), ys[i], heights)),
    ...heights.flatMap((y, j) => [
      dot(INPUT, y, "faint", 3.3),
      inscription(INPUT, y, `x${"₁₂"[j]} = ${INPUTS[j]}`),
    ]),
    heading(INPUT, "inputs"),
    heading(7.7, "weights"),
    heading(middle(SCORE), "scores"),
  ];
  /** @param {number[]} results @param {object[]} squeeze @param {string} name @param {string} colour */
  const panel = (results, squeeze, name, colour) => {
    const format = summandFormat(results);
    return {
      box: [0, ACROSS, 0, top],
      wiring,
      outputs: [...squeeze, ...results.flatMap((p, i) => result(i, p, format, ys[i])), heading(24.2, name)],
      total: [label(middle(RESULT), 0.8, { say: "node.sum" }, { number: sum(results), colour, bold: true })],
    };
  };
  /** @param {number} low @param {number} high @param {string} text */
  const squeezer = (low, high, text) => [
    box([...SQUEEZE, low - 1.1, high + 1.1], "faint", 1),
    inscription(middle(SQUEEZE), middle([low, high]), text),
  ];
  const sigmoids = ys.flatMap((y) => squeezer(y, y, "σ"));
  return {
    neurons: panel(separate, sigmoids, "results", "rival"),
    network: panel(f, squeezer(ys[ys.length - 1], ys[0], "softmax"), "probabilities", "ink"),
  };
}

/** @param {number} i @param {number} score @param {number} y @param {number[]} heights Of the inputs. */
function neuron(i, score, y, heights) {
  const colour = `c${i}`;
  const weights = [FIRST_WEIGHTS[i], Number(((score - FIRST_WEIGHTS[i] * INPUTS[0]) / INPUTS[1]).toFixed(3))];
  return [
    ...weights.flatMap((number, j) => {
      const level = y + (j ? -0.95 : 0.45);
      return [
        ...line(`${i} ${j}`, [INPUT, BEND, SCORE[0]], [heights[j], level, level], { colour, width: 1.3 }),
        label(
          SCORE[0],
          level,
          { say: "node.weight" },
          { number, colour, align: "right", dx: -0.3, dy: -0.6 },
        ),
      ];
    }),
    box([...SCORE, y - 1.1, y + 1.1], colour, 0.2),
    inscription(middle(SCORE), y, { say: "node.z" }, { number: score, index: "₁₂₃₄₅"[i], room: 0.18 }),
  ];
}

/** @param {number} i @param {number} number @param {string} format @param {number} y */
function result(i, number, format, y) {
  const colour = `c${i}`;
  return [
    ...line(`in ${i}`, [SCORE[1], SQUEEZE[0]], [y, y], { colour, width: 1.3 }),
    ...line(`out ${i}`, [SQUEEZE[1], RESULT[0]], [y, y], { colour, width: 1.3 }),
    box([...RESULT, y - 1.1, y + 1.1], colour, 0.2),
    box([RESULT[0], RESULT[0] + number * (RESULT[1] - RESULT[0]), y - 1.1, y - 0.65], colour, 1),
    inscription(middle(RESULT), y + 0.15, { say: "node.result" }, { number, format, room: 0.18 }),
  ];
}
