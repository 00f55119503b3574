// @ts-check
// The editor's screen, as a function of its state.
/** @import { Editor } from "./editor.js" */
/** @import { Table } from "./editor_document.js" */
import { element, sum } from "../../web/dom.js";
import { kept } from "../../web/render.js";
import { alerts, button, marked } from "../../web/widgets.js";
import { moved, redone, removed, undone } from "./editor_document.js";
import { fieldsOf } from "./editor_form.js";
import { chooseFile, downloadOwn } from "./files.js";
import { showLibrary } from "./library_panel.js";

/** @param {Editor} editor @returns {Node[]} */
export function editorScreen(editor) {
  const { say, page, work, moment, history } = editor;
  const { top, index } = work;
  /** @param {string} label @param {() => unknown} act @param {unknown} isOff */
  const tool = (label, act, isOff = false, attributes = {}) =>
    button(say(label), act, { ...attributes, ...(isOff ? { disabled: "" } : {}) });
  const row = (/** @type {(Node | string)[]} */ ...parts) => element("div", { class: "buttons" }, ...parts);
  const minutes = Number(sum(top.moment.map((one) => one.minutes ?? 0)).toFixed(1));
  const title = element("input", {
    type: "text",
    name: "title",
    value: top.title,
    maxlength: 120,
    "aria-label": say("title"),
    oninput: (/** @type {any} */ { target }) =>
      editor.do({ ...editor.work, top: { ...editor.work.top, title: target.value } }, "title"),
  });
  const header = element(
    "header",
    { class: "buttons" },
    tool("library", () => editor.saving.then(() => showLibrary(page)), editor.arriving),
    title,
    element("small", {}, say("total", { moments: top.moment.length, minutes })),
    tool("undo", () => editor.go(undone(editor.history)), !history.past.length),
    tool("redo", () => editor.go(redone(editor.history)), !history.future.length),
    tool(
      "download",
      () => editor.saving.then(() => downloadOwn(page, editor.id)),
      editor.arriving || !moment,
    ),
    tool("done", () => editor.finish(), editor.arriving, { class: "primary" }),
  );
  const adding = row(
    tool("add_question", () => editor.addQuestion(), false, { class: "adds" }),
    tool("add_views", () => pick(editor, "views"), false, { class: "adds" }),
    tool("add_built_in", () => pick(editor, "built_in"), false, { class: "adds" }),
    tool(editor.slides ? "replace_slides" : "add_slides", () => chooseFile(page), editor.arriving, {
      class: editor.slides ? "" : "adds",
    }),
  );
  const dismiss = button("×", () => editor.view({ remarks: [] }), { "aria-label": say("close") });
  const remarks = element(
    "div",
    { class: "remarks" },
    ...(editor.remarks.length ? [alerts(editor.remarks), dismiss] : []),
  );
  const main = element("main", {}, adding, kept(page.status), remarks);
  const form = element("form", { "data-key": moment?.id, onsubmit: () => false });
  if (moment) {
    const fields = fieldsOf(editor, moment, editor.draftOf(moment));
    /** @param {boolean} isRevealed */
    const side = (isRevealed) =>
      tool(isRevealed ? "after" : "before", () => editor.view({ isRevealed }), false, {
        "aria-pressed": isRevealed === editor.isRevealed,
      });
    const place = element("input", {
      type: "number",
      min: 1,
      max: top.moment.length,
      value: index + 1,
      onchange: (/** @type {any} */ { target }) => {
        if (target.value) editor.do(moved(editor.work, Math.round(target.value) - 1));
        target.value = editor.work.index + 1;
      },
    });
    main.append(
      element("div", { class: "frame", "data-key": "frame" }, kept(editor.preview)),
      row(
        element("div", { class: "group of-kind" }, side(false), side(true)),
        Object.keys(editor.changes).length
          ? tool("keep_changes", () => editor.keepChanges(moment), false, { class: "primary" })
          : "",
        element("label", { class: "place" }, say("place"), place),
        tool("duplicate", () => editor.insert(moment)),
        tool("delete", () => editor.do(removed(editor.work))),
      ),
      fields.notes,
    );
    form.append(...fields.form);
  } else main.append(element("p", { class: "empty" }, say("empty")));
  return [header, kept(editor.strip.node), main, form, kept(editor.strip.easel.node)];
}

/** Offers a list, and inserts what is chosen. @param {Editor} editor @param {"views" | "built_in"} what */
async function pick(editor, what) {
  const { groups = [], faults = [] } = await editor.page.ask(`list_${what}`, {});
  /** @param {{ html: string, moment?: Table, view?: string }} item */
  const item = ({ html, moment, view }) => {
    const onclick = async () => {
      panel.close();
      const found = moment ? { moment } : await editor.page.ask("new_view", { view });
      if (found.faults) editor.view({ remarks: found.faults });
      else editor.insert(found.moment);
    };
    return marked("button", html, { type: "button", onclick });
  };
  const list = groups.flatMap((/** @type {any} */ { title, items }) => [
    element("h3", {}, title),
    ...items.map(item),
  ]);
  const hint = element("small", {}, what === "views" ? editor.say("views_about") : "");
  const panel = editor.page.player.dialog(
    editor.say(`add_${what}`),
    alerts(faults),
    hint,
    element("div", { class: "outline" }, ...list),
  );
}
