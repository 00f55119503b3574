// @ts-check
// One check. A miss is explained; the next brings the hint, and the one after that the answer.
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Picture, PracticePage } from "./page.js" */
/** @import { Option } from "./parts.js" */
import { element } from "../../web/dom.js";
import { button, marked, present } from "../../web/widgets.js";
import { optionList, remark, row } from "./parts.js";
import { freshAttempt, progress } from "./progress.js";

/**
 * @typedef {object} Check What `check` in practice/screens.py gives.
 * @property {string} id
 * @property {"choice" | "number" | "goal" | "calculation"} kind
 * @property {string} task
 * @property {string} answer
 * @property {Picture} [picture]
 * @property {string} [link] To the same exercise in its whole view.
 * @property {Option[]} [options]
 * @property {string} [ask]
 * @property {string} [tolerance]
 * @property {string} [hint]
 * @property {Query} [solution]
 */

const HINT = 1;
const ANSWER = 2;

/**
 * @param {PracticePage} page
 * @param {string} id
 * @param {(done: boolean) => HTMLElement} onward The way on, or the way to skip it.
 */
export async function showCheck(page, id, onward) {
  const turn = page.newTurn();
  // This stores the seed, so that a reload brings the same numbers.
  progress.setCheck(id, {});
  const { seed } = progress.check(id);
  const check = await page.ask("check", { check_id: id, seed });
  if (check && page.turn === turn) new Attempt(page, check, seed, onward).start();
}

class Attempt {
  /** @type {{ outcome: string, why: string } | undefined} */
  verdict;
  /** @type {Set<number>} */
  ruledOut = new Set();
  judging = false;
  lastSent = "";
  /** @type {HTMLElement | undefined} */
  form;

  /** @param {PracticePage} page @param {Check} check @param {number} seed @param {(done: boolean) => HTMLElement} onward */
  constructor(page, check, seed, onward) {
    this.page = page;
    this.check = check;
    this.seed = seed;
    this.onward = onward;
    this.turn = page.turn;
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "done" };
    /** @type {HTMLInputElement} */
    this.input = element("input", {
      ...plain,
      "aria-label": page.say("your_answer"),
      "aria-describedby": "tolerance",
    });
    this.input.placeholder = page.say("your_answer");
  }

  get record() {
    return progress.check(this.check.id);
  }

  /** A calculation whose working has been read needs new numbers. */
  get isOver() {
    return this.record.passed || (this.check.kind === "calculation" && this.record.help === ANSWER);
  }

  start() {
    const { page, check } = this;
    const prompt = [marked("div", check.task), check.ask && marked("div", check.ask, { class: "ask" })];
    page.showStep(present(prompt), check.picture, this.record.changes, (changes) => {
      progress.setCheck(check.id, { changes });
      if (check.kind !== "goal" || this.verdict?.outcome !== "wrong") return;
      // What was measured is no longer on screen.
      this.verdict = undefined;
      this.draw();
    });
    this.draw();
  }

  async submit(answer = "") {
    if (this.judging) return;
    this.judging = true;
    const { page, check, seed } = this;
    const verdict = await page.ask("verdict", { check_id: check.id, seed, answer, changes: page.changes });
    this.judging = false;
    if (verdict?.outcome === "right") progress.setCheck(check.id, { solved: true, passed: true });
    if (!verdict || page.turn !== this.turn) return;
    // Sending the same wrong answer twice must not use up the hint.
    const sent = JSON.stringify([answer, check.kind === "goal" && page.changes]);
    const isNewMiss = verdict.outcome === "wrong" && sent !== this.lastSent;
    Object.assign(this, { verdict, lastSent: sent });
    if (isNewMiss) {
      if (check.kind === "choice") this.ruledOut.add(Number(answer));
      const misses = this.record.misses + 1;
      progress.setCheck(check.id, { misses });
      if (check.kind !== "choice") this.help(Math.min(misses - 1, check.kind === "goal" ? HINT : ANSWER));
    }
    this.draw(true);
  }

  /** @param {number} level */
  help(level) {
    progress.setCheck(this.check.id, { help: Math.max(level, this.record.help) });
    if (level === ANSWER && this.check.solution) this.page.change(this.check.solution);
  }

  again() {
    progress.setCheck(this.check.id, freshAttempt());
    showCheck(this.page, this.check.id, this.onward);
  }

  draw(reveal = false) {
    const { page, check, verdict, isOver } = this;
    const { passed, help, misses } = this.record;
    const feedback = [
      !passed && verdict && remark("wrong", page.say(verdict.outcome), verdict.why),
      !isOver && help >= HINT && check.hint && remark("help", page.say("hint"), check.hint),
      passed
        ? remark(`right ${check.kind}`, page.say("right"), check.answer)
        : help === ANSWER && remark("help", page.say("answer"), check.answer),
    ];
    const level = check.hint && help < HINT ? HINT : ANSWER;
    const offersHelp = !isOver && help < ANSWER && check.kind !== "choice" && (check.hint || misses > 0);
    const getHelp = () => {
      this.help(level);
      this.draw(true);
    };
    const isCalculation = check.kind === "calculation";
    const actions = row(
      passed && this.onward(true),
      !isOver &&
        check.kind === "goal" &&
        button(page.say("check"), () => this.submit(), { class: "primary" }),
      isOver &&
        button(page.say(isCalculation ? "new_numbers" : "again"), () => this.again(), {
          class: passed && !page.place.calculation ? "" : "primary",
        }),
      Boolean(offersHelp) && button(page.say(level === HINT ? "show_hint" : "show_answer"), getHelp),
      !passed && this.onward(false),
      Boolean(check.link) && element("a", { href: check.link }, page.say("whole_view")),
    );
    page.respond(present([this.entry()]), present(feedback), actions, reveal);
  }

  /** Where the answer is given. */
  entry() {
    const { page, check, input, isOver } = this;
    if (check.options) {
      const options = check.options.filter(({ place }) => !isOver || place === 0);
      /** @param {number} place */
      const state = (place) => (isOver ? "right" : this.ruledOut.has(place) ? "wrong" : "open");
      return optionList(options, (place) => this.submit(String(place)), state);
    }
    if (isOver || !check.tolerance) return undefined;
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.submit(input.value);
    };
    const send = element("button", { class: "primary" }, page.say("check"));
    // It is made once, so that a phone's keyboard stays open.
    this.form ??= element(
      "form",
      { onsubmit },
      input,
      send,
      element("small", { id: "tolerance" }, check.tolerance),
    );
    return this.form;
  }
}
