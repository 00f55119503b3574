// Marching squares: the lines along which a square grid of numbers crosses a level.

/** Each line is a list of [column, row] positions, which may be fractional. */
export function contour(grid, size, level) {
  // A crossing is named by its edge: 2i from node i to the right, and 2i + 1 from node i upwards.
  const neighbours = new Map();
  const join = (a, b) => {
    neighbours.set(a, [...(neighbours.get(a) ?? []), b]);
    neighbours.set(b, [...(neighbours.get(b) ?? []), a]);
  };
  for (let row = 0; row < size - 1; row++) {
    for (let i = row * size; i < (row + 1) * size - 1; i++) {
      const a = grid[i] > level,
        b = grid[i + 1] > level,
        c = grid[i + size + 1] > level,
        d = grid[i + size] > level;
      if (a === b && b === c && c === d) continue;
      const edges = [a !== b && 2 * i, b !== c && 2 * i + 3, c !== d && 2 * (i + size), d !== a && 2 * i + 1];
      const crossed = edges.filter((edge) => edge !== false);
      join(crossed[0], crossed[1]);
      if (crossed.length === 4) join(crossed[2], crossed[3]);
    }
  }

  const position = (edge) => {
    const i = edge >> 1,
      up = edge & 1;
    const share = (level - grid[i]) / (grid[i + (up ? size : 1)] - grid[i]);
    return [(i % size) + (up ? 0 : share), Math.floor(i / size) + (up ? share : 0)];
  };
  const seen = new Set();
  const lines = [];
  // Open lines first, from an end; whatever is left is a loop.
  for (const degree of [1, 2]) {
    for (const [start, next] of neighbours) {
      if (next.length !== degree || seen.has(start)) continue;
      const line = [];
      for (
        let edge = start;
        edge !== undefined;
        edge = neighbours.get(edge).find((other) => !seen.has(other))
      ) {
        seen.add(edge);
        line.push(position(edge));
      }
      lines.push(degree === 2 ? [...line, line[0]] : line);
    }
  }
  return lines;
}

/** The parts of a line on which `margin(point)` is not negative. */
export function clip(line, margin) {
  const parts = [[]];
  const margins = line.map(margin);
  line.forEach((point, i) => {
    if (i && margins[i] >= 0 !== margins[i - 1] >= 0) {
      const share = margins[i - 1] / (margins[i - 1] - margins[i]);
      parts.at(-1).push(line[i - 1].map((from, axis) => from + share * (point[axis] - from)));
      if (margins[i] < 0) parts.push([]);
    }
    if (margins[i] >= 0) parts.at(-1).push(point);
  });
  return parts.filter((part) => part.length > 1);
}

/** Drop the points that lie within a twentieth of a cell of the straight line past them. */
export function simplify(line) {
  if (line.length < 3) return line;
  const [x0, y0] = line[0],
    [x1, y1] = line.at(-1);
  const length = Math.hypot(x1 - x0, y1 - y0);
  let furthest = 0,
    worst = 0.05;
  line.forEach(([x, y], i) => {
    const off = length
      ? Math.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length
      : Math.hypot(x - x0, y - y0);
    if (off > worst) [furthest, worst] = [i, off];
  });
  if (!furthest) return [line[0], line.at(-1)];
  return [...simplify(line.slice(0, furthest + 1)), ...simplify(line.slice(furthest)).slice(1)];
}

export const toBox = ([column, row], [left, right, bottom, top], size) => ({
  x: left + ((right - left) * column) / (size - 1),
  y: bottom + ((top - bottom) * row) / (size - 1),
});

/** Rows for a "lines" layer. A row without a position lifts the pen, so that one series is one SVG path. */
export const asRows = (lines, style) =>
  lines.flatMap((line) => [...line, { x: null, y: null }]).map((point) => ({ ...point, ...style }));
