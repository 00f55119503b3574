// @ts-check
// A unit: a prediction, the text with its pictures, and a check. Also all the units' texts, to read straight through.
/** @import { Picture } from "./figures.js" */
/** @import { PracticePage } from "./page.js" */
/** @import { Option } from "./parts.js" */
import { element } from "../../web/dom.js";
import { button, marked } from "../../web/widgets.js";
import { checkScreen } from "./check.js";
import { box, optionList, row } from "./parts.js";
import { progress } from "./progress.js";

/**
 * What screens.py gives:
 * @typedef {{ text: string, picture: Picture | null, folds: { title: string, text: string }[] }} Passage
 * @typedef {{ question: Passage, options: Option[], because: string, passages: Passage[], views: { title: string, link: string }[] }} Unit
 */

/** @param {PracticePage} page @param {number} index */
export function unitScreen(page, index) {
  const { say, state } = page;
  const [{ id, check }, next] = state.course.units.slice(index);
  const [{ question, options, because, passages, views }] = state.units;
  const { guess, step } = progress.unit(id);
  /** @param {number | null} guess */
  const open = (guess) => {
    progress.setUnit(id, { guess, step: 1 });
    page.update({}, "outcome");
  };
  const outcome = say(guess === 0 ? "foreseen" : "surprise");
  const prediction = [
    box(
      "div",
      { class: "prompt", "data-key": "question", tabindex: -1 },
      element("h2", {}, say("predict")),
      marked("div", question.text),
    ),
    question.picture && page.figures.at(`${id} before`, question.picture),
    box(
      "div",
      { class: "response", "data-key": "options" },
      optionList(options, open, guess),
      step === 0 && row(button(say("just_read"), () => open(null), { class: "plain" })),
      step > 0 &&
        box(
          "p",
          { class: "outcome", "data-spot": "outcome", tabindex: -1 },
          guess !== null && element("b", {}, `${outcome} `),
          guess !== null && marked("span", because),
        ),
    ),
  ];
  const links = views.map(({ title, link }) => element("a", { href: link }, title));
  const rest = () => [
    ...passages.flatMap((passage, i) => passageParts(page, `${id} ${i}`, passage)),
    links.length > 0 &&
      box(
        "nav",
        { class: "views", "aria-label": say("explore") },
        element("b", {}, say("explore")),
        ...links,
      ),
    ...(state.check
      ? checkScreen(page, check, state.check, (done) => page.onward(next ? { unit: next.id } : {}, done))
      : []),
  ];
  return box("div", { class: "unit", "data-key": id }, ...prediction, ...(step > 0 ? rest() : []));
}

/** @param {PracticePage} page */
export function wholeCourse(page) {
  const { say, state } = page;
  const articles = state.course.units.map(({ id, title }, number) =>
    box(
      "article",
      { id },
      element("h2", {}, `${number + 1}. ${title}`),
      answered(state.units[number]),
      ...state.units[number].passages.flatMap((passage, i) =>
        passageParts(page, `${id} ${i} in all`, passage),
      ),
      row(page.link({ unit: id }, say("to_unit"))),
    ),
  );
  const isBusy = (state.drawn ?? 1) < 1;
  const printAll = async () => {
    if (isBusy) return;
    page.update({ drawn: 0 });
    page.figures.refresh();
    // Drawing the whole book again for each picture would take longer than the pictures do.
    await page.figures.drawAll((drawn) => {
      if (!page.state.place.read) return;
      page.state.drawn = drawn;
      page.node.querySelector("progress")?.setAttribute("value", String(drawn));
    });
    if (!page.state.place.read) return;
    page.update({ drawn: 1 });
    print();
  };
  const printing = row(
    button(say(isBusy ? "drawing" : "print"), printAll, { "data-key": "print", "aria-disabled": isBusy }),
    isBusy && element("progress", { value: state.drawn, "aria-label": say("drawing") }),
  );
  // Pictures take their colours from what lies behind them, and paper is white in any theme.
  return box("div", { class: state.drawn === undefined ? "book" : "book paper" }, printing, ...articles);
}

/** The text builds on its unit's question, so the book tells it too. @param {Unit} unit */
function answered({ question, options }) {
  const right = options.find(({ place }) => place === 0)?.text ?? "";
  return box(
    "div",
    { class: "passage opening", tabindex: -1 },
    marked("div", question.text),
    marked("p", right),
  );
}

/** @param {PracticePage} page @param {string} key @param {Passage} passage */
function passageParts(page, key, { text, picture, folds }) {
  // A tap on a formula focuses its passage, so that the focus comes back there from the card.
  const passage = { class: "passage", tabindex: -1 };
  return [
    marked("div", text, { ...passage, "data-key": key }),
    picture && page.figures.at(key, picture),
    ...folds.map(({ title, text }) =>
      element("details", { class: "fold" }, marked("summary", title), marked("div", text, passage)),
    ),
  ];
}
