// @ts-check
// A lecturer ticks units, and gets them as homework for their LMS.
/** @import { PracticePage } from "./page.js" */
import { element } from "../../web/dom.js";
import { runJob } from "../../web/job.js";
import { kept } from "../../web/render.js";
import { button, download } from "../../web/widgets.js";
import { box, row } from "./parts.js";

/** @param {PracticePage} page */
export function homeworkForm(page) {
  const { say, state, server } = page;
  const { ticked, isBusy } = state.setting;
  const summary = element("summary", {}, say("set.title"));
  if (!server.given.makesHomework)
    return element("details", { "data-key": "set" }, summary, element("p", {}, say("set.elsewhere")));

  const boxes = state.course.units.map(({ id, title }, i) => {
    const others = ticked.filter((other) => other !== id);
    const onchange = () =>
      page.update({ setting: { isBusy, ticked: ticked.includes(id) ? others : [...others, id] } });
    const input = element("input", {
      type: "checkbox",
      onchange,
      ...(ticked.includes(id) && { checked: "" }),
    });
    return element("label", {}, input, `${i + 1}. ${title}`);
  });
  async function make() {
    if (isBusy || !ticked.length) return;
    page.update({ setting: { ticked, isBusy: true } });
    const host = {
      ask: async (/** @type {string} */ call, /** @type {object} */ given) =>
        (await page.ask(call, given)) ?? {},
      say,
      box: page.jobBox,
      label: say("set.making"),
    };
    const made = await runJob(host, "homework", { ids: ticked });
    page.update({ setting: { ...page.state.setting, isBusy: false } });
    if (!made?.file) return;
    const bytes = Uint8Array.from(atob(made.file), (letter) => letter.charCodeAt(0));
    download(new Blob([bytes], { type: "application/zip" }), "logit-lab-homework.zip");
  }
  return box(
    "details",
    { "data-key": "set" },
    summary,
    element("p", {}, say("set.about")),
    element("div", { class: "ticks" }, ...boxes),
    row(button(say("set.make"), make, { "aria-disabled": isBusy || !ticked.length })),
    kept(page.jobBox),
  );
}
