// @ts-check
// Cuts a film down to what the stage shows of it at one frame. The result is a film too, built up from the
// marks and words in sight, so nothing else can be read out of it. still.py runs this without a browser.
/** @import { Message } from "./host.js" */

import { PLACEHOLDER, Words } from "../../web/words.js";
import { at, filmValues, frameNearest, panelValues } from "./film.js";
import { framing } from "./framing.js";
import { PAINTERS } from "./painters.js";

/**
 * @typedef {Record<string, any>} Values
 * @typedef {{ position: number, words: Words, shows: (layer: string) => boolean }} Sight
 */

// The stage works these out for itself.
const OWN_SIGNALS = ["schema", "box", "colours", "font", "marks", "xTitle", "yTitle"];
// Layers of which a clear row leaves no trace.
const VANISHING = ["points", "rings", "dots", "first_dots", "rules", "arrows", "boxes"];

/**
 * @param {any} film
 * @param {{ words: Record<string, string>, live: Values, cue: Message["cue"] }} message
 * @param {(path: string) => any} load
 * @param {boolean} described Keep the descriptions for screen readers, which tell of hidden layers too.
 */
export function still(film, { words: templates, live, cue }, load, described) {
  const track = film.clock ? film.values[film.clock.over].track : [0];
  const position = cue === "start" ? 0 : frameNearest(track, cue ? null : live[film.clock?.over]);
  const follower = film.follower && load(`views/${film.follower}.js`);
  const values = filmValues({ film, position, live, unsaved: {}, follower });
  const hidden = live.hide?.split(",") ?? [];
  /** @type {Sight} */
  const sight = { position, words: new Words(templates), shows: (layer) => !hidden.includes(layer) };
  const { plans, layout } = framing(film, live.shown_panels);

  /** @type {Record<string, string>} */
  const words = { "handle.point": "", "handle.label": "" };
  /** @type {Values} */
  const kept = {};
  let count = 0;
  for (const line of ["formula", "reading"].filter(sight.shows))
    kept[line] = [values[line] ?? []].flat().map((sentence, i) => {
      words[`${line}.${i}`] = sight.words
        .template(sentence)
        .replace(PLACEHOLDER, (/** @type {string[]} */ ...[, name, format]) => {
          kept[`printed${++count}`] = sight.words.value(values, name, format);
          return `[[printed${count}]]`;
        });
      return { say: `${line}.${i}` };
    });
  // Even a panel's name can be the answer.
  const panels = plans.map((plan, i) => {
    Object.assign(words, { [`${i}.title`]: "[[title]]", [`${i}.alt`]: "[[alt]]" });
    return { name: `${i}`, ...panel(plan, panelValues(plan, values, position), sight, described) };
  });
  // The reading moves down where the formula is hidden.
  const hide = sight.shows("formula") ? "" : "formula";
  return { film: { layout, panels, values: kept, dials: [], opening: [] }, words, live: { hide } };
}

/** @param {any} plan @param {Values} values @param {Sight} sight @param {boolean} described */
function panel(plan, values, sight, described) {
  const { position, words, shows } = sight;
  /** @param {string} part */
  const say = (part) =>
    words.has(`${plan.name}.${part}`) ? words.plain({ say: `${plan.name}.${part}` }, values) : "";
  const box = values.box ?? at(plan.box, position);
  const [, ...passes] = plan.painter ? PAINTERS[/** @type {"field"} */ (plan.painter.kind)] : [];
  /** @type {any} */
  const scene = { values, box: plan.aspect ? widened(box) : box };
  Object.assign(values, ...passes.map(({ draw }) => draw(plan.painter, scene)));

  const title = shows("titles") ? say("title") : "";
  const [xTitle, yTitle] = ["x", "y"].map((axis) => words.plain(values[`${axis}Title`], values) ?? say(axis));
  const alt = described ? say("alt") : [title, xTitle, yTitle].filter(Boolean).join(", ");
  const { painter, painted } = shows("shading") && plan.painter ? shading(plan.painter, values) : {};
  /** @param {string | number} axis */
  const place = (axis) => (typeof axis === "string" ? values[axis] : axis);
  return {
    chart: plan.chart,
    box,
    aspect: plan.aspect,
    in_letters: plan.in_letters,
    painter,
    values: { ...marks(plan.chart, values, sight), ...painted, title, xTitle, yTitle, alt },
    handles: plan.handles
      .filter((/** @type {Values} */ { layer }) => shows("handles") && shows(layer))
      .map((/** @type {Values} */ { x, y }) => ({
        name: "point",
        x: place(x),
        y: place(y),
        saves: [],
      })),
    keys: (shows("keys") ? plan.keys : [])
      .filter((/** @type {Values} */ { layer }) => shows(layer))
      .filter(
        (/** @type {Values} */ { mark }) =>
          !["solid", "dashed"].includes(mark) || !plan.painter || shows("boundaries"),
      )
      .map((/** @type {Values} */ key) => ({ ...key, text: words.plain(key.text, values) })),
  };
}

/** A panel with an aspect shows more than its box, by as much as its shape asks. @param {number[]} box */
function widened([left, right, bottom, top]) {
  return [2 * left - right, 2 * right - left, 2 * bottom - top, 2 * top - bottom];
}

/** A painter that only paints its canvas, and the values that it paints. @param {Values} plan @param {Values} values */
function shading({ boundaries, rings, levels, model, ...plan }, values) {
  const painted = { field: { model: values[model] }, tiles: { images: values.images } };
  return {
    painter: { ...plan, model: "model", passes: 1 },
    painted: painted[/** @type {"field"} */ (plan.kind)],
  };
}

/** The rows, columns and signals that a chart draws. @param {any} chart @param {Values} values @param {Sight} sight */
function marks(chart, values, { words, shows }) {
  const spec = JSON.stringify(chart);
  /** @param {RegExp} pattern */
  const named = (pattern) => [...new Set([...spec.matchAll(pattern)].map(([, name]) => name))];
  const columns = named(/(?:datum\.|"field":")(\w+)/g).concat("gap");
  const signals = named(/\$(\w+)/g).filter((name) => !OWN_SIGNALS.includes(name));
  /** @type {Values} */
  const kept = Object.fromEntries(signals.map((name) => [name, values[name]]));
  const layers = chart.usermeta.name.split(" ");
  for (const [i, table] of chart.usermeta.tables.entries()) {
    if (!shows(table)) continue;
    const [kind] = layers[i].split(":");
    /** @type {Values[]} */
    const rows = values[table] ?? [];
    kept[table] = rows
      .filter((row) => kind !== "trails" || row.x <= values.until)
      .slice(0, kind === "first_dots" ? Math.ceil(values.until) : undefined)
      .filter((row) => row.opacity !== 0 || !VANISHING.includes(kind))
      .map((row) =>
        Object.fromEntries(
          columns.map((name) => [name, words.plain(row[name], row[name]?.say && { ...values, ...row })]),
        ),
      );
  }
  if (kept.labels) kept.labelsAvoid = values.labelsAvoid?.map((/** @type {Values} */ { x, y }) => ({ x, y }));
  return { ...kept, stillLines: values.stillLines };
}
