// @ts-check
// The first screen of /practice: the path, what else there is to do, and the student's progress.
/** @import { PracticePage } from "./page.js" */

import { element } from "../../web/dom.js";
import { button, download } from "../../web/widgets.js";
import { row } from "./parts.js";
import { LARGEST_FILE, progress } from "./progress.js";

/** @param {string} id */
const isSolved = (id) => progress.check(id).solved;

/** @param {PracticePage} page @returns {HTMLElement} */
export function overview(page) {
  const { units, calculations, lessons } = page.course;
  const done = units.filter(({ check }) => isSolved(check)).length;
  const next = units.find(({ check }) => !isSolved(check));
  const begun = done > 0 || progress.unit(units[0].id).guess !== null;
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
  const unfiled = element("p", { class: "notice" }, page.say("progress.unfiled"));
  const count = { done: exercises.filter(isSolved).length, all: exercises.length };
  return element(
    "div",
    { class: "overview" },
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
      ...(progress.isFiled ? [] : [unfiled]),
      element("div", { class: "chapters" }, ...chapters),
    ),
    element(
      "div",
      { class: "extras" },
      section(
        "calculations",
        row(...calculations.map(({ id, title }) => entry({ calculation: id }, id, title))),
      ),
      section("notebook", row(notebookButton(page, false), notebookButton(page, true))),
      section("progress", keeping(page, unfiled)),
      element(
        "details",
        {},
        element("summary", {}, page.say("lessons", count)),
        element("ul", {}, ...byView),
      ),
    ),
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

/** @param {PracticePage} page @param {HTMLElement} unfiled The notice that saving takes away. */
function keeping(page, unfiled) {
  const chooser = element("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (!file) return;
    const outcome = file.size > LARGEST_FILE ? "damaged" : progress.merge(await file.text());
    page.showOverview(page.say(`file.${outcome}`));
  };
  const save = () => {
    download(new Blob([progress.file()], { type: "application/json" }), "logit-lab-progress.json");
    unfiled.remove();
  };
  const clear = () => {
    progress.clear();
    page.showOverview(page.say("progress.cleared"));
  };
  const confirm = () => {
    const keep = button(page.say("progress.keep"), () => question.replaceWith(buttons));
    const question = row(
      element("b", {}, page.say("progress.sure")),
      button(page.say("progress.do_clear"), clear),
      keep,
    );
    buttons.replaceWith(question);
    keep.focus();
  };
  const buttons = row(
    button(page.say("progress.save"), save),
    button(page.say("progress.load"), () => chooser.click()),
    button(page.say("progress.clear"), confirm),
    chooser,
  );
  return buttons;
}
