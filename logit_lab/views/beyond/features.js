// @ts-check
// Glides the points to their new features. While an anchor is held they follow it, and the line waits.
import { standardised, UNITS } from "../../stage/web/model.js";
import { movedPoints } from "../moved_points.js";

/** @param {Record<string, any>} values */
export function follow(values) {
  const { points, share, destinations, anchored, a_x, a_y, b_x, b_y } = values;
  const held = anchored && [a_x, a_y, b_x, b_y].some((at, i) => at !== values.fitted_anchors[i]);
  const parameters = [standardised(values.model, a_x, a_y), standardised(values.model, b_x, b_y)];
  const space = movedPoints(points, values.model, (u, v, index) => {
    const [x, y] = held ? parameters.map((anchor) => UNITS.distance(anchor, u, v)) : destinations[index];
    return [u + share * (x - u), v + share * (y - v)];
  });
  const style = { dy: -1.5, bold: true, colour: "accent" };
  const anchors = [
    { x: a_x, y: a_y, text: { say: "anchor.a" }, ...style },
    { x: b_x, y: b_y, text: { say: "anchor.b" }, ...style },
  ];
  const panels = { space, plane: { anchors: anchored ? anchors : [] } };
  if (!held) return { panels };
  const model = { ...values.model, units: { ...values.model.units, parameters } };
  return { panels, model, reading: { say: "reading.held" } };
}
