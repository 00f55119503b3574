// Plays films with no browser, and reports every name that was asked for and was not there.
// test_contract.py runs it beside a copy of the package's scripts, on a file with two lines for each film.
// The values are put together as stage.js, panel.js and handle.js do it; the rest is the stage's own code.
import { readFileSync } from "node:fs";
import { at, readMessage } from "./stage/web/film.js";
import { PAINTERS } from "./stage/web/painters.js";
import { Words } from "./web/words.js";

const GIVEN_BY_THE_PANEL = ["colours", "font", "marks", "box", "xTitle", "yTitle"];
const CLOCK_WORDS = ["play", "pause", "step", "restart"].map((key) => `clock.${key}`);
const EDITOR_WORDS = ["add", "remove", "next", "last"].map((key) => `editor.${key}`);

const canvas = { style: {}, getContext: () => ({ putImageData() {} }) };
const colours = new Proxy({}, { get: () => "#000000" });
globalThis.ImageData = class {
  constructor(width, height) {
    this.data = new Uint8ClampedArray(4 * width * height);
  }
};

const isObject = (node) => node !== null && typeof node === "object";
const isName = (axis) => typeof axis === "string";

function walk(node, visit, name = "") {
  visit(node, name);
  if (!isObject(node) || typeof node[0] === "number") return;
  for (const key of Object.keys(node)) walk(node[key], visit, Array.isArray(node) ? name : key);
}

/** The columns that one mark of a Vega-Lite spec takes from its table. */
function columnsOf(mark) {
  const uses = JSON.stringify(mark).matchAll(/(?:datum\.|"field":")(\w+)/g);
  const derived = ["order", ...(mark.transform ?? []).map((step) => step.as)];
  return new Set(["x", "y", ...[...uses].map((use) => use[1])].filter((name) => !derived.includes(name)));
}

class Check {
  constructor(header, film, follower) {
    Object.assign(this, { film, follower, live: header.live, settings: header.settings });
    this.languages = Object.entries(header.words).map(([language, words]) => [language, new Words(words)]);
    this.missing = new Set();
    this.supplied = new Set();
  }

  need(kind, name, present) {
    (present ? this.supplied : this.missing).add(`${kind} ${name}`);
    return present;
  }

  /** Runs one of the product's scripts on the values, and notes what it reads in vain, at any depth. */
  watch(kind, values, script) {
    const [originals, proxies, found] = [new Map(), new Map(), new Set()];
    const watched = (node) => {
      if (!isObject(node) || typeof node[0] === "number") return node;
      if (proxies.has(node)) return proxies.get(node);
      const proxy = new Proxy(node, {
        get: (target, name) => {
          if (isName(name) && !Array.isArray(target) && (target[name] === undefined || !found.has(name)))
            if (this.need(kind, name, target[name] !== undefined)) found.add(name);
          return watched(target[name]);
        },
      });
      originals.set(proxy, node);
      proxies.set(node, proxy);
      return proxy;
    };
    const plain = (node) => {
      if (!isObject(node) || originals.has(node)) return originals.get(node) ?? node;
      for (const name of Object.keys(node)) if (isObject(node[name])) node[name] = plain(node[name]);
      return node;
    };
    try {
      return plain(script(watched(values)));
    } catch (error) {
      this.missing.add(`error in a ${kind}: ${error.message}`);
    }
  }

  /** A name that is read from a copy of the values escapes `watch`, but spoils what is made of it. */
  sound(result = {}) {
    for (const name of Object.keys(result)) this.supplied.add(`result ${name}`);
    walk(result, (value, name) => {
      if (value === undefined || Number.isNaN(value)) this.missing.add(`result ${name}`);
    });
    return result;
  }

  say(what, values = {}) {
    for (const [language, words] of this.languages) {
      try {
        words.plain(what, values);
      } catch (error) {
        this.missing.add(`${language}: ${error.message}`);
      }
    }
  }

  hasWords(key) {
    for (const [language, words] of this.languages)
      if (!words.has(key)) this.missing.add(`${language}: No words for "${key}"`);
  }

  worded(key) {
    return this.languages.some(([, words]) => words.has(key));
  }

  run() {
    const { clock, dials, panels, values } = this.film;
    const frames = clock?.frames ?? 1;
    walk([values, panels.map((panel) => [panel.values, panel.box])], (node, name) => {
      if (node?.say) this.hasWords(node.say);
      if (node?.track) this.need("frames of", name, node.track.length === frames);
    });
    if (clock) {
      this.need("clock's track", clock.over, values[clock.over]?.track);
      for (const key of CLOCK_WORDS) this.hasWords(key);
    }
    const chosen = Object.fromEntries(
      Object.entries(this.live).filter(([name, value]) => value !== null && name !== clock?.over),
    );
    for (const position of this.positions(frames)) this.draw(position, chosen);
    for (const { name, low, high } of dials) {
      this.need("live setting", name, name in this.live);
      for (const end of [low, high]) this.draw(frames - 1, { ...chosen, [name]: end });
    }
    for (const panel of panels)
      for (const handle of panel.handles) this.drag(panel, handle, frames - 1, chosen);
    return { missing: [...this.missing], supplied: [...this.supplied] };
  }

  /** The first, middle and last frames, and the first frame of each different caption. */
  positions(frames) {
    const { formula, reading } = this.film.values;
    const captions = Array.from({ length: frames }, (_, i) => JSON.stringify(at({ formula, reading }, i)));
    return new Set([0, frames >> 1, frames - 1, ...captions.map((caption) => captions.indexOf(caption))]);
  }

  derive(position, moved) {
    const values = { ...at(this.film.values, position), ...moved };
    if (!this.follower) return values;
    return { ...values, ...this.sound(this.watch("follower", values, this.follower.follow)) };
  }

  drag(panel, { name, x, y, saves }, position, moved) {
    for (const key of saves) this.need("setting", key, this.settings.includes(key));
    if ([x, y].some((axis) => this.film.values[axis]?.track)) return;
    const before = this.derive(position, moved);
    const [left, right, bottom, top] = before.panels?.[panel.name]?.box ?? at(panel.box, position);
    const to = [0.7 * left + 0.3 * right, 0.2 * bottom + 0.8 * top];
    const own = this.follower?.drags?.[name];
    const changes = own
      ? this.sound(this.watch("drag", before, (values) => own(values, ...to)))
      : Object.fromEntries([x, y].map((axis, i) => [axis, to[i]]).filter(([axis]) => isName(axis)));
    const after = this.draw(position, { ...moved, ...changes });
    for (const key of saves) this.need("saved value", key, Number.isFinite(after[key]));
  }

  draw(position, moved) {
    const { clock, dials, panels } = this.film;
    const values = this.derive(position, moved);
    for (const line of ["formula", "reading"])
      if (this.need("caption", line, values[line])) this.say(values[line], values);
    for (const name of [...(clock ? [clock.over] : []), ...dials.map((dial) => dial.name)]) {
      this.need("slider's value", name, Number.isFinite(values[name]));
      this.say({ say: `${name}.name` });
      this.say({ say: `${name}.now` }, values);
    }
    const names = panels.map((panel) => panel.name);
    for (const name of Object.keys(values.panels ?? {})) this.need("panel", name, names.includes(name));
    for (const panel of panels) {
      for (const key of panel.keys) this.say(key.text, values);
      this.drawPanel(panel, position, {
        ...values,
        ...at(panel.values, position),
        ...values.panels?.[panel.name],
      });
    }
    return values;
  }

  drawPanel(panel, position, values) {
    const box = values.box ?? at(panel.box, position);
    for (const { draw } of panel.painter ? PAINTERS[panel.painter.kind] : []) {
      const paint = (watched) => draw(panel.painter, { values: watched, box, colours, canvas, moving: true });
      Object.assign(values, this.watch("painter", values, paint));
    }
    const title = `${panel.name}.title`;
    if (this.need("words", "title", this.worded(title))) this.say({ say: title }, values);
    this.say({ say: `${panel.name}.alt` }, values);
    for (const { name, x, y } of panel.handles) {
      for (const axis of [x, y].filter(isName))
        this.need("handle's value", axis, Number.isFinite(values[axis]));
      this.say({ say: `handle.${name}` }, values);
      this.say({ say: "handle.label" }, { name, x, y });
    }
    if (panel.editor) {
      this.need("column", "points.id", values.points?.[0].id !== undefined);
      for (const key of [...EDITOR_WORDS, "handle.point"]) this.say({ say: key });
      this.say({ say: "editor.full" }, { limit: panel.editor.limit });
    }
    this.drawChart(panel, values);
  }

  drawChart({ name: panel, chart }, values) {
    const signals = new Set(JSON.stringify(chart).match(/(?<=\$)(?!schema)\w+/g));
    for (const name of signals)
      if (!GIVEN_BY_THE_PANEL.includes(name)) this.need("signal", name, values[name] !== undefined);
    if (signals.has("xTitle")) this.say(values.xTitle ?? { say: `${panel}.x` }, values);
    if (signals.has("yTitle")) {
      const named = Boolean(values.yTitle) || this.worded(`${panel}.y`);
      if (!this.worded(`${panel}.title`) || this.need("words", "y under a title", named))
        this.say(values.yTitle ?? { say: `${panel}.y` }, values);
    }
    for (const mark of chart.layer) {
      const { name } = mark.data ?? chart.data;
      const rows = values[name];
      if (!this.need("table", `${panel}.${name}`, Array.isArray(rows)) || !rows.length) continue;
      for (const column of columnsOf(mark)) {
        const filled = rows.some((row) => row[column] !== undefined);
        this.need("column", `${name}.${column}`, filled);
      }
    }
    for (const name of chart.usermeta.tables)
      for (const row of values[name] ?? [])
        for (const text of [row.text, row.name]) if (text?.say) this.say(text, { ...values, ...row });
  }
}

const reports = [];
const lines = readFileSync(process.argv[2], "utf8").split("\n");
for (let i = 0; i < lines.length; i += 2) {
  const message = readMessage(Buffer.from(`${lines[i]}\n${lines[i + 1]}`));
  const film = message.readFilm();
  const follower = film.follower && (await import(`./views/${film.follower}.js`));
  reports.push(new Check(message, film, follower).run());
}
console.log(JSON.stringify(reports));
