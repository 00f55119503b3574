// @ts-check
// A line moved by hand: turned about the middle of the data, and shifted along w. Units are standard deviations.

import { inRealUnits, standardised, withTheta } from "../stage/web/model.js";
import { clamp } from "../web/dom.js";

/** @typedef {{ weights: number[][], centre: number[], scale: number[] }} Model */

const DEGREE = Math.PI / 180;

/** The direction of w, and how far the line lies from the middle in that direction. @param {Model} model */
function polar({ weights }) {
  const [b, w1, w2] = weights.flat();
  const length = Math.hypot(w1, w2);
  return { b, length, angle: Math.atan2(w2, w1), distance: -b / (length || Infinity) };
}

/** As `moved_line` in binary/likelihood.py. @param {Model} model @param {number} turn @param {number} shift */
export function movedLine(model, turn, shift) {
  const { b, length, angle } = polar(model);
  const turned = angle + turn * DEGREE;
  return withTheta(model, [b - shift * length, length * Math.cos(turned), length * Math.sin(turned)]);
}

/** The point at this share of the line's visible stretch. @param {Model} model @param {number[]} box @param {number} share */
export function pointAlong(model, [left, right, bottom, top], share) {
  const { angle, distance } = polar(model);
  const foot = [distance * Math.cos(angle), distance * Math.sin(angle)];
  const direction = [-Math.sin(angle), Math.cos(angle)];
  const corners = [standardised(model, left, bottom), standardised(model, right, top)];
  const crossings = [0, 1].map((j) =>
    corners.map((corner) => (corner[j] - foot[j]) / (direction[j] || 1e-12)),
  );
  const enters = Math.max(...crossings.map((pair) => Math.min(...pair)));
  const leaves = Math.min(...crossings.map((pair) => Math.max(...pair)));
  const along = enters < leaves ? enters + share * (leaves - enters) : 0;
  return inRealUnits(model, foot[0] + along * direction[0], foot[1] + along * direction[1]);
}

/** The drags of line "a" or "b". Each brings the line under the pointer. @param {string} line */
export function dragsOf(line) {
  const [turn, shift] = [`turn_${line}`, `shift_${line}`];
  /** @param {Record<string, any>} values @param {number[]} point @param {number} angle */
  const through = (values, [u, v], angle) => {
    const now = polar(values[`model_${line}`]);
    const degrees = values[turn] + (angle - now.angle) / DEGREE;
    const further = u * Math.cos(angle) + v * Math.sin(angle) - now.distance;
    /** @param {number} number */
    const tidy = (number) => Number(number.toFixed(4));
    return {
      [turn]: tidy(degrees - 360 * Math.round(degrees / 360)),
      [shift]: tidy(clamp(values[shift] + further, -values.furthest, values.furthest)),
    };
  };
  /** @type {Record<string, (values: Record<string, any>, x: number, y: number) => object>} */
  const drags = {
    [shift](values, x, y) {
      const model = values[`model_${line}`];
      return through(values, standardised(model, x, y), polar(model).angle);
    },
    [turn](values, x, y) {
      const model = values[`model_${line}`];
      const { angle, distance } = polar(model);
      const [u, v] = standardised(model, x, y);
      const [knobU, knobV] = standardised(model, values[`${turn}_x`], values[`${turn}_y`]);
      // Two lines at this distance pass through the pointer. One has it on the same side as the knob.
      const side = knobV * Math.cos(angle) >= knobU * Math.sin(angle) ? 1 : -1;
      const opening = Math.acos(clamp(distance / (Math.hypot(u, v) || 1), -1, 1));
      return through(values, [u, v], Math.atan2(v, u) - side * opening);
    },
  };
  return drags;
}
