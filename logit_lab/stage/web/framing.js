// @ts-check
// Which of a film's panels are shown, and the buttons that bring the others in.
import { element } from "../../web/dom.js";

/**
 * @typedef {{ wide: string, narrow: string }} Layout
 * @typedef {{ panels: { name: string }[], opening: string[], layout: Layout, fewer: Layout[] }} Film
 */

/**
 * @param {Film} film
 * @param {string | null | undefined} asked The setting: names with commas between them, or "all".
 */
export function framing(film, asked) {
  /** @param {string[]} names */
  const named = (names) =>
    [...new Set(names)].flatMap((name) => film.panels.filter((plan) => plan.name === name));
  const choices = asked === "all" ? [] : [named(asked?.split(",") ?? []), named(film.opening)];
  const plans = choices.find(({ length }) => length) ?? film.panels;
  if (plans.length === film.panels.length) return { plans: film.panels, layout: film.layout };
  return { plans, layout: film.fewer[plans.length - 1] };
}

/**
 * One button for each panel that the film does not open on.
 * @param {Film} film
 * @param {string[]} shown
 * @param {(key: string) => string} say
 * @param {(names: string) => void} choose
 */
export function panelButtons(film, shown, say, choose) {
  const others = film.opening.length ? film.panels.filter(({ name }) => !film.opening.includes(name)) : [];
  return others.map(({ name }) => {
    const pressed = shown.includes(name);
    const onclick = () =>
      choose((pressed ? shown.filter((other) => other !== name) : [...shown, name]).join());
    const attributes = { class: "key", "data-shows": name, "aria-pressed": pressed, onclick };
    return element("button", attributes, `${pressed ? "−" : "+"} ${say(`${name}.button`)}`);
  });
}
