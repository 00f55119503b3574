// @ts-check
// The File menu of the page /lecture, and its QR code.
/** @import { LecturePage } from "./page.js" */

import { element } from "../../web/dom.js";
import { runJob } from "../../web/job.js";
import { alerts, button, download } from "../../web/widgets.js";
import { chooseFile, downloadOwn } from "./files.js";
import { showLibrary } from "./library_panel.js";
import { withPages } from "./slides.js";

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
  const { player, opened, own, say, status } = page;
  if (!status.querySelector(".job")) status.replaceChildren();
  const row = (/** @type {Node[]} */ ...items) => element("div", { class: "buttons" }, ...items);
  const heading = (/** @type {string} */ key) => element("h3", {}, say(key));
  /** @param {string} label @param {boolean} isCurrent @param {Record<string, string>} query */
  const opener = (label, isCurrent, query) =>
    button(label, () => page.open(query).then(() => menu.close()), { "aria-current": isCurrent });

  const stem = own ? own.name || say("my_lecture") : `lecture-${opened.name}`;
  /** @param {string} label @param {() => unknown} act */
  const starter = (label, act) => button(say(label), act, { class: "starts-a-job" });
  /** @param {boolean} handout @param {boolean} whole @param {string} ending */
  const exportAs = async (handout, whole, ending) => {
    const host = { ask: page.ask.bind(page), say, box: status, label: say("making") };
    const job = runJob(host, "export", { name: opened.name, handout, whole });
    page.allowOneJob();
    status.scrollIntoView({ block: "nearest" });
    const made = await job;
    page.allowOneJob();
    if (made?.html) download(await withPages(made.html, own?.slidesId), stem + ending);
    page.tell(made?.faults ?? made?.remarks ?? []);
  };
  const builtInSource = async () => (await page.ask("source_of", { name: opened.name })).source;
  const edit = async () =>
    own
      ? page.edit(own.id)
      : page.editCopy({ name: opened.deck.title, source: await builtInSource() }, player.position.index);
  const save = async () => {
    if (!own) return download(new Blob([await builtInSource()]), `${stem}.toml`);
    await downloadOwn(page, own.id);
    unfiled.hidden = !page.isUnfiled;
  };
  const unfiled = Object.assign(alerts([say("unfiled_why")]), { hidden: !page.isUnfiled });
  const withNotes = element("input", { type: "checkbox" });

  const { lang, ...place } = page.address;
  const menu = player.dialog(
    say("file"),
    row(
      button(say(own ? "edit" : "edit_copy"), edit, { class: "primary" }),
      starter("load", () => chooseFile(page)),
      button(say("library"), () => showLibrary(page)),
    ),
    status,
    heading("built_in"),
    row(
      ...opened.others.map(({ name, title, start }) =>
        opener(title, name === opened.name, { moment: start, ...page.language }),
      ),
    ),
    heading("take_it"),
    unfiled,
    row(
      button(say("download"), save),
      starter("as_html", () => exportAs(false, withNotes.checked, ".html")),
      element("label", {}, withNotes, ` ${say("with_notes")}`),
    ),
    row(
      starter("handout", () => exportAs(true, true, "-handout.html")),
      starter("handout_blank", () => exportAs(true, false, "-questions.html")),
    ),
    heading("screen"),
    row(
      ...Object.entries(opened.languages).map(([code, name]) =>
        opener(name, code === opened.deck.language, { ...place, lang: code }),
      ),
      button(say("theme"), () => player.style(player.theme === "dark" ? "light" : "dark")),
      button(say("leave"), () => page.server.call("leave")),
    ),
  );
  page.allowOneJob();
}
