// While the start is dragged, the slope under it follows. The paths come from Python once it is let go.
import { gradient, scored } from "../descent.js";

const SLOPES = {
  cross_entropy: ({ f, label }) => f - label,
  squared_error: ({ f, label }) => (f - label) * f * (1 - f),
};
// Both arrows are drawn this many times longer than the gradient.
const ARROW = 4;

export function follow(values) {
  const { points, model, bias, start_x, start_y, trained_from, frame } = values;
  const rows = scored(points, model, [bias, start_x, start_y]);
  const trained = Math.hypot(start_x - trained_from[0], start_y - trained_from[1]) < 1e-4;
  const result = { panels: {}, reading: { say: trained ? "reading.rolled" : "reading.dragging" } };
  for (const [name, slope] of Object.entries(SLOPES)) {
    const [across, up] = gradient(rows, slope);
    const colour = values.colours_of[name];
    const ball = values[`${name}_ball`];
    const path = [...values[`${name}_path`].slice(0, Math.max(1, frame)), ball];
    result[`${name}_slope`] = Math.hypot(across, up);
    result.panels[name] = trained
      ? {
          lines: path.map(([x, y]) => ({ x, y, colour })),
          dots: [{ x: ball[0], y: ball[1], colour, size: 1.2 }],
        }
      : {
          arrows: [
            {
              x: start_x - ARROW * across,
              y: start_y - ARROW * up,
              x2: start_x,
              y2: start_y,
              colour,
              width: 3,
            },
          ],
        };
  }
  return result;
}
