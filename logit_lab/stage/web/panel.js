// One panel: a heading, a canvas, a chart over it, and the handles over that.
import { Chart } from "./chart.js";
import { element, shape } from "../../web/dom.js";
import { Editor } from "./editor.js";
import { at, panelValues } from "./film.js";
import { handleFor } from "./handle.js";
import { PAINTERS } from "./painters.js";
import { spread } from "./spread.js";
import { StillLines } from "./still_lines.js";
import { onTap } from "./tap.js";
import { MARKS } from "./theme.js";

// How much taller a diagram may be drawn than it was designed.
const MOST_STRETCH = 1.35;

export class Panel {
  constructor(stage, plan, area) {
    this.stage = stage;
    this.title = element("b");
    this.keys = element("span", { class: "keys" });
    this.canvas = element("canvas", { width: 0 });
    this.backdrop = element("div", { class: "backdrop" }, this.canvas);
    this.picture = element("div", { class: "picture", role: "img" }, element("div", { "aria-hidden": true }));
    this.surface = element("div", { class: "surface" });
    this.stillLines = new StillLines();
    this.body = element("div", { class: "body" }, this.backdrop, this.stillLines.node, this.picture, this.surface);
    this.heading = element("div", { class: "heading" }, this.title, this.keys);
    this.node = element(
      "div",
      { class: "panel", "data-panel": plan.name, style: `grid-area:${area}` },
      this.heading,
      this.body,
    );
    this.chart = new Chart(plan.chart, this.picture.firstChild, stage.bundle.vegaEmbed);
    this.handles = plan.handles.map((handle) => handleFor(this, handle));
    this.surface.append(...this.handles.flatMap((handle) => handle.grip?.node ?? []));
    this.surface.append(...this.handles.map((handle) => handle.node));
    if (plan.click_moves) onTap(this.surface, (event) => this.handles[0].jumpTo(event));
    this.surface.classList.toggle("clickable", Boolean(plan.click_moves || plan.editor));
    this.editor = plan.editor && new Editor(this);
  }

  /** Two plans with the same signature can share one Panel, and so its Vega view. */
  static signature({ name, chart, handles, editor, painter }) {
    return JSON.stringify([name, chart.usermeta.name, handles, Boolean(editor), painter?.kind]);
  }

  load(plan) {
    this.plan = plan;
    this.editor?.load(plan.editor);
    this.restyle();
  }

  restyle() {
    const { words, colours } = this.stage;
    this.painted = [];
    const shown = this.plan.keys.filter(({ layer }) => !this.stage.hidden.includes(layer));
    const style = JSON.stringify([shown, colours, this.stage.message.language]);
    if (style === this.style) return;
    this.style = style;
    const keys = shown.map(({ text, colour, mark }) => ({
      mark,
      parts: [keyMark(mark, colours[colour]), element("span", {}, words.plain(text, this.stage.values))],
    }));
    this.keys.replaceChildren(
      ...(this.editor?.tools(keys) ?? keys.map(({ parts }) => element("span", { class: "key" }, ...parts))),
    );
  }

  close() {
    this.chart.close();
    this.node.remove();
  }

  measure() {
    const { font } = this.stage;
    const [outerWidth, outerHeight] = [this.body.clientWidth, this.body.clientHeight];
    const padding = Object.fromEntries(
      Object.entries(this.plan.chart.usermeta.padding).map(([side, ems]) => [side, Math.round(ems * font)]),
    );
    const width = Math.max(20, outerWidth - padding.left - padding.right);
    const height = Math.max(20, outerHeight - padding.top - padding.bottom);
    this.frame = { width, height, padding };
    const place = `left:${padding.left}px;top:${padding.top}px;width:${width}px;height:${height}px`;
    this.backdrop.style.cssText = this.surface.style.cssText = place;
  }

  draw() {
    const { plan, stage } = this;
    const { words, colours, font, position } = stage;
    const values = panelValues(plan, stage.values, position);
    const say = (part) =>
      words.has(`${plan.name}.${part}`) ? words.plain({ say: `${plan.name}.${part}` }, values) : "";
    this.values = values;
    this.box = this.fitted(values.box ?? at(plan.box, position));
    if (this.origin) this.box = this.origin.holdAxes(this.box, values);
    if (this.editor) values.points = this.editor.apply(values.points);
    if (plan.painter) Object.assign(values, ...this.paint(values));
    this.origin?.addTrace(values, this.box);
    this.stillLines.draw(values.stillLines, this);
    if (values.labelsAvoid) values.labels = spread(values.labels, values.labelsAvoid, this, font);
    if (this.title.textContent !== say("title")) this.title.textContent = say("title");
    if (!stage.moving || !this.picture.ariaLabel) this.picture.ariaLabel = say("alt");
    for (const handle of [...this.handles, this.editor]) handle?.place();
    for (const handle of this.handles) handle.keepInside?.();
    const titles = {
      xTitle: words.plain(values.xTitle, values) ?? say("x"),
      yTitle: words.plain(values.yTitle, values) ?? say("y"),
    };
    const signals = { ...values, ...titles, box: this.box, colours, font, marks: MARKS };
    if (plan.in_letters)
      signals.font = Math.min(1.4 * font, this.frame.width / this.box[1], this.frame.height / this.box[3]);
    for (const name of stage.hidden) if (plan.chart.usermeta.tables.includes(name)) signals[name] = null;
    return this.chart.draw(signals, this.frame, (text, row) => words.plain(text, { ...values, ...row }));
  }

  /** The tables of each of the painter's passes. */
  paint(values) {
    const { box, canvas, plan } = this;
    const { colours } = this.stage;
    const moving = this.stage.moving || Boolean(this.origin);
    return PAINTERS[plan.painter.kind].slice(0, plan.painter.passes).map(({ draw, inputs }, pass) => {
      const [last, now] = [this.painted[pass], [...box, ...inputs(plan.painter, values)]];
      if (!last?.inputs.every((input, i) => input === now[i]) || (last.moving && !moving)) {
        const tables = draw(plan.painter, { values, box, colours, canvas, moving });
        this.painted[pass] = { inputs: now, tables, moving };
      }
      return this.painted[pass].tables;
    });
  }

  fitted(box) {
    const { aspect } = this.plan;
    const [left, right, bottom, top] = box;
    const { width, height } = this.frame;
    if (this.plan.in_letters) {
      const spare = Math.max(0, (right * height) / width / MOST_STRETCH - top) / 2;
      return [left, right, -spare, top + spare];
    }
    if (!aspect) return box;
    const perPixel = Math.max((right - left) / width, (top - bottom) / aspect / height);
    const around = (middle, span) => [middle - span / 2, middle + span / 2];
    return [
      ...around((left + right) / 2, perPixel * width),
      ...around((bottom + top) / 2, perPixel * aspect * height),
    ];
  }

  /** Pixels are counted from the top left of the plot. Only panels with linear axes have handles. */
  toPixels(x, y) {
    const [left, right, bottom, top] = this.box;
    return [
      ((x - left) / (right - left)) * this.frame.width,
      ((top - y) / (top - bottom)) * this.frame.height,
    ];
  }

  fromPixels(across, down) {
    const [left, right, bottom, top] = this.box;
    const share = (pixels, whole) => Math.min(1, Math.max(0, pixels / whole));
    return [
      left + share(across, this.frame.width) * (right - left),
      top - share(down, this.frame.height) * (top - bottom),
    ];
  }

  pixelsOf(event) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}

function keyMark(mark, colour) {
  const line = { d: "M-1.5,0H1.5", stroke: colour, "stroke-width": 0.5 };
  const styles = {
    solid: line,
    dashed: { ...line, "stroke-dasharray": "1.1 .8" },
    hollow: { d: MARKS[1], fill: "none", stroke: colour, "stroke-width": 0.35, transform: "scale(.85)" },
    ring: { d: MARKS[1], fill: "none", stroke: colour, "stroke-width": 0.2, transform: "scale(1.3)" },
  };
  return shape(
    "svg",
    { viewBox: "-1.5 -1.5 3 3", "aria-hidden": true, "data-mark": mark },
    shape("path", styles[mark] ?? { d: MARKS[mark], fill: colour }),
  );
}
