// @ts-check
// A page of views. The address holds the settings, as in the app.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Fetch } from "./fetched.js" */
/** @import { Index } from "./shelf.js" */
/** @import { Given } from "./site.js" */
import { NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { distance } from "../../viewer/web/baked.js";
import { blanks, needingAFilm, overlaid } from "../../viewer/web/query.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";
import { kept, render } from "../../web/render.js";
import { present } from "../../web/widgets.js";
import { nearest, sourceOf } from "./shelf.js";

// One entry in the history for a whole drag.
const QUIET_MS = 300;

/** A viewer that follows the theme and the width. @param {Bundle} bundle @param {(changes: Query) => void} changed */
export function styledViewer(bundle, changed) {
  const viewer = new Viewer(bundle, changed);
  const [dark, phone] = ["(prefers-color-scheme: dark)", `(max-width: ${NARROW_PX}px)`].map(matchMedia);
  const size = { height: "var(--stage-height)", fontSize: "var(--stage-font)", font: "var(--st-font)" };
  const style = () => viewer.style({ ...themeBehind(document.body), ...size, narrow: phone.matches });
  dark.onchange = phone.onchange = style;
  style();
  document.head.append(element("style", {}, viewer.css));
  return viewer;
}

/** @param {Bundle} bundle @param {Given} given @param {Fetch} fetch @param {HTMLElement} parent */
export async function showView(bundle, { page, words }, fetch, parent) {
  const addressed = () => Object.fromEntries(new URLSearchParams(location.search));
  const view = showItsWords(addressed().view);
  /** @type {Fetch} */
  const fetchOwn = (name) => fetch(`view/${page}/${view}/${name}`);
  /** @type {Index} */
  const index = await fetchOwn("index");
  const { rules, defaults, folded, sets, films } = index;
  const source = sourceOf(index, fetchOwn);
  const viewer = styledViewer(bundle, change);
  const [main, more] = [false, true].map((isFolded) =>
    viewer.controls(({ key }) => folded.includes(key) === isFolded),
  );
  let [visit, timer] = [0, 0];

  /** @param {Query} changes */
  function draw(changes, notice = "") {
    const { first } = films[nearest(index, changes)];
    /** @param {any} event */
    const onchange = ({ target }) => change(films[target.value].query);
    const options = sets.map((set) =>
      element("option", { value: set.first, ...(set.first === first && { selected: "" }) }, set.name),
    );
    const chooser = element(
      "label",
      {},
      element("span", {}, words.data),
      element("select", { onchange }, ...options),
    );
    const aside = present([
      element("p", { role: "status" }, notice),
      kept(main),
      sets.length > 1 && element("div", { class: "controls" }, chooser),
      element("p", {}, sets.find((set) => set.first === first)?.credit ?? ""),
      folded.length > 0 && element("details", {}, element("summary", {}, words.more), kept(more)),
      sets.length > 0 && element("p", {}, element("a", { href: "../your_data/" }, words.in_the_app)),
    ]);
    render(parent, element("div", { class: "view" }, kept(viewer.node), element("aside", {}, ...aside)));
    viewer.show({ rules, source, base: {}, changes, visit });
  }

  /** @param {Query} changes */
  function change(changes) {
    draw(changes);
    clearTimeout(timer);
    const write = () => (viewer.sweep?.isHeld ? change(changes) : writeAddress("pushState", changes));
    timer = setTimeout(write, QUIET_MS);
  }

  /** @param {"pushState" | "replaceState"} how @param {Query} changes */
  function writeAddress(how, changes) {
    const address = `?${new URLSearchParams({ view, ...changes })}`;
    if (address !== location.search) history[how](null, "", address);
  }

  function followAddress() {
    const asked = Object.fromEntries(
      Object.entries(addressed()).filter(([key]) => Object.hasOwn(rules, key)),
    );
    const [wanted, { query }] = [needingAFilm(rules, asked), films[nearest(index, asked)]];
    const changes = overlaid(asked, { ...blanks(wanted), ...query });
    clearTimeout(timer);
    visit++;
    writeAddress("replaceState", changes);
    draw(changes, distance({ ...defaults, ...wanted }, { ...defaults, ...query }) ? words.nearest : "");
  }

  addEventListener("popstate", followAddress);
  followAddress();
}

/** The page has the words of all its views. @param {string | undefined} asked */
function showItsWords(asked) {
  const tabs = [...document.querySelectorAll(".tabs a")];
  const names = tabs.map((tab) => tab.getAttribute("href")?.split("=")[1] ?? "");
  const view = names.find((name) => name === asked) ?? names[0];
  tabs[names.indexOf(view)].setAttribute("aria-current", "page");
  for (const part of document.querySelectorAll(`[data-view="${view}"]`)) part.classList.add("shown");
  return view;
}
