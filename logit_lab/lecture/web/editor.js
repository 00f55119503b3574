// @ts-check
// Tick, reorder and reword moments. Every change is saved as the lecturer's own lecture.
/** @import { LecturePage } from "./page.js" */

import { element, sum } from "../../web/dom.js";
import { alerts, button } from "../../web/widgets.js";
import { keepLecture, ownLecture } from "./own_lecture.js";

/** @typedef {{ origin: string, index: number, question: string, minutes: number, title: string }} Pick */

const QUIET_MS = 400;

/** @param {LecturePage} page */
export async function editLecture(page) {
  const { player, opened } = page;
  const { say } = player;
  // A pick's index counts in the lecture as it is now, so every save starts from this one.
  const source = ownLecture()?.source ?? null;
  const offer = await page.ask("offer", { source });
  if (offer.faults) return void player.dialog(say("edit"), alerts(offer.faults));
  /** @type {Pick[]} */
  const all = offer.picks;
  const ticked = all.filter(({ origin }) => origin === (source ? "own" : opened.name));
  const title = element("input", {
    type: "text",
    value: offer.title ?? say("my_lecture"),
    "aria-label": say("title"),
  });
  const [total, status, list] = ["b", "div", "div"].map((tag) => element(tag));
  let [saved, timer, isSaved] = [source, 0, true];
  /** @type {Promise<void>} */
  let saving = Promise.resolve();

  const unticked = () => all.filter((pick) => pick.origin === "own" && !ticked.includes(pick));

  /** An own moment may exist nowhere else, so it is kept until the lecturer has finished. */
  const save = async (removesUnticked = false) => {
    timer = 0;
    const picks = [...ticked, ...(removesUnticked ? [] : unticked())].map(({ title, ...pick }) => pick);
    const reply = await page.ask("compose", { source, title: title.value, picks });
    const faults = (ownLecture()?.source ?? null) === saved ? reply.faults : [say("changed_elsewhere")];
    isSaved = !faults;
    if (isSaved) saved = reply.source;
    status.replaceChildren(alerts(faults ?? (keepLecture(reply.source) ? [] : [say("not_kept")])));
  };
  const addUp = () => {
    const minutes = Number(sum(ticked.map((pick) => pick.minutes)).toFixed(1));
    total.textContent = say("total", { moments: ticked.length, minutes });
  };
  const changed = () => {
    addUp();
    clearTimeout(timer);
    timer = setTimeout(() => (saving = saving.then(() => save())), QUIET_MS);
  };

  /** @param {Pick} pick */
  const row = (pick) => {
    const place = ticked.indexOf(pick);
    const key = `${pick.origin}-${pick.index}`;
    /** @param {string} control @param {number} to Where it goes among the ticked ones; −1 takes it out. */
    const moveTo = (control, to) => {
      if (place >= 0) ticked.splice(place, 1);
      if (to >= 0) ticked.splice(to, 0, pick);
      draw();
      changed();
      list.querySelector(`[data-key="${key}"] .${control}`)?.focus({ preventScroll: control === "tick" });
    };
    const tick = element("input", { type: "checkbox", class: "tick", "aria-label": pick.question });
    Object.assign(tick, {
      checked: place >= 0,
      onchange: () => moveTo("tick", place < 0 ? ticked.length : -1),
    });
    if (place < 0)
      return element(
        "label",
        { "data-key": key },
        tick,
        element("span", {}, pick.question),
        `${pick.minutes}`,
      );
    const question = element("input", { type: "text", value: pick.question, "aria-label": say("question") });
    const minutes = element("input", {
      type: "number",
      min: 0,
      step: 0.5,
      value: pick.minutes,
      "aria-label": say("minutes"),
    });
    question.oninput = minutes.oninput = () => {
      Object.assign(pick, { question: question.value, minutes: Number(minutes.value) });
      changed();
    };
    const up = button("↑", () => moveTo("up", Math.max(0, place - 1)), {
      class: "up",
      "aria-label": say("up"),
    });
    const down = button("↓", () => moveTo("down", place + 1), { class: "down", "aria-label": say("down") });
    return element(
      "div",
      { "data-key": key },
      tick,
      element("small", {}, `${place + 1}`),
      question,
      minutes,
      up,
      down,
    );
  };
  const draw = () => {
    const others = all.filter((pick) => !ticked.includes(pick));
    const heading = (/** @type {Pick} */ pick, /** @type {number} */ i) =>
      pick.origin === others[i - 1]?.origin
        ? []
        : [element("h3", {}, pick.origin === "own" ? say("left_out") : pick.title)];
    list.replaceChildren(
      ...ticked.map(row),
      ...others.flatMap((pick, i) => [...heading(pick, i), row(pick)]),
    );
  };

  /** @param {boolean} removesUnticked */
  const finish = async (removesUnticked) => {
    if (timer || unticked().length) {
      clearTimeout(timer);
      saving = saving.then(() => save(removesUnticked));
    }
    await saving;
    if (!isSaved && !confirm(say("discard"))) return;
    editor.close();
    if (saved !== source) page.openOwn();
  };
  title.oninput = changed;
  list.className = "picks";
  const editor = player.dialog(
    say("edit"),
    element(
      "div",
      { class: "buttons summary" },
      title,
      total,
      button(say("done"), () => finish(true)),
    ),
    status,
    list,
    element("small", {}, say("how_to_add")),
  );
  editor.oncancel = (event) => {
    event.preventDefault();
    finish(unticked().length > 0 && confirm(say("remove_unticked")));
  };
  draw();
  addUp();
}
