// The transport: play, pause, step, scrub and restart. It also holds a film's dials.
import { clamp, element, indexOfLeast, range, shape } from "../../web/dom.js";
import { frameNearest } from "./film.js";

const FILM_MS = 6000;
const ICONS = {
  restart: "M5 5h2.5v14H5zM19 5v14L9 12z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  step: "M5 5v14l10-7zM16.5 5H19v14h-2.5z",
};

export class Clock {
  constructor(stage) {
    Object.assign(this, { stage, position: 0, playing: false });
    const button = (name, onclick) =>
      element(
        "button",
        { class: name, onclick },
        shape("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, shape("path", { d: ICONS[name] })),
      );
    this.buttons = {
      restart: button("restart", () => this.stopAt(0)),
      play: button("play", () => this.toggle()),
      step: button("step", () => this.stopAt((Math.round(this.position) + 1) % (this.last + 1))),
    };
    this.scrubber = slider(this.stage, {
      oninput: ({ target }) => this.seek(Number(target.value)),
      onchange: () => this.save(),
    });
    this.timeline = element("div", { class: "timeline" }, ...Object.values(this.buttons), this.scrubber.node);
    this.dials = new Map();
    this.node = element("div", { class: "transport" });
  }

  load({ clock, dials, values }, live) {
    Object.assign(this, {
      plan: clock,
      playing: false,
      untouched: true,
      last: clock ? clock.frames - 1 : 0,
      position: 0,
    });
    if (clock) {
      this.saves = clock.over in live;
      this.track = values[clock.over].track;
      this.goTo(live);
      // A film that opens at its end, or at a default, plays from the start. A paused one plays on.
      this.untouched = !live.step;
      Object.assign(this.scrubber.input, { min: 0, max: this.last });
    }
    this.dials = new Map(
      dials.map(({ name, low, high, step, stops }) => {
        const dial =
          this.dials.get(name) ??
          slider(this.stage, {
            oninput: ({ target }) =>
              this.stage.set({ [name]: dial.stops[target.value] ?? Number(target.value) }),
            onchange: () => this.stage.save([name]),
          });
        dial.stops = stops;
        const [min, max] = stops.length ? [0, stops.length - 1] : [low, high];
        Object.assign(dial.input, { min, max, step });
        return [name, dial];
      }),
    );
    const parts = [...(clock ? [this.timeline] : []), ...[...this.dials.values()].map((dial) => dial.node)];
    // Putting a node back in its place would take the keyboard's focus away from it.
    if (parts.length !== this.node.children.length || parts.some((part) => !part.parentNode))
      this.node.replaceChildren(...parts);
  }

  goTo(live) {
    Object.assign(this, { playing: false, position: frameNearest(this.track, live[this.plan.over]) });
  }

  /** Play unasked, unless the visitor prefers things to keep still. Then show the end. */
  autoplay() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.seek(this.last);
    else if (!this.playing) this.toggle();
  }

  toggle() {
    if (!this.plan) return;
    if (this.playing) return this.stopAt(Math.round(this.position));
    if (this.position === this.last || this.untouched) this.position = 0;
    Object.assign(this, { playing: true, untouched: false, since: null, from: this.position });
    this.stage.redraw();
  }

  /** Move on to the time of this animation frame. */
  tick(now) {
    if (!this.playing) return;
    this.since ??= now;
    const reached = this.from + ((now - this.since) / FILM_MS) * this.last;
    this.position = Math.min(reached, this.last);
    if (reached >= this.last) this.stopAt(this.last);
  }

  seek(frame) {
    Object.assign(this, { playing: false, untouched: false, position: clamp(frame, 0, this.last) });
    this.stage.redraw();
  }

  stopAt(frame) {
    this.seek(frame);
    this.save();
  }

  seekNearest(distanceOf) {
    this.seek(indexOfLeast(range(this.last + 1).map(distanceOf)));
  }

  step(by) {
    this.seek(Math.round(this.position) + by);
  }

  save() {
    if (this.saves) this.stage.save([this.plan.over]);
  }

  draw() {
    const { words, values } = this.stage;
    for (const [name, { stops, show }] of this.dials) {
      const distances = stops.map((stop) => Math.abs(stop - values[name]));
      show(name, stops.length ? indexOfLeast(distances) : values[name], words, values);
    }
    if (!this.plan) return;
    this.timeline.hidden = "timeless" in values;
    this.scrubber.show(this.plan.over, Math.round(this.position), words, values);
    for (const [name, button] of Object.entries(this.buttons)) {
      const action = name === "play" && this.playing ? "pause" : name;
      const label = words.plain({ say: `clock.${action}` });
      if (button.title === label) continue;
      button.title = button.ariaLabel = label;
      button.querySelector("path").setAttribute("d", ICONS[action]);
    }
  }
}

function slider(stage, events) {
  const input = element("input", { type: "range", ...events });
  input.onpointerdown = () => (stage.dragging = true);
  input.onpointerup = input.onpointercancel = () => {
    stage.dragging = false;
    stage.redraw();
  };
  const now = element("span", { class: "now", "aria-hidden": true });
  const show = (name, value, words, values) => {
    const text = words.plain({ say: `${name}.now` }, values);
    input.value = value;
    if (now.textContent === text) return;
    input.ariaValueText = now.textContent = text;
    input.ariaLabel = words.plain({ say: `${name}.name` });
  };
  return { input, show, node: element("div", { class: "slider" }, input, now) };
}
