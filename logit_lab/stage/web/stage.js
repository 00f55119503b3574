// The stage holds a film's values, and redraws the panels and the sentences whenever they change.
import { Caption } from "./caption.js";
import { Clock } from "./clock.js";
import { element } from "../../web/dom.js";
import { filmValues } from "./film.js";
import { framing, panelButtons } from "./framing.js";
import { Outbox } from "./outbox.js";
import { Pace } from "./pace.js";
import { Panel } from "./panel.js";
import { namePreview, Origin } from "./preview.js";
import { palette } from "./theme.js";
import { Words } from "../../web/words.js";

export class Stage {
  constructor(parent, bundle, send) {
    Object.assign(this, { bundle, outbox: new Outbox(send), panels: [], unsaved: {}, revision: 0, drawings: 0 });
    Object.assign(this, { clock: new Clock(this), pace: new Pace(this) });
    this.previewName = element("div", { class: "preview", "data-testid": "previewed", hidden: "" }, element("b"), element("span"));
    this.grid = element("div", { class: "grid" }, this.clock.node, this.previewName);
    this.caption = new Caption(this);
    this.more = element("div", { class: "more" });
    this.root = element(
      "div",
      { class: "stage", "data-testid": "stage", tabindex: -1 },
      this.more,
      this.grid,
      this.caption.formula,
      this.caption.reading,
    );
    this.root.onkeydown = (event) => {
      if (event.key !== " " || event.target.matches("button:not(.handle)")) return;
      event.preventDefault();
      this.toggle();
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

  get hidden() {
    return this.live.hide?.split(",") ?? [];
  }

  /** The live settings: the host's, and over them the visitor's that the host has yet to answer. */
  get live() {
    return { ...this.message.live, ...this.outbox.settings };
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
    const before = last && this.live;
    this.message = message;
    this.outbox.settle(message);
    for (const panel of this.panels) panel.origin = message.preview && panel.box && (panel.origin ?? new Origin(panel));
    const newVisit = message.visit !== last?.visit;
    if (newVisit || message.scene_id !== last.scene_id) this.unsaved = {};
    if (message.language !== last?.language) this.root.lang = message.language;
    if (newVisit || message.identity !== last.identity) return this.load(message, newVisit);
    // The same film: whatever is playing plays on.
    if (this.live[this.film.clock?.over] !== before[this.film.clock?.over]) this.clock.goTo(this.live);
    for (const { editor, plan } of this.panels) editor?.load(plan.editor);
    this.fresh ||= JSON.stringify(this.live) !== JSON.stringify(before) && message.answers === last.answers;
    if (["shown_panels", "hide"].some((name) => this.live[name] !== before[name])) this.arrange();
    else this.redraw();
  }

  load({ readFilm, words, cue }, newVisit) {
    const film = readFilm();
    const follower = film.follower && this.bundle.load(`views/${film.follower}.js`);
    Object.assign(this, { film, follower, words: new Words(words), fresh: true });
    // The host may have hidden the stage since it was measured.
    if (newVisit) this.measured = false;
    this.caption.warning = null;
    this.clock.load(film, this.live);
    const plays = cue === "play" && newVisit;
    if (cue) this.clock.position = cue === "start" || plays ? 0 : this.clock.last;
    if (plays) this.clock.autoplay();
    this.arrange();
  }

  arrange() {
    this.derive();
    const { plans, layout } = framing(this.film, this.live.shown_panels);
    for (const [name, template] of Object.entries(layout)) this.grid.style.setProperty(`--${name}`, template);
    const shown = plans.map(({ name }) => name);
    const focused = this.more.querySelector(":focus")?.dataset.shows;
    const choose = (names) => {
      this.outbox.add({ shown_panels: names });
      this.arrange();
    };
    this.more.replaceChildren(...panelButtons(this.film, shown, (say) => this.words.plain({ say }), choose));
    this.more.querySelector(`[data-shows="${focused}"]`)?.focus();
    this.root.dataset.hide = this.hidden.join(" ");
    const signature = plans.map(Panel.signature).join();
    if (signature !== this.signature) {
      this.closePanels();
      Object.assign(this, { signature, measured: false });
      this.panels = plans.map((plan, i) => new Panel(this, plan, "abcdef"[i]));
      this.clock.node.before(...this.panels.map((panel) => panel.node));
      for (const panel of this.panels) this.resizes.observe(panel.body);
    }
    this.panels.forEach((panel, i) => panel.load(plans[i]));
    const arrangement = (this.arrangement = {});
    this.root.ariaBusy = true;
    this.draw().then(() => arrangement === this.arrangement && (this.root.ariaBusy = null));
  }

  derive() {
    this.values = filmValues(this);
  }

  set(values) {
    Object.assign(this.unsaved, values);
    this.redraw();
  }

  save(names) {
    this.derive();
    const rounded = names.map((name) => [name, Number(this.values[name].toPrecision(7))]);
    this.outbox.add(Object.fromEntries(rounded));
    for (const name of names) delete this.unsaved[name];
    this.redraw();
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

  /** Resolves when the whole picture shows the present values at its present size, and so can be copied. */
  async drawn() {
    const sizes = () => this.panels.map(({ body }) => [body.clientWidth, body.clientHeight]).join();
    let before, count;
    do {
      [before, count] = [sizes(), this.drawings + 1];
      this.measured = false;
      this.derive();
      await this.draw();
    } while (before !== sizes() || count !== this.drawings);
  }

  async draw(parts = this.parts) {
    this.drawings++;
    // Off the page nothing has a size. Coming back is a resize, which draws.
    if (!this.root.isConnected) return;
    const { fresh, position } = this;
    this.fresh = false;
    this.clock.draw();
    namePreview(this.previewName, this.message.preview, this.words);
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

  pause() {
    this.clock.playing = false;
  }

  stop() {
    if (this.clock.playing) this.toggle();
  }

  get isReporting() {
    return this.outbox.id !== null;
  }

  shownValues() {
    this.derive();
    return this.values;
  }

  toggle() {
    this.clock.toggle();
  }

  closePanels() {
    this.resizes.disconnect();
    for (const panel of this.panels.splice(0)) panel.close();
  }

  close() {
    this.pause();
    this.closePanels();
    this.node.remove();
  }
}
