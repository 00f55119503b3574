// A painter draws beneath a chart, and may hand the chart some tables.
import { nodes, paint } from "./canvas.js";
import { asRows, contour, simplify, toBox } from "./contour.js";
import { boundaryLines, mistakes, shade } from "./field.js";
import { rgb } from "./theme.js";

function relief({ heights }, { colours, canvas }) {
  const size = heights.length;
  const grid = heights.flat();
  const [low, high] = [Math.min(...grid), Math.max(...grid)];
  const ink = rgb(colours.c1);
  paint(
    canvas,
    size,
    size,
    (i, set) => set(ink, 0.85 * (1 - (grid[i] - low) / (high - low || 1)) ** 1.7),
    nodes(size),
  );
  return {};
}

function contours({ heights, levels }, { box }) {
  const [size, grid] = [heights.length, heights.flat()];
  const lines = levels.flatMap((level) => contour(grid, size, level));
  const inBox = lines.map((line) => simplify(line).map((point) => toBox(point, box, size)));
  return { contours: asRows(inBox, { colour: "ink", width: 1.1, opacity: 0.5 }) };
}

/** Rows of 8×8 images. Each sits in a cell 10 wide and 12 high, which leaves room for a caption above it. */
function tiles(
  { across, down, signed },
  { values: { images }, box: [left, right, bottom, top], colours, canvas },
) {
  const [ink, positive, negative] = [colours.ink, colours.c1, colours.c0].map(rgb);
  const shadeTile = (i, set) => {
    const x = i % (10 * across),
      y = 12 * down - 1 - Math.floor(i / (10 * across));
    const image = images[Math.floor(y / 12) * across + Math.floor(x / 10)];
    const column = (x % 10) - 1,
      row = (y % 12) - 4;
    if (!image || column < 0 || column > 7 || row < 0) return;
    const value = image[8 * row + column];
    if (Math.abs(value) < 0.04) return set(ink, 0.04);
    set(signed ? (value > 0 ? positive : negative) : ink, Math.abs(value));
  };
  // The box may have been widened around the tiles, to keep them square.
  const margins = [-left / (right - left), top / (top - bottom)];
  paint(canvas, 10 * across, 12 * down, shadeTile, { smooth: false, margins });
  return {};
}

/**
 * Each painter's passes. The first paints the canvas, and the others only make tables.
 * A pass is drawn again only when one of its `inputs` has changed.
 */
export const PAINTERS = {
  field: [
    { draw: shade, inputs: ({ model }, values) => [values[model]] },
    { draw: boundaryLines, inputs: ({ boundaries }, values) => boundaries.map(({ model }) => values[model]) },
    { draw: mistakes, inputs: ({ model }, values) => [values[model], values.points] },
  ],
  relief: [
    { draw: relief, inputs: () => [] },
    { draw: contours, inputs: () => [] },
  ],
  tiles: [{ draw: tiles, inputs: (_, values) => [values.images] }],
};
