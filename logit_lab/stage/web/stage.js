// The stage holds a film's values, and redraws the panels and the sentences whenever they change.
import { Caption } from "./caption.js";
import { Clock } from "./clock.js";
import { element } from "./dom.js";
import { at } from "./film.js";
import { Pace } from "./pace.js";
import { Panel } from "./panel.js";
import { palette } from "./theme.js";
import { Words } from "./words.js";

export class Stage {
  constructor(parent, bundle, send) {
    Object.assign(this, { bundle, send, panels: [], moved: {}, revision: 0 });
    Object.assign(this, { clock: new Clock(this), pace: new Pace(this) });
    this.grid = element("div", { class: "grid" }, this.clock.node);
    this.caption = new Caption(this);
    this.root = element(
      "div",
      { class: "stage", "data-testid": "stage", tabindex: -1 },
      this.grid,
      this.caption.formula,
      this.caption.reading,
    );
    this.root.onkeydown = (event) => {
      if (event.key !== " " || event.target.matches("button:not(.handle)")) return;
      event.preventDefault();
      this.clock.toggle();
    };
    this.node = parent.appendChild(element("div"));
    const css = element("style", {}, bundle.sources["stage/web/stage.css"]);
    this.node.attachShadow({ mode: "open" }).append(css, this.root);
    this.resizes = new ResizeObserver(() => {
      if (!this.film) return;
      this.measured = false;
      this.redraw();
    });
  }

  get position() {
    return this.clock.position;
  }

  get parts() {
    return [this.caption, ...this.panels];
  }

  get moving() {
    return this.clock.playing || this.dragging;
  }

  style(appearance) {
    if (JSON.stringify(appearance) === JSON.stringify(this.appearance)) return;
    const { theme, paper, narrow, height, fontSize, font } = (this.appearance = appearance);
    const { ink, accent } = (this.colours = palette(theme, paper));
    const properties = { paper, ink, accent, height, "font-size": fontSize, font };
    for (const [name, value] of Object.entries(properties)) this.root.style.setProperty(`--${name}`, value);
    this.root.style.colorScheme = theme;
    this.root.classList.toggle("narrow", narrow);
    if (!this.film) return;
    this.measured = false;
    for (const panel of this.panels) panel.restyle();
    this.redraw();
  }

  show(message) {
    const last = this.message;
    this.message = message;
    const sameFilm = message.identity === last?.identity && message.visit === last.visit;
    if (message.language !== last?.language) this.root.lang = message.language;
    if (message.cue !== last?.cue) this.root.dataset.cue = message.cue;
    if (sameFilm && last.cue === "hold" && message.cue === "answer" && this.position === 0)
      this.clock.autoplay();
    if (sameFilm && (message.echo || JSON.stringify(message.live) === JSON.stringify(last.live))) return;
    const film = message.readFilm();
    const follower = film.follower && this.bundle.load(`views/${film.follower}.js`);
    this.load(film, follower, message, message.visit !== last?.visit);
  }

  load(film, follower, { words, live, echo, cue }, newVisit) {
    Object.assign(this, {
      film,
      follower,
      words: new Words(words),
      fresh: true,
    });
    this.caption.warning = null;
    const chosen = Object.entries(live).filter(
      ([name, value]) => value !== null && name !== film.clock?.over,
    );
    this.moved = { ...Object.fromEntries(chosen), ...(echo || this.dragging ? this.moved : {}) };
    this.clock.load(film, live);
    if (cue === "hold" && newVisit) this.clock.position = 0;
    this.derive();
    for (const [name, template] of Object.entries(film.layout))
      this.grid.style.setProperty(`--${name}`, template);
    const signature = film.panels.map(Panel.signature).join();
    if (signature !== this.signature) {
      this.closePanels();
      Object.assign(this, { signature, measured: false });
      this.panels = film.panels.map((plan, i) => new Panel(this, plan, "abcdef"[i]));
      this.clock.node.before(...this.panels.map((panel) => panel.node));
      for (const panel of this.panels) this.resizes.observe(panel.body);
    }
    this.panels.forEach((panel, i) => panel.load(film.panels[i], echo));
    this.draw();
  }

  /** The film at the clock's position, then what was dragged, then what the follower makes of both. */
  derive() {
    this.values = { ...at(this.film.values, this.position), ...this.moved };
    if (this.follower) Object.assign(this.values, this.follower.follow(this.values));
  }

  set(values) {
    Object.assign(this.moved, values);
    this.redraw();
  }

  save(names) {
    this.derive();
    this.send(Object.fromEntries(names.map((name) => [name, Number(this.values[name].toPrecision(7))])));
  }

  redraw() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      this.clock.tick(now);
      this.derive();
      this.draw(this.pace.due(this.parts, now));
      if (this.clock.playing) this.redraw();
    });
  }

  async draw(parts = this.parts) {
    const { fresh, position } = this;
    this.fresh = false;
    this.clock.draw();
    if (!this.measured) {
      // The caption's height decides how much is left for the panels.
      this.caption.draw();
      this.font = parseFloat(getComputedStyle(this.grid).fontSize);
      for (const panel of this.panels) panel.measure();
      this.measured = true;
    }
    await Promise.all(parts.map((part) => part.draw()));
    this.root.dataset.frame = position;
    if (fresh) this.root.dataset.revision = ++this.revision;
  }

  closePanels() {
    this.resizes.disconnect();
    for (const panel of this.panels.splice(0)) panel.close();
  }

  close() {
    this.clock.playing = false;
    this.closePanels();
    this.node.remove();
  }
}
