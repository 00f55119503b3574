// @ts-check
// One check. A miss is explained; the next brings the hint, and the one after that the answer.
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Picture } from "./figures.js" */
/** @import { Verdict } from "./judge.js" */
/** @import { PracticePage } from "./page.js" */
/** @import { Option } from "./parts.js" */
import { element } from "../../web/dom.js";
import { button, marked, saying } from "../../web/widgets.js";
import { keepFirstAnswer } from "./first_answer.js";
import { judgeChoice, judgeGoal, judgeNumber } from "./judge.js";
import { box, optionList, remark, row } from "./parts.js";
import { freshAttempt, progress } from "./progress.js";

/**
 * @typedef {object} Check What checks.py gives.
 * @property {string} id
 * @property {"choice" | "number" | "goal" | "calculation"} kind
 * @property {string} task
 * @property {string} [ask]
 * @property {string} [hint]
 * @property {string} answer
 * @property {Picture} [picture]
 * @property {string} [link] To the same exercise in its whole view.
 * @property {Option[]} [options]
 * @property {string} [retry] The calculation that is asked after a wrong choice.
 * @property {number} [value] The right number.
 * @property {number} [tolerance]
 * @property {{ name: string, value: number, why: string }[]} [slips]
 * @property {Record<string, number>} [least] A goal's bounds on the picture's values.
 * @property {Record<string, number>} [most]
 * @property {string} [now] Says what was reached.
 * @property {Query} [solution]
 *
 * @typedef {object} Attempt What is on screen of a check, beside the record in `progress`.
 * @property {string} typed
 * @property {string} [sent] The answer that the verdict is on.
 * @property {Verdict} [verdict]
 */

const HINT = 1;
const ANSWER = 2;

/** @param {PracticePage} page @param {string} id */
export async function loadCheck(page, id) {
  // This stores the seed, so that a reload brings the same numbers.
  progress.setCheck(id, {});
  const { seed, retrying } = progress.check(id);
  /** @type {Check | undefined} */
  const check = await page.ask("check", { check_id: id, seed });
  return retrying && check?.retry ? page.ask("check", { check_id: check.retry, seed }) : check;
}

/**
 * @param {PracticePage} page
 * @param {string} id What the record is kept under.
 * @param {Check} check
 * @param {(done: boolean) => HTMLElement} onward The way on, or the way to skip it.
 */
export function checkScreen(page, id, check, onward) {
  const { say, state } = page;
  const { verdict, typed, sent } = state.attempt;
  const { passed, help, misses, changes, seed } = progress.check(id);
  const isChoice = check.kind === "choice";
  const isCalculation = check.kind === "calculation";
  // Once its answer has been shown, only a fresh attempt can pass.
  const isSpent = !passed && (isChoice ? misses > 0 : help === ANSWER);
  const isOpen = !passed && !isSpent;
  const figureKey = `${id} ${seed}`;

  /** @param {number} level */
  function giveHelp(level) {
    const solved = level === ANSWER && check.solution ? { changes: check.solution } : {};
    progress.setCheck(id, { help: Math.max(level, progress.check(id).help), ...solved });
  }

  /** @param {string} answer @param {Verdict} verdict */
  function settle(answer, verdict) {
    if (verdict.outcome !== "unreadable")
      keepFirstAnswer(page, id, check, { answer, verdict, why: why(page, check, verdict) });
    if (verdict.outcome === "right") progress.setCheck(id, { solved: true, passed: true });
    // Sending the same wrong answer twice must not use up the hint.
    if (verdict.outcome === "wrong" && answer !== sent) {
      progress.setCheck(id, { misses: misses + 1 });
      if (!isChoice) giveHelp(Math.min(misses, check.kind === "goal" ? HINT : ANSWER));
    }
    page.update({ attempt: { ...page.state.attempt, sent: answer, verdict } }, "feedback");
  }

  async function checkGoal() {
    const values = await page.figures.freeze(figureKey);
    if (values && page.state.check === check)
      settle(JSON.stringify(progress.check(id).changes), judgeGoal(check, values));
  }

  function again() {
    const retrying = isSpent && Boolean(check.retry || progress.check(id).retrying);
    progress.setCheck(id, { ...freshAttempt(), retrying });
    page.load({ attempt: { typed: "" } }, "check");
  }

  /** @param {Query} changes */
  function changed(changes) {
    progress.setCheck(id, { changes });
    page.draw();
  }

  const choices = () => {
    const chosen = passed ? 0 : isSpent ? Number(sent ?? -1) : null;
    return optionList(check.options ?? [], (place) => settle(String(place), judgeChoice(place)), chosen);
  };
  // What was measured in a picture is said only while the picture is the same.
  const isCurrent = check.kind !== "goal" || sent === JSON.stringify(changes);
  const feedback = [
    !passed &&
      verdict &&
      isCurrent &&
      remark("wrong", say(isChoice ? "missed" : verdict.outcome), why(page, check, verdict)),
    isOpen && help >= HINT && check.hint && remark("help", say("hint"), check.hint),
    passed && remark(`right ${check.kind}`, say("right"), check.answer),
    isSpent && remark(`help ${check.kind}`, say("answer"), check.answer),
  ];
  const level = check.hint && help < HINT ? HINT : ANSWER;
  const offersHelp = isOpen && !isChoice && Boolean(check.hint || misses);
  const askForHelp = () => {
    if (level === ANSWER) keepFirstAnswer(page, id, check);
    giveHelp(level);
    page.update({}, "feedback");
  };
  const againLabel = say(isCalculation ? "new_numbers" : isSpent && check.retry ? "another" : "again");
  return [
    box(
      "div",
      { class: "prompt", "data-key": "check", "data-spot": "check", tabindex: -1 },
      Boolean(state.place.unit) && element("h2", {}, say("prove")),
      marked("div", check.task),
      check.ask && marked("div", check.ask, { class: "ask" }),
    ),
    check.picture && page.figures.at(figureKey, check.picture, { changes, changed }),
    box(
      "div",
      { class: "response", "data-key": "response" },
      isChoice && choices(),
      isOpen &&
        check.value !== undefined &&
        numberForm(page, check, typed, (text) => settle(text, judgeNumber(check, text))),
      box(
        "div",
        {
          "aria-live": "polite",
          "data-testid": "feedback",
          "data-key": "feedback",
          "data-spot": "feedback",
          tabindex: -1,
        },
        ...feedback,
      ),
      row(
        passed && onward(true),
        isOpen && check.kind === "goal" && button(say("check"), checkGoal, { class: "primary" }),
        !isOpen && button(againLabel, again, { class: passed && !state.place.calculation ? "" : "primary" }),
        offersHelp && button(say(level === HINT ? "show_hint" : "show_answer"), askForHelp),
        !passed && onward(false),
        !state.place.unit && Boolean(check.link) && element("a", { href: check.link }, say("whole_view")),
      ),
    ),
  ];
}

/** @param {PracticePage} page @param {Check} check @param {Verdict} verdict @returns {Node | string} */
function why({ say }, { now, slips = [], options = [] }, { outcome, slip, measured }) {
  if (now) return new Text(saying({ now })("now", measured));
  const own =
    slips.find(({ name }) => name === slip) ?? options.find(({ place }) => slip === `option_${place}`);
  if (own) return own.why;
  return new Text(outcome === "unreadable" || slip ? say(`number.${slip ?? outcome}`) : "");
}

/** @param {PracticePage} page @param {Check} check @param {string} typed @param {(text: string) => void} submit */
function numberForm(page, { tolerance = 0 }, typed, submit) {
  const { say } = page;
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "done" };
  const named = {
    "aria-label": say("your_answer"),
    placeholder: say("your_answer"),
    "aria-describedby": "tolerance",
  };
  /** @param {any} event */
  const oninput = ({ target }) => page.update({ attempt: { ...page.state.attempt, typed: target.value } });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(page.state.attempt.typed);
  };
  return element(
    "form",
    { onsubmit },
    element("input", { ...plain, ...named, value: typed, oninput }),
    element("button", { class: "primary" }, say("check")),
    element("small", { id: "tolerance" }, say(tolerance ? "number.within" : "number.whole", { tolerance })),
  );
}
