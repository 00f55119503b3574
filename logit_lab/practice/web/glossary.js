// @ts-check
// The glossary, and the card that a tap on a term or a formula opens.
/** @import { PracticePage } from "./page.js" */
import { element } from "../../web/dom.js";
import { marked } from "../../web/widgets.js";
import { box, row } from "./parts.js";

/**
 * What glossary.py gives:
 * @typedef {{ name: string, meaning: string, elsewhere: string }} Entry
 * @typedef {{ terms: (Entry & { id: string, unit: string | null })[], symbols: (Entry & { glyph: string })[] }} Glossary
 */

/** @param {PracticePage} page */
export function glossaryScreen(page) {
  const { glossary, language } = page.state.course;
  const terms = [...glossary.terms].sort((one, other) => one.name.localeCompare(other.name, language));
  const entries = terms.map((term) =>
    element("div", { id: term.id }, element("dt", {}, term.name), box("dd", {}, ...explanation(page, term))),
  );
  return box(
    "div",
    { class: "glossary" },
    element(
      "section",
      {},
      element("h2", {}, page.say("glossary.symbols")),
      symbolTable(page, glossary.symbols, ["name", "meaning", "elsewhere"]),
    ),
    element("section", {}, element("h2", {}, page.say("glossary.terms")), element("dl", {}, ...entries)),
  );
}

/** The title and the contents of the card for what was tapped, if it has one. @param {PracticePage} page @param {Element[]} tapped Innermost first. */
export function cardFor(page, tapped) {
  const { terms, symbols } = page.state.course.glossary;
  const everything = row(page.link({ glossary: "on" }, page.say("glossary.all")));
  const term = terms.find(({ id }) => tapped.some((node) => node.getAttribute("data-term") === id));
  if (term) return { title: term.name, contents: [box("div", {}, ...explanation(page, term)), everything] };
  const formula = tapped.find((node) => node.matches("math, .formula"));
  if (!formula || tapped.some((node) => node.matches("button, summary, dialog, .glossary"))) return undefined;
  const glyphs = formula.matches("math")
    ? [...formula.querySelectorAll("mi, mo")].map((node) => node.textContent)
    : formula.textContent?.match(/[a-z]+|\S/gi);
  const used = symbols.filter(({ glyph }) => glyphs?.includes(glyph));
  return {
    title: page.say("glossary.symbols"),
    contents: [...(used.length ? [symbolTable(page, used, ["name", "meaning"])] : []), everything],
  };
}

/** @param {PracticePage} page @param {Glossary["terms"][number]} term */
function explanation(page, { meaning, elsewhere, unit }) {
  const { units } = page.state.course;
  const number = units.findIndex(({ id }) => id === unit) + 1;
  return [
    marked("p", meaning),
    elsewhere && box("p", { class: "aside" }, `${page.say("glossary.also")} `, marked("span", elsewhere)),
    number > 0 &&
      box("p", { class: "aside" }, page.link({ unit: unit ?? "" }, `${number}. ${units[number - 1].title}`)),
  ];
}

/** @param {PracticePage} page @param {Entry[]} symbols @param {(keyof Entry)[]} columns @returns {HTMLElement} */
function symbolTable({ say }, symbols, columns) {
  const headings = columns.map((key) => element("th", {}, say(`glossary.${key === "name" ? "here" : key}`)));
  const rows = symbols.map((symbol) => element("tr", {}, ...columns.map((key) => marked("td", symbol[key]))));
  return element("table", {}, element("tr", {}, ...headings), ...rows);
}
