// One Vega view of an Altair spec. In a spec, `$name` is a value of the film and a named data set is a table.
import { sizeToFit, textWidth } from "./lettering.js";

const NO_ROWS = [];

export class Chart {
  constructor(spec, container, vegaEmbed) {
    const signals = [...new Set(JSON.stringify(spec).match(/\$(?!schema)\w+/g))];
    Object.assign(this, { spec, container, vegaEmbed, signals, shown: {} });
  }

  /** Resolves when this drawing and all before it are on screen. `textOf` turns a row's {say: key} into words. */
  draw(values, frame, textOf) {
    const changes = this.changes(values, frame, textOf);
    const apply = () => this.apply(changes);
    return (this.drawing = this.drawing?.then(apply, apply) ?? apply());
  }

  async apply(changes) {
    if (!this.view) return (this.view = this.embed(changes));
    const view = await this.view;
    const { frame } = changes;
    if (frame) view.width(frame.width).height(frame.height).padding(frame.padding);
    for (const { name, value } of changes.signals) view.signal(name, value);
    for (const [name, rows] of changes.tables) this.refill(view, name, rows);
    if (frame || changes.signals.length || changes.tables.size) await view.runAsync();
  }

  /** Rows are rewritten in place where they can be, so that their SVG elements are kept. */
  refill(view, name, rows) {
    const held = this.held.get(name);
    const kept = held.slice(0, rows.length);
    const change = view.changeset().remove(held.slice(rows.length)).insert(rows.slice(held.length));
    kept.forEach((old, i) => {
      for (const field of Object.keys({ ...old, ...rows[i] })) {
        if (!Object.is(old[field], rows[i][field])) change.modify(old, field, rows[i][field]);
      }
    });
    this.held.set(name, [...kept, ...rows.slice(held.length)]);
    view.change(name, change);
  }

  async embed({ frame, signals, tables }) {
    this.held = tables;
    const patch = (spec) => ({
      ...spec,
      ...frame,
      signals: [...signals, ...(spec.signals ?? [])],
      data: spec.data.map((data) =>
        tables.has(data.name) ? { ...data, values: tables.get(data.name) } : data,
      ),
      // Vega-Lite has no expressions in axis titles, though Vega does.
      axes: (spec.axes ?? []).map((axis) => ({ ...axis, title: { signal: axis.title } })),
    });
    const options = {
      patch,
      expressionFunctions: { sizeToFit, textWidth },
      renderer: "svg",
      actions: false,
      defaultStyle: false,
      tooltip: false,
      hover: false,
    };
    return (await this.vegaEmbed(this.container, this.spec, options)).view;
  }

  /** Only what differs from the last drawing is handed to Vega. */
  changes(values, frame, textOf) {
    const differs = (name, now) => {
      const before = this.shown[name];
      this.shown[name] = now;
      return now !== before;
    };
    const signals = this.signals.map((name) => ({ name, value: values[name.slice(1)] ?? null }));
    const tables = new Map();
    for (const name of this.spec.usermeta.tables) {
      let rows = values[name] ?? NO_ROWS;
      const worded = rows.some((row) => row.text?.say || row.name?.say);
      if (worded)
        rows = rows.map((row) => ({ ...row, text: textOf(row.text, row), name: textOf(row.name, row) }));
      // Vega writes into the rows that it is given, so it gets copies.
      if (differs(name, worded ? JSON.stringify(rows) : rows))
        tables.set(
          name,
          rows.map((row, order) => ({ ...row, order })),
        );
    }
    return {
      frame: differs("frame", JSON.stringify(frame)) && frame,
      signals: signals.filter(({ name, value }) => differs(name, JSON.stringify(value))),
      tables,
    };
  }

  close() {
    this.view?.then((view) => view.finalize());
  }
}
