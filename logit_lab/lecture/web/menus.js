// @ts-check
// The File menu of the page /lecture, and its QR code.
/** @import { LecturePage } from "./page.js" */

import { element } from "../../web/dom.js";
import { alerts, button, download } from "../../web/widgets.js";
import { editLecture } from "./editor.js";
import { runJob } from "./job.js";
import { forgetLecture, keepLecture, markFiled, ownLecture } from "./own_lecture.js";
import { packLecture, unpackLecture, withPages } from "./slides.js";

const PANEL_WAIT_MS = 300;
/** @type {WeakMap<LecturePage, HTMLElement>} It outlives the menu, which can be closed while a job goes on. */
const statuses = new WeakMap();

/** @param {LecturePage} page */
export async function showLink(page) {
  const { player, opened } = page;
  const { url, code, warnings, faults } = await page.ask("link", {
    name: opened.name,
    index: player.position.index,
    position: page.address,
    query: player.viewer.query,
  });
  const picture = element("img", { src: code ?? "data:,", alt: player.say("share"), class: "qr-code" });
  const link = element("a", { href: url, class: "link" }, url);
  player.dialog(player.say("share"), ...(faults ? [alerts(faults)] : [alerts(warnings), picture, link]));
}

/** @param {LecturePage} page */
export function fileMenu(page) {
  const { player, opened } = page;
  const { say } = player;
  const status = statusOf(page);
  if (!status.querySelector(".job")) status.replaceChildren();
  /** @param {string} heading @param {Node[]} items */
  const group = (heading, ...items) => [
    element("h3", {}, say(heading)),
    element("div", { class: "buttons" }, ...items),
  ];
  /** @param {string} label @param {boolean} isCurrent @param {Record<string, string>} query */
  const opener = (label, isCurrent, query) =>
    button(label, () => page.open(query).then(() => menu.close()), { "aria-current": isCurrent });
  const own = ownLecture();

  const stem = page.source ? "my-lecture" : `lecture-${opened.name}`;
  /** @param {string} label @param {() => unknown} act */
  const starter = (label, act) => button(label, act, { class: "starts-a-job" });
  /** @param {boolean} handout @param {boolean} whole @param {string} ending */
  const exportAs = async (handout, whole, ending) => {
    const made = await work(page, say("making"), "export", { name: opened.name, handout, whole });
    if (made?.html) download(await withPages(made.html, own?.slidesId), stem + ending);
    tell(page, made?.faults ?? made?.remarks ?? []);
  };
  /** @param {string} source @param {string} name */
  const saveSource = async (source, name) => {
    const file = await packLecture(page.server, source, own?.slidesId);
    download(file, name + file.ending);
    markFiled(source);
    if (ownLecture()?.isFiled) unfiled.remove();
  };
  const saveThisLecture = async () => {
    const { source, faults } = await page.ask("source_of", { name: opened.name });
    if (faults) tell(page, faults);
    else saveSource(source, stem);
  };
  const unfiled = element(
    "p",
    { class: "unfiled" },
    element("span", {}, say("unfiled_why")),
    button(say("download_mine"), () => own && saveSource((ownLecture() ?? own).source, "my-lecture")),
  );
  const withNotes = element("input", { type: "checkbox" });
  const chooser = element("input", { type: "file", accept: ".toml,.txt,.zip,.pdf", hidden: "" });
  chooser.onchange = () => {
    load(page, chooser.files[0]);
    chooser.value = "";
  };

  const { lang, ...place } = page.address;
  const menu = player.dialog(
    say("file"),
    ...(own && !own.isFiled ? [unfiled] : []),
    ...group(
      "lectures",
      ...opened.others.map(({ name, title, start }) =>
        opener(title, name === opened.name, { moment: start, ...page.language }),
      ),
      ...(own ? [opener(say("my_lecture"), Boolean(page.source), { lecture: "own", ...page.language })] : []),
    ),
    ...group(
      "make_it_yours",
      button(say("edit"), () => editLecture(page)),
      starter(say("load", { limit: opened.largest / 1000 }), () => chooser.click()),
      chooser,
      button(say("download"), saveThisLecture),
      ...(own ? [button(say("forget"), () => forget(page) && menu.close())] : []),
    ),
    ...group(
      "take_it",
      starter(say("as_html"), () => exportAs(false, withNotes.checked, ".html")),
      element("label", {}, withNotes, ` ${say("with_notes")}`),
    ),
    element(
      "div",
      { class: "buttons" },
      starter(say("handout"), () => exportAs(true, true, "-handout.html")),
      starter(say("handout_blank"), () => exportAs(true, false, "-questions.html")),
    ),
    status,
    ...group(
      "screen",
      ...Object.entries(opened.languages).map(([code, name]) =>
        opener(name, code === opened.deck.language, { ...place, lang: code }),
      ),
      button(say("theme"), () => player.style(player.theme === "dark" ? "light" : "dark")),
      button(say("leave"), () => page.server.call("leave")),
    ),
  );
  allowOneJob(page);
}

/** @param {LecturePage} page @returns {HTMLElement} */
function statusOf(page) {
  const status = statuses.get(page) ?? element("div", { role: "status" });
  statuses.set(page, status);
  return status;
}

/** @param {LecturePage} page */
function allowOneJob(page) {
  const isWorking = Boolean(statusOf(page).querySelector(".job"));
  for (const starter of page.player.node.querySelectorAll(".starts-a-job"))
    starter.toggleAttribute("disabled", isWorking);
}

/** @param {LecturePage} page @param {string} label @param {string} call @param {object} given */
async function work(page, label, call, given) {
  const box = statusOf(page);
  const job = runJob({ ask: page.ask.bind(page), say: page.player.say, box, label }, call, given);
  allowOneJob(page);
  box.scrollIntoView({ block: "nearest" });
  const reply = await job;
  allowOneJob(page);
  // What is said next would take the place of another panel, such as the editor with unsaved changes.
  while (!box.isConnected && page.player.node.querySelector("dialog"))
    await new Promise((resolve) => setTimeout(resolve, PANEL_WAIT_MS));
  return reply;
}

/** In the menu, or by themselves if that has been closed. @param {LecturePage} page @param {string[]} sentences */
function tell(page, sentences) {
  if (!sentences.length) return;
  const status = statusOf(page);
  if (status.isConnected) status.append(alerts(sentences));
  else page.player.dialog(page.player.say("file"), alerts(sentences));
}

/** @param {LecturePage} page @param {File} file */
async function load(page, file) {
  const { say } = page.player;
  if (!/\.(toml|txt)$/i.test(file.name)) {
    const bar = element("progress", { "aria-label": say("checking") });
    statusOf(page).replaceChildren(bar);
    const found = await unpackLecture(page.server, file, (value, max) => Object.assign(bar, { max, value }));
    bar.remove();
    return found.faults ? tell(page, found.faults) : adopt(page, found);
  }
  // One byte past the limit is enough for the server to refuse it.
  const bytes = new Uint8Array(await file.slice(0, page.opened.largest + 1).arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const checked = await work(page, say("checking"), "load", { content });
  if (!checked?.source) return tell(page, checked?.faults ?? []);
  if (statusOf(page).isConnected) return adopt(page, checked);
  // The lecturer has gone back to the slides, which must not change unasked.
  const open = button(say("open_it"), () => adopt(page, checked));
  const words = element("span", {}, say("checked", { name: file.name }));
  page.player.dialog(say("file"), element("div", { class: "buttons" }, words, open));
}

/** @param {LecturePage} page @param {{ source: string, slidesId?: string, remarks: string[] }} checked */
async function adopt(page, { source, slidesId, remarks }) {
  const { say } = page.player;
  const own = ownLecture();
  if (own && own.source !== source && !confirm(say("replace"))) return;
  page.remarks = [...remarks, ...(keepLecture(source, { isFiled: true, slidesId }) ? [] : [say("not_kept")])];
  page.player.node.querySelector("dialog")?.close();
  await page.open({ lecture: "own", ...page.language });
}

/** @param {LecturePage} page */
function forget(page) {
  if (!confirm(page.player.say("forget_for_good"))) return false;
  forgetLecture();
  if (page.source) page.open(page.language);
  return true;
}
