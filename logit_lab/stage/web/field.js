// Paints a model over the plane: the shading on the canvas, and tables of boundaries and mistakes.
import { nodes, paint } from "./canvas.js";
import { asRows, clip, contour, simplify, toBox } from "./contour.js";
import { range } from "../../web/dom.js";
import { predict, probabilities, scoreGrids, scores, sigmoid } from "./model.js";
import { rgb } from "./theme.js";

// Shading is coarser while it moves, which the eye cannot see and a phone can keep up with.
const SHADING_GRID = { still: 96, moving: 44, hardEdged: 128 };
const INVISIBLE_GAP = -7;
const CURVE_GRID = 80;
const BOLD_RINGS = 28;
const STRONGEST = 0.36;

export function shade({ model, shading }, { values, box, colours, canvas, moving }) {
  const size = SHADING_GRID[moving ? "moving" : shading === "claims" ? "hardEdged" : "still"];
  const grids = scoreGrids(values[model], box, size);
  const inks = range(6).map((k) => rgb(colours[`c${k}`]));
  paint(canvas, size, size, SHADINGS[shading](grids, inks, colours), nodes(size));
  return {};
}

export function boundaryLines({ boundaries }, { values, box }) {
  return {
    boundaries: boundaries.flatMap((style, series) => [
      ...asRows(borders(values[style.model], box), { ...style, series }),
      ...(values.oneFeature && style.width > 2 ? curves(values[style.model], box, style, series) : []),
    ]),
  };
}

export function mistakes({ model, rings }, { values }) {
  const ringed = rings === "none" ? [] : values.points.filter((point) => rings === "all" || point.test);
  const wrong = ringed.filter((point) => predict(values[model], point.x, point.y) !== point.label);
  // A crowd of rings would hide the points that it is about.
  const opacity = Math.min(1, Math.max(0.14, (BOLD_RINGS / wrong.length) ** 1.3));
  return { rings: wrong.map((point) => ({ ...point, opacity })) };
}

/** Each makes a function that sets the colour and the opacity of the pixel for a node. */
const SHADINGS = {
  // The likeliest class, fading to nothing where the runner-up is as likely.
  classes: (grids, inks) => (i, set) => {
    if (grids.length === 1)
      return set(inks[grids[0][i] >= 0 ? 1 : 0], STRONGEST * Math.abs(2 * sigmoid(grids[0][i]) - 1));
    let best = 0,
      total = 0,
      second = 0;
    for (let k = 1; k < grids.length; k++) if (grids[k][i] > grids[best][i]) best = k;
    for (let k = 0; k < grids.length; k++) {
      const gap = grids[k][i] - grids[best][i];
      if (k === best || gap < INVISIBLE_GAP) continue;
      const e = Math.exp(gap);
      total += e;
      if (e > second) second = e;
    }
    set(inks[best], (STRONGEST * (1 - second)) / (1 + total));
  },
  // The class whose own sigmoid says yes: blank where none does, and grey where several do.
  claims: (grids, inks, colours) => {
    const grey = rgb(colours.ink);
    return (i, set) => {
      const first = grids.findIndex((grid) => grid[i] >= 0);
      if (first !== grids.findLastIndex((grid) => grid[i] >= 0)) set(grey, 0.42);
      else if (first >= 0) set(inks[first], 0.3);
    };
  },
  sum: (grids, inks, colours) => {
    const over = rgb(colours.ink),
      under = rgb(colours.rival);
    return (i, set) => {
      let excess = -1;
      for (const grid of grids) excess += sigmoid(grid[i]);
      set(excess > 0 ? over : under, 0.55 * Math.min(1, Math.abs(excess)));
    };
  },
};

function borders(model, box) {
  // Marching squares is exact for straight lines, however coarse the grid.
  const size = model.powers.length <= 3 && !("units" in model) ? 2 : CURVE_GRID;
  const grids = scoreGrids(model, box, size);
  const inBox = (lines) => lines.map((line) => simplify(line).map((point) => toBox(point, box, size)));
  if (model.link === "sigmoid") return inBox(grids.flatMap((grid) => contour(grid, size, model.level ?? 0)));

  const lead = (i, k) => (point) => {
    const { x, y } = toBox(point, box, size);
    const z = scores(model, x, y);
    return z[i] - z[k];
  };
  // Two classes share a border where they tie and no third class beats them.
  const pairs = range(grids.length).flatMap((i) => range(i).map((j) => [i, j]));
  return pairs.flatMap(([i, j]) => {
    let lines = contour(
      grids[i].map((z, node) => z - grids[j][node]),
      size,
      0,
    );
    for (const k of range(grids.length))
      if (k !== i && k !== j) lines = lines.flatMap((line) => clip(line, lead(i, k)));
    return inBox(lines);
  });
}

/** With one feature the vertical axis is free, and shows the probabilities themselves. */
function curves(model, [left, right], style, series) {
  const xs = range(121).map((i) => left + ((right - left) * i) / 120);
  const fs = xs.map((x) => probabilities(model, x, 0));
  const classes = fs[0].length === 2 ? [1] : range(fs[0].length);
  return classes.flatMap((k) => {
    const colour = classes.length === 1 && style.colour !== "ink" ? style.colour : `c${k}`;
    return xs.map((x, i) => ({ x, y: fs[i][k], ...style, colour, series: `${series} ${k}` }));
  });
}
