// @ts-check
// The File menu of the page /lecture, and its QR code.
/** @import { LecturePage } from "./lecture_host.js" */
import { download } from "../../export/web/picture_menu.js";
import { alerts, button } from "../../lecture/web/widgets.js";
import { element } from "../../stage/web/dom.js";
import { editLecture } from "./lecture_editor.js";
import { forgetLecture, keepLecture, ownLecture } from "./own_lecture.js";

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
  const status = element("div", { role: "status" });
  /** @param {string} heading @param {Node[]} items */
  const group = (heading, ...items) => [
    element("h3", {}, say(heading)),
    element("div", { class: "buttons" }, ...items),
  ];
  /** @param {string} label @param {boolean} isCurrent @param {Record<string, string>} query */
  const opener = (label, isCurrent, query) =>
    button(label, () => page.open(query).then(() => menu.close()), { "aria-current": isCurrent });
  const own = ownLecture();

  /** @param {string} call @param {object} given @param {string} fileName */
  const save = async (call, given, fileName) => {
    status.replaceChildren(say("making"));
    const { source, html, faults, remarks = [] } = await page.ask(call, { name: opened.name, ...given });
    if (!faults) download(new Blob([source ?? html]), fileName);
    status.replaceChildren(alerts(faults ?? remarks));
    if (!menu.open && (faults ?? remarks).length) player.dialog(say("file"), status);
  };
  const stem = page.source ? "my-lecture" : `lecture-${opened.name}`;
  const withNotes = element("input", { type: "checkbox" });
  const chooser = element("input", { type: "file", accept: ".toml,.txt", hidden: "" });
  chooser.onchange = async () => {
    status.replaceChildren(say("checking"));
    const faults = await load(page, chooser.files[0]);
    chooser.value = "";
    status.replaceChildren(alerts(faults));
    if (!menu.open && faults.length) player.dialog(say("file"), status);
  };

  const { lang, ...place } = page.address;
  const menu = player.dialog(
    say("file"),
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
      button(say("load", { limit: opened.largest / 1000 }), () => chooser.click()),
      chooser,
      button(say("download"), () => save("source_of", {}, `${stem}.toml`)),
      ...(own ? [button(say("forget"), () => forget(page) && menu.close())] : []),
    ),
    ...group(
      "take_it",
      button(say("as_html"), () =>
        save("export", { handout: false, whole: withNotes.checked }, `${stem}.html`),
      ),
      element("label", {}, withNotes, ` ${say("with_notes")}`),
    ),
    element(
      "div",
      { class: "buttons" },
      button(say("handout"), () => save("export", { handout: true, whole: true }, `${stem}-handout.html`)),
      button(say("handout_blank"), () =>
        save("export", { handout: true, whole: false }, `${stem}-questions.html`),
      ),
    ),
    status,
    ...group(
      "screen",
      ...Object.entries(opened.languages).map(([code, name]) =>
        opener(name, code === opened.deck.language, { ...place, lang: code }),
      ),
      button(say("theme"), () => player.style(player.theme === "dark" ? "light" : "dark")),
      button(say("leave"), () => page.bridge.call("leave")),
    ),
  );
}

/** Returns what is wrong with the file. @param {LecturePage} page @param {File} file @returns {Promise<string[]>} */
async function load(page, file) {
  const { say } = page.player;
  // One byte past the limit is enough for the server to refuse it.
  const bytes = new Uint8Array(await file.slice(0, page.opened.largest + 1).arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const { source, remarks, faults } = await page.ask("load", { content });
  if (faults) return faults;
  const own = ownLecture();
  if (own && own.source !== source && !confirm(say("replace"))) return [];
  page.remarks = [...remarks, ...(keepLecture(source) ? [] : [say("not_kept")])];
  page.player.node.querySelector("dialog")?.close();
  await page.open({ lecture: "own", ...page.language });
  return [];
}

/** @param {LecturePage} page */
function forget(page) {
  if (!confirm(page.player.say("forget_for_good"))) return false;
  forgetLecture();
  if (page.source) page.open(page.language);
  return true;
}
