// One Vega view of an Altair spec. In a spec, `$name` is a value of the film and a named data set is a table.
import { vega, vegaLite } from "./vega.js";

const compiled = new Map();
const NO_ROWS = [];

function compile(spec) {
  const { name } = spec.usermeta;
  if (!compiled.has(name)) {
    const vegaSpec = vegaLite.compile(spec).spec;
    // Vega-Lite has no expressions in axis titles, though Vega does.
    for (const axis of vegaSpec.axes ?? []) axis.title = { signal: axis.title };
    const signals = [...new Set(JSON.stringify(vegaSpec).match(/\$(?!schema)\w+/g))];
    compiled.set(name, { vegaSpec, signals });
  }
  return compiled.get(name);
}

export class Chart {
  constructor(spec, container) {
    Object.assign(this, compile(spec), { container, tables: spec.usermeta.tables, shown: {} });
  }

  /** `textOf` turns the {say: key} in a row into words. */
  draw(values, frame, textOf) {
    const signalOf = (name) => values[name.slice(1)] ?? null;
    if (!this.view) {
      const signals = this.signals.map((name) => ({ name, value: signalOf(name) }));
      const runtime = vega.parse({ ...this.vegaSpec, signals: [...signals, ...(this.vegaSpec.signals ?? [])] });
      this.view = new vega.View(runtime, { renderer: "svg", container: this.container, hover: false });
    }
    if (this.changed("frame", JSON.stringify(frame))) this.view.width(frame.width).height(frame.height).padding(frame.padding);
    for (const name of this.signals) {
      if (this.changed(name, JSON.stringify(signalOf(name)))) this.view.signal(name, signalOf(name));
    }
    for (const name of this.tables) this.setRows(name, values[name] ?? NO_ROWS, textOf);
    if (this.stale) return (this.stale = false), this.view.runAsync();
  }

  setRows(name, rows, textOf) {
    const worded = rows.some((row) => row.text?.say || row.name?.say);
    if (!worded && this.shown[name] === rows) return;
    // Vega writes into the rows that it is given, so it gets copies.
    const copies = rows.map((row, order) => ({ ...row, order, ...(worded && { text: textOf(row.text, row), name: textOf(row.name, row) }) }));
    if (this.changed(name, worded ? JSON.stringify(copies) : rows)) this.view.data(name, copies);
  }

  changed(name, value) {
    if (this.shown[name] === value) return false;
    this.shown[name] = value;
    return (this.stale = true);
  }

  close() {
    this.view?.finalize();
  }
}
