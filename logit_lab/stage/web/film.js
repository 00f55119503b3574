// Reads the films that film.py writes.
import { indexOfLeast, range } from "../../web/dom.js";

export function readMessage(bytes) {
  const [header, film] = new TextDecoder().decode(bytes).split("\n");
  return { ...JSON.parse(header), readFilm: () => unpack(JSON.parse(film)) };
}

export function unpack(node) {
  if (node === null || typeof node !== "object") return node;
  if (node.floats !== undefined) return readFloats(node);
  for (const key in node) if (key !== "chart") node[key] = unpack(node[key]);
  return node;
}

function readFloats({ floats, size, shape }) {
  const text = atob(floats);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  let nested = Array.from(new (size === 4 ? Float32Array : Float64Array)(bytes.buffer));
  for (let axis = shape.length - 1; axis > 0; axis--) {
    const count = shape.slice(0, axis).reduce((product, length) => product * length);
    nested = range(count).map((i) => nested.slice(i * shape[axis], (i + 1) * shape[axis]));
  }
  return nested;
}

const remembered = new WeakMap();

/** A part of the film at a position. What has not changed comes back as the same object, and is not redrawn. */
export function at(node, position) {
  if (node === null || typeof node !== "object" || typeof node[0] === "number") return node;
  if (node.track) return node.glide ? glide(node.track, position) : at(node.track[Math.round(position)], 0);
  const parts = Object.values(node).map((part) => at(part, position));
  const last = remembered.get(node);
  if (last?.parts.every((part, i) => Object.is(part, parts[i]))) return last.result;
  let result = Array.isArray(node)
    ? parts
    : Object.fromEntries(Object.keys(node).map((key, i) => [key, parts[i]]));
  if (result.columns) result = rowsOf(result.columns);
  remembered.set(node, { parts, result });
  return result;
}

/** The film at a position, then what was dragged, then what the follower makes of both. */
export function filmValues({ film, position, live, unsaved, follower }) {
  const chosen = Object.entries(live).filter(([name, value]) => value !== null && name !== film.clock?.over);
  const values = { ...at(film.values, position), ...Object.fromEntries(chosen), ...unsaved };
  return Object.assign(values, follower && follower.follow(values));
}

export function panelValues(plan, values, position) {
  return { ...values, ...at(plan.values, position), ...values.panels?.[plan.name] };
}

/** The frame whose value in the clock's track is nearest, or the last if none is wanted. */
export function frameNearest(track, wanted = null) {
  return wanted === null ? track.length - 1 : indexOfLeast(track.map((value) => Math.abs(value - wanted)));
}

function glide(frames, position) {
  const first = Math.floor(position);
  const share = position - first;
  const mix = (a, b) => (Array.isArray(a) ? a.map((part, i) => mix(part, b[i])) : a + share * (b - a));
  return share ? mix(frames[first], frames[first + 1]) : frames[first];
}

function rowsOf(columns) {
  const entries = Object.entries(columns);
  const length = entries.find(([, column]) => Array.isArray(column))?.[1].length ?? 1;
  return range(length).map((i) => {
    const row = {};
    for (const [name, column] of entries) row[name] = Array.isArray(column) ? column[i] : column;
    return row;
  });
}
