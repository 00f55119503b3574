// Things to drag, by mouse, thumb or arrow keys. Only the handle itself takes a touch, so the page still scrolls.
import { clamp, element } from "../../web/dom.js";
import { LineGrip } from "./line_grip.js";
import { formatted } from "../../web/words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PAUSE_MS = 350;

export class Handle {
  /** `where()` gives [x, y], `move(x, y)` follows the drag, and `drop()` ends it. */
  constructor(panel, name, { where, move, drop, nudge }) {
    Object.assign(this, { panel, name, where, move, drop, nudge });
    this.node = element("button", {
      class: "handle",
      "data-handle": name,
      onpointerdown: (event) => this.grab(event),
      onkeydown: (event) => this.press(event),
    });
  }

  place() {
    const point = this.where();
    this.node.hidden = !point;
    if (!point) return;
    this.grip?.place(this.line(this.panel.values));
    const { frame, stage } = this.panel;
    const [across, down] = this.panel.toPixels(...point);
    this.pixels = [clamp(across, 0, frame.width), clamp(down, 0, frame.height)];
    this.node.style.transform = `translate(${this.pixels[0]}px, ${this.pixels[1]}px)`;
    const name = stage.words.plain({ say: `handle.${this.name}` }, this.panel.values);
    const [x, y] = point.map((value) => formatted(value, ".3~g"));
    if (!stage.moving) this.node.ariaLabel = stage.words.plain({ say: "handle.label" }, { name, x, y });
  }

  /** Lets the handle be taken anywhere along the boundary of the model that `line(values)` gives. */
  extendAlong(line) {
    this.line = line;
    this.grip = new LineGrip(this.panel, (event, onLine) => this.grab(event, onLine));
  }

  grab(event, from = this.pixels) {
    const { node, panel } = this;
    const start = panel.pixelsOf(event);
    let moved = false;
    node.setPointerCapture(event.pointerId);
    node.onpointermove = (next) => {
      moved = true;
      Object.assign(panel.stage, { dragging: true, held: panel });
      this.move(
        ...panel.fromPixels(...panel.pixelsOf(next).map((pixels, axis) => from[axis] + pixels - start[axis])),
      );
    };
    node.onlostpointercapture = () => {
      node.onpointermove = null;
      Object.assign(panel.stage, { dragging: false, held: null });
      node.focus({ preventScroll: true });
      if (moved) this.drop();
      panel.stage.redraw();
    };
  }

  jumpTo(event) {
    this.move(...this.panel.fromPixels(...this.panel.pixelsOf(event)));
    this.drop();
  }

  press(event) {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const stride = event.shiftKey ? 30 : 6;
    if (this.nudge) this.nudge((direction[0] - direction[1]) * (event.shiftKey ? 5 : 1));
    else
      this.move(
        ...this.panel.fromPixels(
          ...(this.pixels = this.pixels.map((pixels, axis) => pixels + stride * direction[axis])),
        ),
      );
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.drop(), KEY_PAUSE_MS);
  }
}

/** The handle that a film's Handle record describes. */
export function handleFor(panel, { name, x, y, saves, layer }) {
  const { stage } = panel;
  const valueOf = (axis) => (typeof axis === "string" ? panel.values[axis] : axis);
  const where = () => (stage.hidden.includes(layer) ? null : [valueOf(x), valueOf(y)]);
  const tracks = () => [x, y].map((axis) => stage.film.values[axis]?.track);
  if (tracks().some(Boolean)) {
    const move = (...point) => {
      const [xs, ys] = tracks();
      const [across, down] = panel.toPixels(...point);
      stage.clock.seekNearest((frame) => {
        const pixels = panel.toPixels(xs?.[frame] ?? point[0], ys?.[frame] ?? point[1]);
        return Math.hypot(pixels[0] - across, pixels[1] - down);
      });
    };
    return new Handle(panel, name, {
      where,
      move,
      drop: () => stage.clock.save(),
      nudge: (by) => stage.clock.step(by),
    });
  }
  const move = (toX, toY) => {
    const direct = Object.fromEntries(
      [
        [x, toX],
        [y, toY],
      ].filter(([axis]) => typeof axis === "string"),
    );
    stage.set(stage.follower?.drags?.[name]?.(stage.values, toX, toY) ?? direct);
  };
  const handle = new Handle(panel, name, { where, move, drop: () => stage.save(saves) });
  if (stage.follower?.lines?.[name]) handle.extendAlong(stage.follower.lines[name]);
  // A handle is drawn at the edge if the picture has shrunk past it. Its numbers must be the edge's too.
  if (saves.join() === [x, y].join())
    handle.keepInside = () => {
      if (!where()) return;
      const [across, down] = panel.toPixels(...where());
      if (Math.hypot(across - handle.pixels[0], down - handle.pixels[1]) > 0.5)
        move(...panel.fromPixels(...handle.pixels));
    };
  return handle;
}
