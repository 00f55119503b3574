// @ts-check
// The home page, and a page of views. The address holds the settings, as in the app.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Fetch, Given } from "./fetched.js" */
/** @import { Index } from "./shelf.js" */
import { NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { distance } from "../../viewer/web/baked.js";
import { blanks, liveValues, needingAFilm, overlaid } from "../../viewer/web/query.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";
import { kept, render } from "../../web/render.js";
import { present } from "../../web/widgets.js";
import { fetcher } from "./fetched.js";
import { finder, sourceOf } from "./shelf.js";

// One entry in the history for a whole drag.
const QUIET_MS = 300;

/** @param {Bundle} bundle @param {Given} given */
export function show(bundle, given) {
  const parent = /** @type {HTMLElement} */ (document.querySelector("#picture"));
  return (given.page === "home" ? showHome : showView)(bundle, given, fetcher(given), parent);
}

/** @param {Bundle} bundle @param {Given} _ @param {Fetch} fetch @param {HTMLElement} parent */
function showHome(bundle, _, fetch, parent) {
  const viewer = styledViewer(bundle, () => {});
  parent.append(viewer.node);
  const source = { name: "", film: () => fetch("home") };
  return viewer.show({ rules: {}, source, base: {}, changes: {}, visit: 0, cue: "play" });
}

/** A viewer that follows the theme and the width. @param {Bundle} bundle @param {(changes: Query) => void} changed */
function styledViewer(bundle, changed) {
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
async function showView(bundle, { page, words }, fetch, parent) {
  const view = showItsWords(new URLSearchParams(location.search).get("view"));
  /** @type {Fetch} */
  const fetchOwn = (name) => fetch(`view/${page}/${view}/${name}`);
  /** @type {Index} */
  const index = await fetchOwn("index");
  const { rules, defaults, folded, sets, films } = index;
  const nearest = finder(index);
  const source = sourceOf(index, (query) => nearest(query, viewer.delivery?.query), fetchOwn);
  const viewer = styledViewer(bundle, change);
  const [main, more] = [false, true].map((isFolded) =>
    viewer.controls(({ key }) => folded.includes(key) === isFolded),
  );
  let [visit, timer, notice] = [0, 0, ""];

  /** @param {Query} changes */
  function draw(changes) {
    const { first } = films[nearest(changes)];
    /** @param {any} event */
    const onchange = ({ target }) => change(films[target.value].query, "");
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
      kept(main),
      sets.length > 1 && element("div", { class: "controls" }, chooser),
      element("p", {}, sets.find((set) => set.first === first)?.credit ?? ""),
      folded.length > 0 && element("details", {}, element("summary", {}, words.more), kept(more)),
      element("p", { role: "status" }, notice),
      sets.length > 0 && element("p", {}, element("a", { href: "../your_data/" }, words.in_the_app)),
    ]);
    render(parent, element("div", { class: "view" }, kept(viewer.node), element("aside", {}, ...aside)));
    viewer.show({ rules, source, base: {}, changes, visit });
  }

  /** Why the picture will not be just what the hand asked for. @param {Query} changes */
  function noticeOf(changes) {
    const [before, after] = [viewer.query, changes].map((query) => needingAFilm(rules, query));
    const moved = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
    if (distance(after, films[nearest(after)].query)) return words.snapped;
    const hand = viewer.moved?.control;
    if (!hand) return notice;
    const isUnasked = (/** @type {string} */ key) =>
      key !== hand.key && !rules[hand.key]?.resets.includes(key);
    if (hand.kind !== "presets" && moved.some(isUnasked)) return words.moved_too;
    return viewer.sweep?.isHeld && notice === words.moved_too ? notice : "";
  }

  /** @param {Query} changes */
  function change(changes, why = noticeOf(changes)) {
    notice = why;
    draw(changes);
    clearTimeout(timer);
    const write = () => {
      if (viewer.sweep?.isHeld || viewer.fetching !== null) timer = setTimeout(write, QUIET_MS);
      else writeAddress("pushState", changes);
    };
    timer = setTimeout(write, QUIET_MS);
  }

  /** @param {"pushState" | "replaceState"} how @param {Query} changes */
  function writeAddress(how, changes) {
    const address = `?${new URLSearchParams({ view, ...changes })}`;
    if (address !== location.search) history[how](null, "", address);
  }

  function followAddress() {
    /** @param {[string, string]} entry */
    const isUsable = ([key, text]) =>
      Object.hasOwn(rules, key) &&
      (!rules[key].live || rules[key].name in liveValues(rules, { [key]: text }));
    const usable = [...new URLSearchParams(location.search)].filter(isUsable);
    const { first } = films[nearest(Object.fromEntries(usable))];
    const own = sets.find((set) => set.first === first)?.own ?? {};
    const asked = Object.fromEntries(usable.filter(([key, text]) => text !== own[key]));
    const [wanted, { query }] = [needingAFilm(rules, asked), films[nearest(asked)]];
    const changes = overlaid(asked, { ...blanks(wanted), ...query });
    clearTimeout(timer);
    visit++;
    writeAddress("replaceState", changes);
    notice = distance({ ...defaults, ...wanted }, { ...defaults, ...query }) ? words.nearest : "";
    draw(changes);
  }

  addEventListener("popstate", followAddress);
  followAddress();
}

/** The page has the words of all its views. @param {string | null} asked */
function showItsWords(asked) {
  const tabs = [...document.querySelectorAll(".tabs a")];
  const names = tabs.map((tab) => tab.getAttribute("href")?.split("=")[1] ?? "");
  const view = names.find((name) => name === asked) ?? names[0];
  tabs[names.indexOf(view)].setAttribute("aria-current", "page");
  for (const part of document.querySelectorAll(`[data-view="${view}"]`)) part.classList.add("shown");
  document.title = `${document.querySelector("h1.shown")?.textContent} · Logit Lab`;
  return view;
}
