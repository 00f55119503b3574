// @ts-check
// The lecturer's own window. The player draws it, so it needs no server and cannot fall out of step.
/** @import { Player } from "./player.js" */
/** @import { Moment } from "./position.js" */
/** @import { Poll } from "./slide.js" */
import { element, sum } from "../../web/dom.js";
import { alerts, button, marked } from "../../web/widgets.js";
import { listenForKeys } from "./keys.js";
import { clicked } from "./position.js";
import { choices, Slide } from "./slide.js";

// Between these shares of right answers, talking to a neighbour is worth the time.
const WORTH_DISCUSSING = [0.35, 0.7];

export class Presenter {
  /** @type {(Window & { started?: number }) | null} */
  window = null;
  /** Each window has a copy, so that the clock outlives a reload of either. */
  started = 0;
  /** @type {string[] | null | undefined} */
  notes;
  /** @type {HTMLElement} */
  placeOfPicture = element("div", { class: "picture" });
  next = new Slide(this.placeOfPicture);
  /** @type {Record<string, HTMLElement>} */
  parts = Object.fromEntries(
    ["clock", "buttons", "warnings", "now", "tally", "notes", "coming"].map((name) => [
      name,
      element("div", { class: name }),
    ]),
  );
  listening = new AbortController();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    const { clock, buttons, warnings, now, tally, notes, coming } = this.parts;
    /** @type {HTMLElement} */
    this.node = element(
      "div",
      { class: "player presenter" },
      element("header", {}, clock, buttons, player.presenterTools),
      element("section", {}, warnings, now, tally, notes),
      element(
        "section",
        {},
        coming,
        element("div", { class: "preview" }, this.next.node),
        player.viewer.controls(),
      ),
    );
  }

  get isOpen() {
    return Boolean(this.window && !this.window.closed);
  }

  open() {
    const { player } = this;
    if (this.isOpen) return this.window?.focus();
    this.window = window.open("", "logit-lab-presenter", "popup,width=1100,height=700");
    if (!this.window) return void player.dialog(player.say("presenter"), alerts([player.say("blocked")]));
    this.started = this.window.started ?? Date.now();
    this.furnish(this.window);
  }

  /** @param {Window} target */
  furnish(target) {
    const { player } = this;
    target.document.head.replaceChildren(player.styleSheet.cloneNode(true));
    target.document.body.replaceChildren(this.node);
    this.listening.abort();
    this.listening = new AbortController();
    const { signal } = this.listening;
    listenForKeys(player, target, signal);
    target.addEventListener("resize", () => this.next.fit(), { signal });
    addEventListener("pagehide", () => this.leave(), { signal });
    // A reload empties the window.
    const wasEmptied = () => this.isOpen && target.document.body?.childElementCount === 0;
    const ticking = setInterval(() => (wasEmptied() ? this.furnish(target) : this.drawClock()), 1000);
    signal.onabort = () => clearInterval(ticking);
    this.label();
  }

  /** For a new deck. The notes are asked for only now, so that no other page ever has them. */
  async label() {
    if (!this.window || !this.isOpen) return;
    const { player } = this;
    const { say, deck } = player;
    this.window.document.title = `${say("presenter")}: ${deck.title}`;
    this.placeOfPicture.textContent = say("picture");
    this.parts.buttons.replaceChildren(
      button(say("back"), () => player.click(-1)),
      button(say("next"), () => player.click(1)),
      button(say("play"), () => player.viewer.toggle()),
      button(say("reset"), () => player.reset()),
      button(say("blank"), () => player.blank()),
      button(say("skip_vote"), () => player.skipVote(), { class: "skip" }),
      button(say("restart_clock"), () => Object.assign(this, { started: Date.now() })),
    );
    this.notes = undefined;
    this.draw();
    const notes = await player.host.notes();
    if (player.deck === deck) this.notes = notes;
    this.draw();
  }

  draw() {
    if (!this.isOpen) return;
    const { deck, position, moment, step, say, isBlank } = this.player;
    const poll = this.player.poll(moment.id, step);
    const { now, tally, notes, coming } = this.parts;
    this.node.lang = deck.language;
    this.node.dataset.theme = this.player.theme;
    this.node.toggleAttribute("data-can-skip", this.player.canSkipVote);
    const place = `${position.index + 1} / ${deck.moments.length} · ${say(`phase.${step.phase}`)}`;
    now.replaceChildren(element("p", {}, isBlank ? say("is_blank") : place), marked("h2", moment.question));
    tally.replaceChildren(
      choices(moment, true, say, poll?.rounds),
      ...(poll ? this.advice(moment, poll) : []),
    );
    const absent = element(
      "p",
      { class: "absent" },
      say(this.notes === null ? "notes_left_out" : "no_notes"),
    );
    notes.replaceChildren(
      ...(this.notes === undefined
        ? []
        : [this.notes?.[position.index] ? marked("div", this.notes[position.index]) : absent]),
    );

    const after = clicked(deck, position, 1);
    const [nextMoment, isLast] = [deck.moments[after.index], after === position];
    const nextStep = nextMoment.steps[after.step];
    coming.textContent = isLast ? say("the_end") : say("coming", { step: say(`phase.${nextStep.phase}`) });
    this.next.node.hidden = isLast;
    this.next.draw(nextMoment, nextStep, say, this.player.poll(nextMoment.id, nextStep));
    this.next.heading.firstElementChild?.removeAttribute("data-testid");
    this.next.fit();
    this.drawClock();
  }

  /** What the lecturer should know and the class need not. @param {string[]} sentences */
  warn(sentences) {
    // A screen reader announces every change.
    if (this.parts.warnings.textContent !== sentences.join(""))
      this.parts.warnings.replaceChildren(...(sentences.length ? [alerts(sentences)] : []));
  }

  /** @param {Moment} moment @param {Poll} poll */
  advice(moment, { rounds: [first = []], answered, joined }) {
    const { say, step } = this.player;
    const isVoting = step.phase === "vote" || step.phase === "revote";
    const sentences = isVoting ? [say("answered_of", { answered, joined })] : [];
    if (step.phase === "vote" && moment.answer !== null && sum(first)) {
      const [right, total] = [first[moment.answer], sum(first)];
      const verdict =
        right / total < WORTH_DISCUSSING[0] ? "few" : right / total > WORTH_DISCUSSING[1] ? "most" : "some";
      sentences.push(say(`advice.${verdict}`, { right, total }));
    }
    return sentences.map((text) => element("p", { class: "advice" }, text));
  }

  drawClock() {
    if (!this.window || !this.isOpen) return this.listening.abort();
    const { deck, position, say } = this.player;
    this.window.started = this.started;
    const seconds = Math.floor((Date.now() - this.started) / 1000);
    const minutes = deck.moments.map((moment) => moment.minutes);
    const [from, to, total] = [position.index, position.index + 1, minutes.length].map((count) =>
      Number(sum(minutes.slice(0, count)).toFixed(1)),
    );
    const late = Math.floor(seconds / 60 - to);
    this.parts.clock.replaceChildren(
      element("b", {}, `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`),
      ...(total ? [element("span", {}, say("planned", { from, to, total }))] : []),
      ...(total && late > 0 ? [element("strong", {}, say("late", { minutes: late }))] : []),
    );
  }

  /** The lecture's own window is going. */
  leave() {
    const { say, theme } = this.player;
    const notice = element(
      "p",
      { class: "player presenter left", "data-theme": theme },
      say("presenter_left"),
    );
    if (this.isOpen) this.window?.document.body.replaceChildren(notice);
    this.listening.abort();
    this.window = null;
  }
}
