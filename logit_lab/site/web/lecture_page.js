// @ts-check
// The lectures' page on the site.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Given } from "./fetched.js" */
import { playPacks } from "../../lecture/web/file_host.js";
import { element } from "../../web/dom.js";
import { button } from "../../web/widgets.js";
import { fetcher } from "./fetched.js";

/** @param {Bundle} bundle @param {Given} given */
export async function show(bundle, given) {
  const { lectures, words } = given;
  const [fetch, asked] = [fetcher(given), new URLSearchParams(location.search)];
  const named = lectures.find(({ name }) => name === asked.get("lecture"));
  const lecture =
    named ?? lectures.find(({ moments }) => moments.includes(asked.get("moment") ?? "")) ?? lectures[0];
  /** @param {string} name */
  const addressOf = (name) => `?lecture=${encodeURIComponent(name)}`;
  const player = await playPacks(bundle, (number) => fetch(`lecture/${lecture.name}/${number}`), {
    read: (url) => url.search,
    write: (query) => `${lecture.isOwn ? `${addressOf(lecture.name)}&` : "?"}${query}`,
  });
  const links = () => [
    ...lectures.map(({ name, title }) => element("a", { href: addressOf(name) }, title)),
    element("a", { href: "../your_data/" }, words.rooms),
    element("a", { href: "../" }, words.home),
  ];
  const menu = () => player.dialog(words.lectures, element("div", { class: "lectures" }, ...links()));
  player.extend({ tools: () => [button(words.lectures, menu)] });
  player.draw();
  for (const covered of document.querySelectorAll(".bar, .languages, body > main")) covered.remove();
  // Another lecture must not pass for the one that was asked for.
  if (asked.has("lecture") && !named) menu();
}
