// @ts-check
// The list of the lecturer's own lectures, with their earlier versions and the bin.
/** @import { Kept, Version } from "./library.js" */
/** @import { LecturePage } from "./page.js" */

import { element } from "../../web/dom.js";
import { render } from "../../web/render.js";
import { button } from "../../web/widgets.js";
import { erase, lectures, putInBin, save } from "./library.js";

/** @param {LecturePage} page */
export async function showLibrary(page) {
  const { say } = page;
  const list = element("div", { class: "library" });
  /** The id of the lecture whose earlier versions are listed. */
  let unfolded = "";
  /** @type {Promise<unknown>} */
  let acting = Promise.resolve();
  const nameOf = (/** @type {Version} */ { name }) => name || say("my_lecture");
  const when = (/** @type {Version} */ { saved }) =>
    element(
      "small",
      {},
      new Date(saved).toLocaleString(page.player.deck.language, { dateStyle: "medium", timeStyle: "medium" }),
    );
  /** @param {string} label @param {Kept} kept @param {() => unknown} act */
  const action = (label, { id }, act) =>
    button(say(label), async () => {
      // In the order of the clicks: a new name waits for the server, and its lecture must not be binned meanwhile.
      const done = acting.then(act).then(() => Promise.all([draw(), page.takeUp(id)]));
      acting = done.catch(() => {});
      await done;
    });
  /** @param {Kept} kept */
  const rename = async (kept) => {
    const name = prompt(say("title"), kept.name)?.slice(0, 120);
    const top = name && (await page.tablesOf(kept.source));
    if (top) await save(kept.id, { name, source: { ...top, title: name }, slidesId: kept.slidesId });
  };
  /** @param {Kept} kept @param {Version} version */
  const earlier = (kept, version) => {
    const size =
      typeof version.source === "string" ? "" : say("count", { moments: version.source.moment.length });
    const restore = action("restore", kept, () => save(kept.id, version));
    return element(
      "div",
      { class: "earlier" },
      element("span", {}, `${nameOf(version)} ${size}`),
      when(version),
      restore,
    );
  };
  /** @param {Kept} kept */
  const row = (kept) =>
    element(
      "div",
      { "data-key": kept.id, role: "group", "aria-label": nameOf(kept) },
      kept.isBinned
        ? element("span", {}, nameOf(kept))
        : button(nameOf(kept), () => (page.editor ? page.edit(kept.id) : page.openOwn(kept.id)), {
            class: "name",
            "aria-current": kept.id === (page.editor ?? page.own)?.id,
          }),
      when(kept),
      ...(kept.isBinned
        ? [
            action("restore", kept, () => putInBin(kept, false)),
            action("erase", kept, () => confirm(say("erase_sure", { name: nameOf(kept) })) && erase(kept.id)),
          ]
        : [
            button(say("copy"), () =>
              page.editCopy({ ...kept, name: say("copy_of", { name: nameOf(kept) }) }),
            ),
            action("rename", kept, () => rename(kept)),
            Object.assign(
              action("earlier", kept, () => (unfolded = unfolded === kept.id ? "" : kept.id)),
              { disabled: !kept.earlier.length },
            ),
            action("delete", kept, () => putInBin(kept, true)),
            ...(unfolded === kept.id ? kept.earlier.map((version) => earlier(kept, version)) : []),
          ]),
    );
  const draw = async () => {
    const all = await lectures();
    const binned = all.filter(({ isBinned }) => isBinned);
    render(
      list,
      ...all.filter(({ isBinned }) => !isBinned).map(row),
      binned.length > 0 && element("h3", {}, say("bin")),
      ...binned.map(row),
    );
  };
  await draw();
  const start = button(say("new_lecture"), () => page.editNew(say("my_lecture")));
  page.player.dialog(
    say("library"),
    element("div", { class: "buttons" }, start),
    list,
    element("small", {}, say("library_about")),
  );
}
