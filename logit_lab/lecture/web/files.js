// @ts-check
// Files on their way into the library and out of it: a PDF, a lecture, or something wrong.
/** @import { OnPage, Caller } from "./slides.js" */
/** @import { LecturePage } from "./page.js" */

import { element, range } from "../../web/dom.js";
import { button, download, present } from "../../web/widgets.js";
import { inserted, isBare, pageMoment, withMoments } from "./editor_document.js";
import { lecture, lectures, mark, newId, save } from "./library.js";
import { repaged } from "./repaging.js";
import { matchPages, packLecture, slidesOf, unpack } from "./slides.js";

/** @param {LecturePage} page */
export function chooseFile(page) {
  page.chooser.value = "";
  page.chooser.click();
}

/** @param {LecturePage} page @param {string} id */
export async function downloadOwn(page, id) {
  const kept = await lecture(id);
  const { source, faults, remarks } = await page.ask("file_of", { source: kept?.source, for_editing: true });
  if (!kept || faults) return page.tell(faults ?? []);
  const file = await packLecture(page.server, source, kept.slidesId);
  download(file, (kept.name || page.say("my_lecture")) + file.ending);
  if (remarks.length) return page.tell([page.say("filed_with_faults"), ...remarks]);
  await mark(kept, { isFiled: true });
  await page.takeUp(id);
}

/** A lecture joins the library. A PDF goes into the lecture that is being edited or lacks its slides, or else starts one. @param {LecturePage} page @param {File} file */
export async function bring(page, file) {
  const { say, status } = page;
  if (status.querySelector(".job")) return;
  const cancelling = new AbortController();
  const [words, bar] = [
    element("span", {}, say("checking")),
    element("progress", { "aria-label": file.name }),
  ];
  const cancel = button(say("cancel"), () => cancelling.abort());
  status.replaceChildren(element("div", { class: "job" }, words, bar, cancel));
  page.allowOneJob();
  /** @type {Caller} */
  const server = {
    call: async (name, given = {}) => {
      const reply = await page.ask(name, given);
      if (reply.share) bar.value = reply.share * bar.max;
      return reply;
    },
  };
  /** @type {OnPage} */
  const onPage = (number, count) => {
    Object.assign(bar, { max: count, value: number });
    words.textContent = say("arriving", { number, count });
  };
  try {
    const isPdf = (await file.slice(0, 1024).text()).trimStart().startsWith("%PDF-");
    await (isPdf ? bringSlides : bringLecture)(page, server, file, onPage, cancelling.signal);
  } catch (error) {
    // Such as a folder, or a file that has been moved since it was chosen.
    if (!(error instanceof DOMException)) throw error;
    page.tell([say("unreadable", { name: file.name })]);
  } finally {
    status.querySelector(".job")?.remove();
    page.allowOneJob();
  }
}

/** @param {LecturePage} page @param {Caller} server @param {File} file @param {OnPage} onPage @param {AbortSignal} signal */
async function bringLecture(page, server, file, onPage, signal) {
  const { say } = page;
  const found = await unpack(server, file, onPage, signal);
  if (found.faults) return page.tell(found.faults);
  const { source, id: slidesId, remarks, isKept } = found;
  const same = (await lectures()).find(
    (one) => one.source === source && one.slidesId === slidesId && !one.isBinned,
  );
  const id = same?.id ?? newId();
  const name = (await page.tablesOf(source))?.title || file.name;
  const lasts = same || (await save(id, { name, source, slidesId, isFiled: true })).lasts;
  const open = () => {
    page.remarks = [...remarks, ...(lasts && isKept ? [] : [say("not_kept")])];
    return page.openOwn(id);
  };
  if (page.status.isConnected) return open();
  // The lecturer has gone back to the slides, which must not change unasked.
  const words = element("span", {}, say("checked", { name: file.name }));
  page.player.dialog(say("file"), element("div", { class: "buttons" }, words, button(say("open_it"), open)));
}

/** @param {LecturePage} page @param {Caller} server @param {File} file @param {OnPage} onPage @param {AbortSignal} signal */
async function bringSlides(page, server, file, onPage, signal) {
  const { say } = page;
  const { own, opened } = page;
  const isAwaited =
    own && opened.deck.moments.some((moment) => moment.page) && !(await slidesOf(own.slidesId));
  let editor = page.editor ?? (isAwaited ? await page.edit(own.id) : undefined);
  const hadPages = Boolean(editor?.work.top.moment.some((moment) => moment.page));
  const oldId = hadPages && (await slidesOf(editor?.work.slidesId)) ? editor?.work.slidesId : undefined;
  editor?.view({ arriving: [], remarks: [] });
  /** @type {OnPage} */
  const arrived = (number, count, url) => {
    onPage(number, count, url);
    editor ??= page.editNew(file.name.replace(/\.pdf$/i, "").slice(0, 120));
    const [{ work }, isFirst] = [editor, !editor.arriving?.length];
    editor.view({ arriving: [...(editor.arriving ?? []).slice(0, number - 1), url] });
    const started = { ...work, slidesId: undefined, top: { ...work.top, slides: "slides.pdf" } };
    if (isFirst && !hadPages) editor.do(inserted(started, ...range(count).map((i) => pageMoment(i + 1))));
  };
  const found = await unpack(server, file, arrived, signal);
  if (found.faults) {
    const hasStarted = editor?.arriving?.length && !hadPages;
    if (editor && hasStarted)
      editor.do(
        withMoments(
          editor.work,
          editor.work.top.moment.filter((one) => !isBare(one)),
        ),
      );
    editor?.view({ arriving: undefined });
    return page.tell(found.faults);
  }
  if (!editor) return;
  const { id: slidesId = "", name, count, isKept } = found;
  const matches = oldId && (await matchPages(oldId, slidesId));
  editor.slides = await slidesOf(slidesId);
  const outcome = matches ? repaged(editor.work, matches, count) : undefined;
  const { work } = outcome ?? editor;
  const now = { ...work, slidesId, top: { ...work.top, slides: name } };
  // Whatever was done while the first pages came can be undone without losing them.
  const past = editor.history.past.map((one) => ({ ...one, slidesId: one.slidesId ?? slidesId }));
  if (outcome) editor.do(now);
  else editor.go({ now, past, future: [] });
  const remarks = present([outcome && account(say, outcome), !isKept && say("not_kept")]);
  editor.view({ arriving: undefined, remarks });
}

/** @param {LecturePage["say"]} say @param {ReturnType<typeof repaged>} outcome */
function account(say, { unsure, fresh, leftOut }) {
  /** @param {string} key @param {number[]} numbers */
  const listing = (key, numbers) => numbers.length > 0 && say(key, { numbers: numbers.join(", ") });
  const first = listing("replaced_unsure", unsure) || say("replaced");
  return present([first, listing("new_pages", fresh), listing("pages_left_out", leftOut)]).join(" ");
}
