// @ts-check
// The network itself, with a wire for each weight. The box is 20 by 15 letters.
import { dot, inscription, label, line, wireStyle } from "../drawing.js";

const [INPUT, BEND, HIDDEN, TURN, OUTPUT] = [1.4, 5.6, 10, 14.4, 18];
const [HEIGHT, HEADINGS] = [13.6, 14.4];
const MIDDLE = HEIGHT / 2;
const INPUT_HEIGHTS = [MIDDLE + 2.8, MIDDLE - 2.8];
const MOST_NUMBERED = 3;

/** @param {{ weights: number[][], units: { parameters: number[][], weights: number[] } }} model */
export function diagram(model) {
  const { parameters, weights } = model.units;
  const [count, row] = [weights.length, HEIGHT / weights.length];
  const ys = weights.map((_, j) => HEIGHT - row * (j + 0.5) + (count > MOST_NUMBERED ? 0 : 0.3));
  /** @param {number} x @param {number} y @param {number} number @param {number} dy */
  const weight = (x, y, number, dy) =>
    label(x, y, { say: "node.weight" }, { number, dy, colour: wireStyle(number).colour, bold: true });
  /** @param {number} x @param {number} y @param {number} number */
  const bias = (x, y, number) =>
    label(x, y - 2, { say: "node.bias" }, { number, colour: "muted", room: 0.3 });

  const units = parameters.map(([b, ...incoming], j) => {
    const y = ys[j];
    if (count > MOST_NUMBERED)
      return {
        numbers: [],
        wires: [
          ...incoming.flatMap((w, i) =>
            line(`${i} ${j}`, [INPUT, HIDDEN], [INPUT_HEIGHTS[i], y], wireStyle(w)),
          ),
          ...line(`out ${j}`, [HIDDEN, OUTPUT], [y, MIDDLE], wireStyle(weights[j])),
        ],
      };
    // A wire with a number has a level stretch for it to stand on.
    const levels = [y + 0.8, y - 0.8];
    return {
      numbers: [
        ...incoming.map((w, i) => weight(BEND + 1.4, levels[i], w, -0.75)),
        weight(TURN - 1.4, y, weights[j], -0.8),
        bias(HIDDEN, y, b),
      ],
      wires: [
        ...incoming.flatMap((w, i) =>
          line(
            `${i} ${j}`,
            [INPUT, BEND, HIDDEN - 1.5, HIDDEN],
            [INPUT_HEIGHTS[i], levels[i], levels[i], y],
            wireStyle(w),
          ),
        ),
        ...line(`out ${j}`, [HIDDEN, TURN, OUTPUT], [y, y, MIDDLE], wireStyle(weights[j])),
      ],
    };
  });
  /** @param {number} x @param {number} y @param {string} name @param {number} size */
  const node = (x, y, name, size) => [dot(x, y, "faint", size), inscription(x, y, name)];
  return {
    wires: units.flatMap(({ wires }) => wires),
    numbers: [
      ...units.flatMap(({ numbers }) => numbers),
      ...(count > MOST_NUMBERED ? [] : [{ ...bias(OUTPUT, MIDDLE, model.weights[0][0]), dx: 0.8 }]),
    ],
    nodes: [
      ...INPUT_HEIGHTS.flatMap((y, i) => node(INPUT, y, `x${"₁₂"[i]}`, 2.5)),
      ...ys.flatMap((y, j) => node(HIDDEN, y, `h${"₁₂₃₄₅₆₇₈"[j]}`, Math.min(2.5, row))),
      ...node(OUTPUT, MIDDLE, "f", 2.5),
      ...Object.entries({ inputs: INPUT, hidden: HIDDEN, output: OUTPUT }).map(([name, x]) =>
        label(x, HEADINGS, { say: `node.${name}` }, { colour: "muted" }),
      ),
    ],
  };
}
