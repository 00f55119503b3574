// @ts-check
// The first screen of /practice: the path, what else there is to do, and the student's progress.
/** @import { PracticePage } from "./page.js" */

import { element } from "../../web/dom.js";
import { button, download } from "../../web/widgets.js";
import { row } from "./parts.js";
import { LARGEST_FILE, progress } from "./progress.js";
import { homeworkForm } from "./setting.js";

/** @param {string} id */
const isSolved = (id) => progress.check(id).solved;

/** @param {PracticePage} page @returns {HTMLElement} */
export function overview(page) {
  const { units, calculations, lessons, isHomework } = page.state.course;
  const done = units.filter(({ check }) => isSolved(check)).length;
  const next = units.find(({ check }) => !isSolved(check));
  const begun = done > 0 || progress.unit(units[0].id).step > 0;
  const exercises = lessons.flatMap(({ checks }) => checks);

  /** @param {Record<string, string>} place @param {string} check @param {string} label */
  const entry = (place, check, label, name = label) =>
    page.link(place, label, {
      class: isSolved(check) ? "entry solved" : "entry",
      "aria-label": isSolved(check) ? `${name}: ${page.say("solved")}` : name,
    });
  /** @param {string} name @param {Node[]} parts */
  const section = (name, ...parts) =>
    element(
      "section",
      {},
      element("h2", {}, page.say(`${name}.title`)),
      element("p", {}, page.say(`${name}.about`)),
      ...parts,
    );

  const chapters = [...new Set(units.map(({ chapter }) => chapter))].map((chapter) => {
    const own = units.flatMap(({ id, title, check, ...unit }, i) =>
      unit.chapter === chapter ? [entry({ unit: id }, check, `${i + 1}. ${title}`)] : [],
    );
    return element("div", {}, element("h2", {}, chapter), ...own);
  });
  const byView = lessons.map(({ title, checks }) => {
    const numbers = checks.map((id, i) => entry({ exercise: id }, id, `${i + 1}`, `${title} ${i + 1}`));
    return element("li", {}, element("span", {}, title), ...numbers);
  });
  const count = { done: exercises.filter(isSolved).length, all: exercises.length };
  const extras = () => [
    section("reading", row(page.link({ read: "all" }, page.say("reading.open"), { class: "entry" }))),
    section(
      "calculations",
      row(...calculations.map(({ id, title }) => entry({ calculation: id }, id, title))),
    ),
    section("notebook", row(notebookButton(page, false), notebookButton(page, true))),
    section("progress", keeping(page)),
    element("details", {}, element("summary", {}, page.say("lessons", count)), element("ul", {}, ...byView)),
    homeworkForm(page),
  ];
  return element(
    "div",
    { class: isHomework ? "overview homework" : "overview" },
    element(
      "div",
      { class: "path" },
      element("p", {}, page.say(next ? "about" : "finished")),
      row(
        next && page.link({ unit: next.id }, page.say(begun ? "resume" : "start"), { class: "primary" }),
        element(
          "label",
          {},
          page.say("count", { done, all: units.length }),
          element("progress", { max: units.length, value: done }),
        ),
      ),
      element("p", { class: "notice" }, progress.isFiled || isHomework ? "" : page.say("progress.unfiled")),
      element("div", { class: "chapters" }, ...chapters),
    ),
    element("div", { class: "extras" }, ...(isHomework ? [section("progress", keeping(page))] : extras())),
  );
}

/** @param {PracticePage} page @param {boolean} solved */
function notebookButton(page, solved) {
  return button(page.say(solved ? "notebook.solutions" : "notebook.blanks"), async () => {
    const text = await page.ask("notebook_file", { solved });
    const name = solved ? "from-scratch-solutions.ipynb" : "from-scratch.ipynb";
    if (text) download(new Blob([text], { type: "application/x-ipynb+json" }), name);
  });
}

/** @param {PracticePage} page */
function keeping(page) {
  const { say, state } = page;
  /** @param {any} event */
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const outcome = file.size > LARGEST_FILE ? "damaged" : progress.merge(await file.text());
    target.value = "";
    page.update({ notice: `file.${outcome}` }, "top");
  };
  const save = () => {
    download(new Blob([progress.file()], { type: "application/json" }), "logit-lab-progress.json");
    page.draw();
  };
  const clear = () => {
    progress.clear();
    page.update({ notice: "progress.cleared", isClearing: false }, "top");
  };
  // One button asks and takes the question back, so that the focus stays on it.
  const toggle = () => page.update({ isClearing: !state.isClearing });
  const asking = button(say(state.isClearing ? "progress.keep" : "progress.clear"), toggle, {
    "data-key": "clear",
  });
  if (state.isClearing)
    return row(element("b", {}, say("progress.sure")), button(say("progress.do_clear"), clear), asking);
  return row(
    button(say("progress.save"), save),
    button(say("progress.load"), () => page.node.querySelector("input")?.click()),
    !state.course.isHomework && asking,
    element("input", { type: "file", hidden: true, onchange }),
  );
}
