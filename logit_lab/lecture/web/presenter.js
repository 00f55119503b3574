// @ts-check
// The lecturer's own window. The player draws it, so it needs no server and cannot fall out of step.
/** @import { Player } from "./player.js" */
/** @import { Moment, Step } from "./position.js" */
/** @import { Poll } from "./slide.js" */
import { themeBehind } from "../../stage/web/host.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element, sum } from "../../web/dom.js";
import { kept, render } from "../../web/render.js";
import { alerts, button, marked, present } from "../../web/widgets.js";
import { listenForKeys } from "./keys.js";
import { clicked } from "./position.js";
import { choices, estimates, Slide } from "./slide.js";

// Between these shares of right answers, talking to a neighbour is worth the time.
const WORTH_DISCUSSING = [0.35, 0.7];
// The next picture waits until the projector has had this long to itself.
const QUIET_MS = 250;

export class Presenter {
  /** @type {(Window & { started?: number }) | null} */
  window = null;
  /** Each window has a copy, so that the clock outlives a reload of either. */
  started = 0;
  /** @type {string[] | null | undefined} */
  notes;
  /** What the next picture is of. */
  pictured = "";
  visit = 0;
  waiting = 0;
  /** @type {HTMLElement} */
  node = element("div", { class: "player presenter" });
  listening = new AbortController();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.controls = player.viewer.controls();
    /** @type {Viewer} It shares the projector's films. A file answers with the nearest that it has. */
    this.viewer = new Viewer(
      player.bundle,
      (changes) => this.viewer.show(this.viewer.showing && { ...this.viewer.showing, changes }),
      player.viewer.reel,
    );
    this.viewer.node.inert = true;
    this.next = new Slide(this.viewer.node);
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
    const ticking = setInterval(() => (wasEmptied() ? this.furnish(target) : this.drawParts()), 1000);
    signal.onabort = () => clearInterval(ticking);
    this.fetchNotes();
  }

  /** For a new deck. The notes are asked for only now, so that no other page ever has them. */
  async fetchNotes() {
    if (!this.isOpen) return;
    const { deck, host } = this.player;
    this.notes = undefined;
    this.pictured = "";
    this.draw();
    const notes = await host.notes();
    if (this.player.deck === deck) this.notes = notes;
    this.draw();
  }

  draw() {
    if (!this.window || !this.isOpen) return;
    const { deck, say, theme, canSkipVote } = this.player;
    this.window.document.title = `${say("presenter")}: ${deck.title}`;
    this.node.lang = deck.language;
    this.node.dataset.theme = theme;
    this.node.toggleAttribute("data-can-skip", canSkipVote);
    this.drawParts();
    const { moment, step, isEnd } = this.coming;
    this.next.node.hidden = isEnd;
    this.next.draw(moment, step, say, this.player.poll(moment, step));
    this.player.drawPage(
      this.next,
      this.player.deck.moments.indexOf(moment),
      () => this.coming.moment === moment,
    );
    this.next.heading.firstElementChild?.removeAttribute("data-testid");
    this.next.fit();
    this.drawPicture();
  }

  /** Never while the projector's own picture is coming, playing or in hand. */
  drawPicture() {
    const { player, viewer } = this;
    const picture = player.pictureAt(this.coming.position, 0, false);
    const wanted = JSON.stringify([picture, player.theme]);
    if (wanted === this.pictured) return;
    this.pictured = wanted;
    viewer.show(undefined);
    const whenQuiet = () => {
      const { stage, sweep, fetching, showing } = player.viewer;
      if (!picture || !this.isOpen) return;
      if (showing && (stage.moving || sweep?.isHeld || fetching !== null))
        this.waiting = setTimeout(whenQuiet, QUIET_MS);
      else {
        const font = getComputedStyle(player.node).fontFamily;
        viewer.style({
          ...themeBehind(player.node),
          narrow: false,
          height: "100%",
          fontSize: "0.75em",
          font,
        });
        viewer.show({ ...picture, visit: ++this.visit });
      }
    };
    clearTimeout(this.waiting);
    this.waiting = setTimeout(whenQuiet, QUIET_MS);
  }

  get coming() {
    const { deck, position, viewer } = this.player;
    const after = clicked(deck, position, 1, viewer.clockKey);
    const moment = deck.moments[after.index];
    return { moment, step: moment.steps[after.step], position: after, isEnd: after === position };
  }

  /** Also every second, for the clock. */
  drawParts() {
    if (!this.window || !this.isOpen) return this.listening.abort();
    this.window.started = this.started;
    const { player, coming } = this;
    const { deck, position, moment, step, say, isBlank } = player;
    const poll = player.poll(moment, step);
    const warnings = player.extensions.flatMap((extension) => extension.warnings?.() ?? []);
    const place = `${position.index + 1} / ${deck.moments.length} · ${say(phaseName(moment, step))}`;
    const header = [
      part("clock", ...this.clock()),
      part("buttons", ...this.buttons()),
      part("buttons", ...player.added("presenterTools")),
    ];
    const now = [
      part("warnings", warnings.length > 0 && alerts(warnings)),
      part(
        "now",
        element("p", {}, isBlank ? say("is_blank") : place),
        marked("h2", moment.question || say("page", { number: `${moment.page}` })),
      ),
      part(
        "tally",
        choices(moment, true, say, poll?.rounds),
        ...estimates(moment, true, say, poll),
        ...(poll ? this.advice(moment, poll) : []),
      ),
      part("notes", this.notes !== undefined && this.note()),
    ];
    const next = [
      part(
        "coming",
        coming.isEnd ? say("the_end") : say("coming", { step: say(phaseName(coming.moment, coming.step)) }),
      ),
      part("preview", kept(this.next.node)),
      kept(this.controls),
    ];
    render(
      this.node,
      element("header", {}, ...header),
      element("section", {}, ...now),
      element("section", {}, ...next),
    );
  }

  buttons() {
    const { player } = this;
    const { say } = player;
    return [
      button(say("back"), () => player.click(-1)),
      button(say("next"), () => player.click(1)),
      button(say("play"), () => player.viewer.toggle()),
      button(say("reset"), () => player.reset()),
      button(say("blank"), () => player.blank()),
      button(say("skip_vote"), () => player.skipVote(), { class: "skip" }),
      button(say("restart_clock"), () => Object.assign(this, { started: Date.now() })),
    ];
  }

  note() {
    const { say, position } = this.player;
    const html = this.notes?.[position.index];
    if (html) return marked("div", html);
    return element("p", { class: "absent" }, say(this.notes ? "no_notes" : "notes_left_out"));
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

  clock() {
    const { deck, position, say } = this.player;
    const seconds = Math.floor((Date.now() - this.started) / 1000);
    // Pages come with no minutes. A plan of only the questions between them would always be late.
    const isPlanned = deck.moments.every(({ page, minutes }) => !page || minutes);
    const minutes = isPlanned ? deck.moments.map((moment) => moment.minutes) : [];
    const [from, to, total] = [position.index, position.index + 1, minutes.length].map((count) =>
      Number(sum(minutes.slice(0, count)).toFixed(1)),
    );
    const late = Math.floor(seconds / 60 - to);
    return [
      element("b", {}, `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`),
      ...(total ? [element("span", {}, say("planned", { from, to, total }))] : []),
      ...(total && late > 0 ? [element("strong", {}, say("late", { minutes: late }))] : []),
    ];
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

/** @param {Moment} moment @param {Step} step */
function phaseName({ number }, { phase }) {
  return number && phase === "compare" ? "phase.estimates" : `phase.${phase}`;
}

/** @param {string} name @param {(Node | string | false)[]} children */
function part(name, ...children) {
  return element("div", { class: name }, ...present(children));
}
