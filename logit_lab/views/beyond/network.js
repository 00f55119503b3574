// @ts-check
// Draws each hidden unit's own line, and the points as the output unit sees them.
import { contour, toBox } from "../../stage/web/contour.js";
import { scoreGrids, UNITS, withTheta } from "../../stage/web/model.js";
import { sum } from "../../web/dom.js";
import { movedPoints } from "../moved_points.js";
import { diagram } from "./diagram.js";

const LINE = {
  powers: [
    [0, 0],
    [1, 0],
    [0, 1],
  ],
  centre: [0, 0],
  scale: [1, 1],
  link: "sigmoid",
};

/** @param {Record<string, any>} values */
export function follow({ model, points, split, box_of_plane: box }) {
  /** @type {{ parameters: number[][], weights: number[] }} */
  const { parameters, weights } = model.units;
  // More than two units do not fit on two axes. Two parts of the sum v·h do, and the boundary stays straight.
  const summed = weights.length > 2;
  const hidden = movedPoints(points, model, (u, v, index) => {
    const h = parameters.map((line) => UNITS.sigmoid(line, u, v));
    if (!summed) return [h[0], h[1] ?? points[index].label];
    const terms = h.map((value, j) => weights[j] * value);
    return [sum(terms.slice(0, split)), sum(terms.slice(split))];
  });
  if (!summed) hidden.box = [-0.06, 1.06, -0.06, 1.06];
  const line = withTheta(LINE, [model.weights[0][0], ...(summed ? [1, 1] : [weights[0], weights[1] ?? 0])]);

  const straight = { ...LINE, centre: model.centre, scale: model.scale };
  const units = parameters.flatMap((theta, j) =>
    contour(scoreGrids(withTheta(straight, theta), box, 2)[0], 2, 0).map((ends) => {
      const [from, to] = ends.map(([column, row]) => toBox([column, row], box, 2));
      return { ...from, x2: to.x, y2: to.y, colour: "c2", dashed: true, width: 2, number: j + 1 };
    }),
  );
  const names = units.map(({ x, y, x2, y2, colour, number }) => {
    const along = 0.06 + 0.035 * number;
    return {
      x: x + along * (x2 - x),
      y: y + along * (y2 - y),
      colour,
      text: `h${"₀₁₂₃₄₅₆₇₈"[number]}`,
      bold: true,
    };
  });
  return { line, panels: { hidden, diagram: diagram(model), plane: { units, unit_names: names } } };
}
