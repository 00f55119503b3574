// Adding, moving and removing points. The list of edits is a setting; engine/edits.py describes its text.
import { element, indexOfLeast } from "../../web/dom.js";
import { Handle } from "./handle.js";
import { onTap } from "./tap.js";

const REACH_PX = { mouse: 9, touch: 14 };

export class Editor {
  constructor(panel) {
    Object.assign(this, { panel, stage: panel.stage, label: 1, selected: null, gap: 0 });
    this.handle = new Handle(panel, "point", {
      where: () => this.point() && [this.point().x, this.point().y],
      move: (x, y) => this.edit(this.selected, { label: this.point().label, x, y }),
      drop: () => this.save(),
    });
    this.handle.node.classList.add("selection");
    this.handle.node.addEventListener(
      "keydown",
      ({ key }) => ["Delete", "Backspace"].includes(key) && this.remove(),
    );
    panel.surface.append(this.handle.node);
    // A mouse drags a point at once. A finger must tap it first, or no one could scroll past the picture.
    panel.surface.onpointerdown = (event) => {
      this.pointer = event.pointerType === "mouse" ? "mouse" : "touch";
      if (event.target === panel.surface && this.pointer === "mouse" && this.selectNear(event))
        this.handle.grab(event);
    };
    onTap(panel.surface, (event) => {
      if (!this.selectNear(event)) this.add(...panel.fromPixels(...panel.pixelsOf(event)));
    });
  }

  load({ stamp, edits, limit, first_new_id }) {
    const sameRows = stamp === this.stamp;
    Object.assign(this, { stamp, limit, firstNewId: first_new_id, applied: null });
    // The server's answer to one edit must not undo those made since.
    if (sameRows && (this.unsaved || this.stage.outbox.settings.edits !== undefined)) return;
    this.edits = new Map(
      edits.map(([id, point]) => [id, point && { label: point[0], x: point[1], y: point[2] }]),
    );
    if (!sameRows) Object.assign(this, { selected: null, unsaved: false });
  }

  /** The classes' keys become the buttons that choose what a click adds. */
  tools(keys) {
    const say = (key) => this.stage.words.plain({ say: `editor.${key}` });
    const choose = (label) => (event) => {
      this.label = label;
      for (const [k, button] of buttons.entries()) button.ariaPressed = k === label;
      const byKeyboard = event.detail === 0;
      if (byKeyboard)
        this.add(...this.panel.fromPixels(this.panel.frame.width / 2, this.panel.frame.height / 2), true);
    };
    const classes = keys.filter(({ mark }) => typeof mark === "number");
    this.label = Math.min(this.label, classes.length - 1);
    const buttons = classes.map(({ mark, parts }) =>
      element(
        "button",
        { class: "key", "aria-pressed": mark === this.label, onclick: choose(mark) },
        ...parts,
      ),
    );
    const others = keys.slice(classes.length).map(({ parts }) => element("span", { class: "key" }, ...parts));
    this.removeButton = element(
      "button",
      { class: "key", hidden: "", onclick: () => this.remove() },
      say("remove"),
    );
    this.nextButton = element(
      "button",
      { class: "key for-keyboard", onclick: () => this.selectNext() },
      say("next"),
    );
    return [element("span", { class: "key" }, say("add")), ...buttons, ...others, this.nextButton, this.removeButton];
  }

  apply(points) {
    if (this.applied?.from !== points) {
      // An added point that has since been removed has no edit left, but may still be in the film.
      const rows = new Map(points.filter(({ id }) => id < this.firstNewId).map((point) => [point.id, point]));
      for (const [id, edit] of this.edits) {
        if (edit) rows.set(id, { test: false, ...rows.get(id), id, ...edit });
        else rows.delete(id);
      }
      this.applied = { from: points, rows: [...rows.values()] };
    }
    return (this.rows = this.applied.rows);
  }

  place() {
    this.handle.place();
    this.removeButton.hidden = !this.point();
  }

  point() {
    return this.rows.find(({ id }) => id === this.selected);
  }

  select(id, focus) {
    this.selected = id;
    this.apply(this.applied?.from ?? this.rows);
    this.place();
    if (focus) this.handle.node.focus();
  }

  selectNear(event) {
    const [across, down] = this.panel.pixelsOf(event);
    const distances = this.rows
      .map(({ x, y }) => this.panel.toPixels(x, y))
      .map(([a, d]) => Math.hypot(a - across, d - down));
    const nearest = indexOfLeast(distances);
    if (distances[nearest] > REACH_PX[this.pointer]) return false;
    this.select(this.rows[nearest].id);
    return true;
  }

  selectNext() {
    const next = this.point() ? this.rows.indexOf(this.point()) + 1 : this.gap;
    this.select(this.rows[next % this.rows.length].id, true);
  }

  add(x, y, focus) {
    const id = Math.max(this.firstNewId - 1, ...this.edits.keys()) + 1;
    if (!this.edit(id, { label: this.label, x, y })) return;
    this.select(id, focus);
    this.save();
  }

  remove() {
    const point = this.point();
    if (!point) return;
    const others = this.rows.filter((other) => other !== point);
    if (!others.some((other) => !other.test && other.label === point.label))
      return this.stage.caption.warn("editor.last");
    if (point.test && !others.some((other) => other.test)) return this.stage.caption.warn("editor.last_test");
    if (!this.edit(point.id, null)) return;
    Object.assign(this, { selected: null, gap: this.rows.indexOf(point) });
    // The handle and the remove button both go. From here, Enter takes up the point after this one.
    this.nextButton.focus({ preventScroll: true });
    this.save();
  }

  edit(id, change) {
    if (!this.edits.has(id) && this.edits.size >= this.limit)
      return this.stage.caption.warn("editor.full", { limit: this.limit });
    if (change || id < this.firstNewId) this.edits.set(id, change);
    else this.edits.delete(id);
    Object.assign(this, { applied: null, unsaved: true });
    this.stage.redraw();
    return true;
  }

  save() {
    const [left, right, bottom, top] = this.panel.box;
    // Three digits of the picture's width are finer than a pixel, and keep the link short.
    const short = (value, span) => Number(value.toFixed(Math.max(0, Math.ceil(3 - Math.log10(span)))));
    const text = ([id, edit]) =>
      edit ? [id, edit.label, short(edit.x, right - left), short(edit.y, top - bottom)].join("_") : id;
    this.unsaved = false;
    this.stage.outbox.add({ edits: this.edits.size ? [this.stamp, ...[...this.edits].map(text)].join("~") : "" });
  }
}
