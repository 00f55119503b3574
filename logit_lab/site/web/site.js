// @ts-check
// Brings a page of the static site to life.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Server } from "../../web/server.js" */
/** @import { Fetch } from "./fetched.js" */
import { playPacks } from "../../lecture/web/file_host.js";
import { PracticePage } from "../../practice/web/page.js";
import { element } from "../../web/dom.js";
import { button } from "../../web/widgets.js";
import { courseCalls } from "./course.js";
import { fetcher } from "./fetched.js";
import { showView, styledViewer } from "./view.js";

/**
 * @typedef {object} Given What pages.py writes into the page.
 * @property {string} page
 * @property {string} language
 * @property {string} data The folder of this language's files.
 * @property {Record<string, string>} translations The same page in each language.
 * @property {Record<string, string>} words
 * @property {{ name: string, title: string, moments: string[], isOwn: boolean }[]} [lectures]
 *
 * @typedef {(bundle: Bundle, given: Given, fetch: Fetch, parent: HTMLElement) => unknown} Show
 */

/** @param {Bundle} bundle @param {Given} given */
export function start(bundle, given) {
  const { page, language, translations, data, words } = given;
  const asked = new URLSearchParams(location.search).get("lang") ?? language;
  if (asked !== language && Object.hasOwn(translations, asked))
    return location.replace(inLanguage(given, asked));
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".languages a")))
    link.onclick = () => void link.setAttribute("href", inLanguage(given, link.hreflang));
  const parent = /** @type {HTMLElement} */ (
    document.querySelector("#picture") ?? document.querySelector("main")
  );
  /** @type {Record<string, Show>} */
  const pages = { home: showHome, practice: showCourse, lecture: showLecture, your_data: () => {} };
  (pages[page] ?? showView)(bundle, given, fetcher(data, words), parent);
}

/** @param {Given} given @param {string} language */
function inLanguage({ translations }, language) {
  const query = new URLSearchParams(location.search);
  query.delete("lang");
  return `${translations[language]}${query.size ? "?" : ""}${query}`;
}

/** @type {Show} */
function showHome(bundle, _, fetch, parent) {
  const viewer = styledViewer(bundle, () => {});
  parent.append(viewer.node);
  viewer.show({
    rules: {},
    source: { name: "", film: () => fetch("home") },
    base: {},
    changes: {},
    visit: 0,
    cue: "play",
  });
}

/** @type {Show} */
function showCourse(bundle, { language, words }, fetch, parent) {
  document.head.append(
    element("style", {}, bundle.sources["web/maths_font.css"], bundle.sources["web/formulas.css"]),
  );
  // A link into the plain text names its unit after a #.
  const unit = !location.search && location.hash.slice(1);
  if (unit) history.replaceState(null, "", unit.startsWith("term-") ? "?glossary=on" : `?unit=${unit}`);
  const arrival = () => {
    const query = { ...Object.fromEntries(new URLSearchParams(location.search)), lang: language };
    return { run: String(Math.random()), query, failed: words.offline };
  };
  /** @type {Server} */
  const server = {
    call: courseCalls(fetch, (place) => history.pushState(null, "", `?${new URLSearchParams(place)}`)),
    given: arrival(),
    parent,
  };
  const refresh = () => {
    server.given = arrival();
    server.refreshed?.();
  };
  addEventListener("popstate", refresh);
  matchMedia("(prefers-color-scheme: dark)").onchange = refresh;
  document.querySelector("#text")?.remove();
  new PracticePage(server, bundle);
}

/** @type {Show} */
async function showLecture(bundle, { lectures = [], words }, fetch) {
  const asked = new URLSearchParams(location.search);
  const lecture =
    lectures.find(({ name }) => name === asked.get("lecture")) ??
    lectures.find(({ moments }) => moments.includes(asked.get("moment") ?? "")) ??
    lectures[0];
  const player = await playPacks(bundle, (number) => fetch(`lecture/${lecture.name}/${number}`), {
    read: (url) => url.search,
    write: (query) => `?${lecture.isOwn ? `lecture=${lecture.name}&` : ""}${query}`,
  });
  const links = () => [
    ...lectures.map(({ name, title }) => element("a", { href: `?lecture=${name}` }, title)),
    element("a", { href: "../your_data/" }, words.rooms),
    element("a", { href: "../" }, words.home),
  ];
  const menu = () => player.dialog(words.lectures, element("div", { class: "lectures" }, ...links()));
  player.extend({ tools: () => [button(words.lectures, menu)] });
  player.draw();
  for (const covered of document.querySelectorAll(".bar, body > main")) covered.remove();
}
