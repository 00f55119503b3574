// @ts-check
// What the stage adds while a slider is held: the value's name, axes that keep still, and a trace of the start.
/** @import { Preview } from "./host.js" */

/** @typedef {Record<string, any>} Values */

const TRACED = ["boundaries", "trails"];
// Vega does not clip these, so they would spill over the axes.
const UNCLIPPED = ["points", "rings", "dots"];
const OF_THE_AXES = ["xTicks", "yTicks", "xFormat", "yFormat"];
const FAINT = { opacity: 0.3, width: 2 };

/** @param {HTMLElement} node @param {Preview | undefined} preview @param {import("../../web/words.js").Words} words */
export function namePreview(node, preview, words) {
  node.hidden = !preview;
  if (!preview) return;
  const [shown, behind] = node.children;
  shown.textContent = words.plain({ say: preview.total ? "preview.share" : "preview.shown" }, preview);
  behind.textContent =
    preview.state === "shown" ? "" : words.plain({ say: `preview.${preview.state}` }, preview);
}

/** A panel as it stood when the slider was taken hold of. */
export class Origin {
  /** @param {{ box: number[], values: Values, plan: any }} panel */
  constructor({ box, values, plan }) {
    this.box = box;
    this.values = values;
    /** A diagram's box is its layout, and must follow its contents. */
    this.hasAxes = !/(hidden|names)( \w+)?$/.test(plan.chart.usermeta.name);
  }

  /** The box to draw in. An axis of steps may only grow, or a longer run would not be seen to end. @param {number[]} own @param {Values} values */
  holdAxes(own, values) {
    if (!this.hasAxes) return own;
    const [left, right, bottom, top] = this.box;
    // Curves that are mostly over the top, as when training blows up, could not be seen at all.
    const above = values.trails?.filter((/** @type {Values} */ { y }) => y > top).length;
    if (above > values.trails?.length / 2) return own;
    const grows = values.trails && own[1] > right;
    if (grows) this.box = [left, own[1], bottom, top];
    this.axes = { ...this.values, ...this.axes, ...(grows && { xTicks: values.xTicks }) };
    for (const name of OF_THE_AXES) values[name] = this.axes[name];
    return this.box;
  }

  /** @param {Values} values @param {number[]} box */
  addTrace(values, [left, right, bottom, top]) {
    if (!this.hasAxes) return;
    const isInside = (/** @type {Values} */ { x, y }) => left <= x && x <= right && bottom <= y && y <= top;
    for (const name of UNCLIPPED.filter((name) => values[name] && !values[name].every(isInside)))
      values[name] = values[name].filter(isInside);
    for (const name of TRACED.filter((name) => values[name] && this.values[name])) {
      const faint = (/** @type {Values} */ row) => ({ ...row, ...FAINT, series: `was ${row.series}` });
      values[name] = [...this.values[name].map(faint), ...values[name]];
    }
  }
}
