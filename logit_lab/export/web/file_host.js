// @ts-check
// The stage in an HTML file, with the films that html.py has baked into it.
/** @import { Bundle, Changes, Message } from "../../stage/web/host.js" */
import { indexOfLeast } from "../../stage/web/dom.js";
import { unpack } from "../../stage/web/film.js";
import { mountStage, NARROW_PX, themeBehind } from "../../stage/web/host.js";

/**
 * @typedef {{ panels: number[], values: Record<string, number> }} BakedFilm The numbers index `parts`.
 *
 * @typedef {object} Contents
 * @property {Omit<Message, "readFilm">} header
 * @property {{ settings: Record<string, number>, film: BakedFilm }[]} films The first is the one to open on.
 * @property {string[]} parts
 */

/**
 * @param {HTMLElement} parent
 * @param {Bundle} bundle
 * @param {Uint8Array<ArrayBuffer>} zipped
 */
export async function play(parent, bundle, zipped) {
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Contents} */
  const { header, films, parts } = await new Response(stream).json();
  const [opening, ...snaps] = films;
  let [visit, shown, byKey] = [0, opening, false];
  for (const type of ["keydown", "pointerdown"])
    parent.addEventListener(type, () => (byKey = type === "keydown"), { capture: true });

  /** @param {typeof opening} next @param {string | null} answers */
  const show = (next, answers = null) => {
    shown = next;
    stage.show({ ...header, visit: visit++, answers, readFilm: () => assemble(next.film, parts) });
  };
  // Any other change is left unanswered, and so stays on the stage.
  const stage = mountStage(parent, bundle, (report) => {
    // An arrow key's step is too short to leave the place where it started.
    const places = snaps.filter((snap) => !byKey || snap !== shown);
    const distances = places.map(({ settings }) => distance(settings, report.settings));
    if (distances.some(Number.isFinite)) show(places[indexOfLeast(distances)], report.id);
  });

  const [dark, phone] = ["(prefers-color-scheme: dark)", `(max-width: ${NARROW_PX}px)`].map(matchMedia);
  const size = { height: "100%", fontSize: "1rem", font: getComputedStyle(parent).fontFamily };
  const style = () => stage.style({ ...themeBehind(parent), ...size, narrow: phone.matches });
  dark.onchange = phone.onchange = style;
  style();
  show(opening);
}

/**
 * NaN if the changes are to other settings.
 * @param {Record<string, number>} settings
 * @param {Changes} changes
 */
function distance(settings, changes) {
  return Math.hypot(...Object.entries(settings).map(([name, value]) => value - Number(changes[name])));
}

/**
 * @param {BakedFilm} film
 * @param {string[]} parts
 */
function assemble(film, parts) {
  /** @param {number} number */
  const part = (number) => JSON.parse(parts[number]);
  const values = Object.entries(film.values).map(([name, number]) => [name, part(number)]);
  return unpack({ ...film, panels: film.panels.map(part), values: Object.fromEntries(values) });
}
