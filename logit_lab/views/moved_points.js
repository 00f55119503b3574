// @ts-check
// The points in another feature space.
import { standardised } from "../stage/web/model.js";

/**
 * @typedef {{ x: number, y: number, label: number }} Point
 * @typedef {{ centre: number[], scale: number[] }} Scaler
 */

const MARGIN = 0.08;

/**
 * A panel's points, and a box that holds them.
 * @param {Point[]} points
 * @param {Scaler} scaler
 * @param {(u: number, v: number, index: number) => number[]} place Takes a standardised point.
 */
export function movedPoints(points, scaler, place) {
  const moved = points.map((point, index) => {
    const [u, v] = standardised(scaler, point.x, point.y);
    const [x, y] = place(u, v, index);
    return { ...point, x, y };
  });
  return { points: moved, box: [...span(moved.map(({ x }) => x)), ...span(moved.map(({ y }) => y))] };
}

/** @param {number[]} numbers */
function span(numbers) {
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const room = MARGIN * Math.max(high - low, 0.1);
  return [low - room, high + room];
}
