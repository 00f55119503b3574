// @ts-check
// A moment's words at one of its steps, around a place for its picture.
/** @import { Moment, Step } from "./position.js" */
/** @import { Say } from "../../web/widgets.js" */
import { NARROW_PX } from "../../stage/web/host.js";
import { element, sum } from "../../web/dom.js";
import { numberLine, withUnit } from "../../web/number_line.js";
import { kept, render } from "../../web/render.js";
import { marked } from "../../web/widgets.js";

/**
 * @typedef {object} Poll What a room knows of one moment.
 * @property {number} joined
 * @property {number} answered In the round that is on screen.
 * @property {number[][]} rounds For each round, the count for each choice, or for each place on a number's line.
 * @property {number[][]} lines
 * @property {number | null} median Of the estimates.
 */

/** @typedef {{ url: string, text: string }} Page One page of a lecturer's slides. */

export const LETTERS = "ABCDE";
// As shares of the usual size.
const CROWDED = 0.7;
const SMALLEST_TEXT = 0.35;

export class Slide {
  /** @type {HTMLElement} */
  heading = element("header");
  /** @type {HTMLElement} */
  words = element("div", { class: "words" });
  /** @type {HTMLElement} */
  foot = element("div", { class: "foot", "aria-live": "polite" });

  /** @type {HTMLElement} */
  line = element("div", { class: "estimates" });
  /** @type {HTMLElement} */
  page = element("figure", { class: "page" });

  /** @param {Node} picture @param {Node[]} beside What goes under the words. */
  constructor(picture, ...beside) {
    /** @type {HTMLElement} */
    this.side = element("div", { class: "side" }, this.words, ...beside);
    /** @type {HTMLElement} */
    this.node = element(
      "article",
      { class: "slide" },
      this.heading,
      element("main", {}, picture, this.page, this.side),
      this.foot,
    );
  }

  /** @param {Moment} moment @param {Step} step @param {Say} say @param {Poll} [poll] */
  draw(moment, step, say, poll) {
    const revealed = step.phase === "reveal";
    this.node.toggleAttribute("data-has-page", Boolean(moment.page));
    if (!moment.page) render(this.page);
    Object.assign(this.node.dataset, { layout: layoutOf(moment), phase: step.phase });
    this.heading.replaceChildren(marked("h1", moment.question, { "data-testid": "question" }));
    // The line stays in the page, so that its true value drops in only once.
    render(
      this.words,
      marked("div", moment.text, { class: "text" }),
      lines(moment, step.lines),
      choices(moment, revealed, say, revealed ? poll?.rounds : undefined),
      kept(this.line),
    );
    const showsClass = revealed || step.phase === "compare";
    render(this.line, ...estimates(moment, revealed, say, showsClass ? poll : undefined));
    // The place is kept from the start, so that the picture does not move for a takeaway or a vote.
    this.foot.hidden = !moment.takeaway && !moment.choices.length && !moment.isDrawn && !moment.number;
    render(this.foot, ...(revealed ? takeaway(moment) : instruction(moment, step, say, poll)));
  }

  /** After `draw`, for a moment with a page. @param {Page | null | undefined} page @param {Moment} moment @param {Say} say */
  showPage(page, { page: number }, say) {
    const values = { number: `${number}` };
    const image = page && element("img", { src: page.url, alt: page.text || say("page", values) });
    render(this.page, image ?? element("p", {}, say("no_page", values)));
  }

  /** Each part's text is as large as its place allows. Before it gets small, the picture gives way. */
  fit() {
    this.node.toggleAttribute("data-crowded", false);
    const [, , scale] = [this.heading, this.foot, this.side].map(shrinkToFit);
    if (this.node.toggleAttribute("data-crowded", scale < CROWDED)) shrinkToFit(this.side);
  }
}

/** @param {HTMLElement} node */
function shrinkToFit(node) {
  for (let scale = 1; ; scale *= 0.94) {
    node.style.setProperty("--fit", `${scale}`);
    const fits = node.scrollHeight <= node.clientHeight + 1 && node.scrollWidth <= node.clientWidth + 1;
    if (fits || scale < SMALLEST_TEXT) return scale;
  }
}

/** @param {Moment} moment */
function layoutOf({ page, question, takeaway, view, text, lines, choices, number, hasControls }) {
  if (page && !(question || text || takeaway || lines.length || choices.length || number)) return "page";
  if (!view && !page) return "words";
  if (text || lines.length || number) return lines.some(({ reason }) => reason) ? "derivation" : "beside";
  return choices.length ? "choices" : hasControls ? "controls" : "picture";
}

/** Lines to come keep their room. @param {Moment} moment @param {number} shown */
function lines(moment, shown) {
  const items = moment.lines.map(({ html, reason }, i) =>
    element(
      "li",
      { class: i >= shown ? "to-come" : i === shown - 1 ? "newest" : "" },
      marked("span", html),
      ...(reason ? [marked("small", reason)] : []),
    ),
  );
  return element("ul", { class: moment.lines.some(({ reason }) => reason) ? "derived" : "lines" }, ...items);
}

/** @param {Moment} moment @param {boolean} revealed @param {Say} say @param {number[][]} rounds */
export function choices(moment, revealed, say, rounds = []) {
  const isOpinion = moment.answer === null;
  const items = moment.choices.map(({ html, reason }, i) => {
    const isRight = revealed && i === moment.answer;
    const mark = isRight ? [element("b", { role: "img", "aria-label": say("right") }, "\u00a0✓")] : [];
    return element(
      "li",
      { class: revealed && !isOpinion ? (isRight ? "right" : "wrong") : "" },
      element("b", { class: "letter" }, LETTERS[i]),
      element(
        "div",
        {},
        marked("span", html),
        ...mark,
        ...(revealed && reason ? [marked("small", reason)] : []),
        ...rounds.flatMap((counts, round) =>
          sum(counts) ? [bar(counts, i, isOpinion ? "" : say(`round.${round}`))] : [],
        ),
      ),
    );
  });
  return element("ol", { class: "choices" }, ...items);
}

/** A number's line. @param {Moment} moment @param {boolean} revealed @param {Say} say @param {Poll} [poll] */
export function estimates({ number, view, page, text, lines }, revealed, say, poll) {
  if (!number) return [];
  const { median = null, rounds = [] } = poll ?? {};
  const [width, height] =
    view || page || innerWidth <= NARROW_PX ? [180, 120] : [400, text || lines.length ? 90 : 135];
  const line = numberLine(number, {
    pile: rounds[0],
    answer: revealed ? number.answer : undefined,
    width,
    height,
  });
  const summary =
    median === null
      ? "\u00a0"
      : say("median", { count: sum(rounds[0]), value: withUnit(Number(median.toPrecision(6)), number.unit) });
  return [line, element("small", {}, summary)];
}

/** @param {number[]} counts @param {number} choice @param {string} name */
function bar(counts, choice, name) {
  const filled = element("i", { style: `width: ${(100 * counts[choice]) / sum(counts)}%` });
  const count = element("b", {}, `${counts[choice]}`);
  return element("div", { class: "votes" }, element("span", {}, name), element("div", {}, filled), count);
}

/** @param {Moment} moment */
function takeaway(moment) {
  return moment.takeaway
    ? [marked("p", moment.takeaway, { class: "takeaway", "data-testid": "takeaway" })]
    : [];
}

/** @param {Moment} moment @param {Step} step @param {Say} say @param {Poll} [poll] */
function instruction({ isDrawn, number }, { phase }, say, poll) {
  if (phase === "ask") return [];
  const task = number ? `number.${phase}` : isDrawn && phase === "vote" ? "draw" : phase;
  const text = say(`${poll ? "phones" : "hands"}.${task}`);
  if (!poll || (phase !== "vote" && phase !== "revote"))
    return [element("p", { class: "instruction" }, text)];
  const count = element("b", { "data-testid": "answered" }, `${poll.answered}`);
  return [element("p", { class: "instruction" }, text, element("span", {}, `${say("answered")} `, count))];
}
