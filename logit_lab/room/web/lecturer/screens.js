// @ts-check
// All that the lecturer sees of a room. Each screen is a function of what is `Shown`, and its buttons call the room.
/** @import { Room, Shown } from "./room.js" */
import { element } from "../../../web/dom.js";
import { alerts, button, present } from "../../../web/widgets.js";
import { spaced } from "../wire.js";

/** @typedef {(shown: Shown, room: Room) => Node[]} Screen */

/** @type {Screen} */
export const tools = ({ say, link, others }, room) =>
  link
    ? [button(say("room"), () => room.show("invitation"))]
    : present([
        button(say("open"), () => room.ask()),
        others.length > 0 && button(say("earlier"), () => room.show("earlier")),
      ]);

/** @type {Screen} */
export const presenterTools = (shown, room) =>
  shown.link ? [button(shown.say("show_code"), () => room.toggleInvitation()), ...actions(shown, room)] : [];

/** They ask and report in the window that they are in, which may be the presenter's. @type {Screen} */
function actions({ say, link, hasVote }, room) {
  if (!link) return [];
  /** @param {"reset" | "results" | "close"} name */
  const action = (name) => button(say(name), ({ view }) => room.act(name, link, view ?? window));
  return present([hasVote && action("reset"), action("results"), action("close")]);
}

/** @type {Screen} */
export function corner(shown, room) {
  const { say, link, panel, behind, warning } = shown;
  if (link) return panel === "invitation" ? [] : code(shown);
  const bring = button(say("bring"), () => room.ask(behind));
  return present([
    behind && element("small", { class: "elsewhere", "data-key": "bring" }, say("other_lecture"), bring),
    warning && element("small", { class: "trouble", role: "status" }, warning),
  ]);
}

/** It waits for its address, so that nobody scans one that does not work. @param {Shown} shown */
function code({ say, link, addresses, chosen, warning }) {
  if (!link || !addresses.length) return [];
  const { url, picture } = addresses[chosen];
  const typed = url.replace(/^http:\/\/|\/\d+$/g, "");
  const count = link.latest?.joined ?? 0;
  const words = element(
    "div",
    {},
    element("p", { class: "where" }, element("span", {}, say("where")), element("b", {}, typed)),
    element("a", { href: url, target: "_blank", "data-testid": "join-link" }, spaced(link.room.code)),
    element("p", { class: "joined", "data-testid": "joined" }, say("joined", { count })),
    element("small", { class: "trouble", role: "status" }, warning),
  );
  const image = picture && element("img", { src: picture, alt: say("picture") });
  return [element("div", { class: "invitation" }, ...present([image, words]))];
}

/** @type {Screen} */
const checking = ({ say }) => [element("p", { role: "status" }, say("checking"))];

/** @type {Screen} */
const failure = ({ trouble }) => [alerts(trouble ? [trouble] : [])];

/** @type {Screen} */
function invitation(shown, room) {
  const { say, addresses, chosen, areKeysKept, others } = shown;
  if (!addresses.length) return checking(shown, room);
  const { reach } = addresses[chosen];
  const warnings = present([reach === "this_computer" && say(reach), !areKeysKept && say("not_kept")]);
  const note = reach === "this_network" && element("p", {}, say(reach));
  const earlier = others.length > 0 && button(say("earlier"), () => room.show("earlier"));
  return present([
    ...code(shown),
    element("div", { class: "remarks" }, alerts(warnings), ...present([note])),
    addresses.length > 1 && networks(shown, room),
    element("div", { class: "buttons" }, ...actions(shown, room), ...present([earlier])),
  ]);
}

/** @param {Shown} shown @param {Room} room */
function networks({ say, addresses, chosen }, room) {
  const options = addresses.map(({ url }, i) =>
    element("option", i === chosen ? { selected: "" } : {}, new URL(url).hostname),
  );
  const onchange = (/** @type {any} */ { target }) => room.update({ chosen: target.selectedIndex });
  return element("label", { class: "buttons" }, say("network"), element("select", { onchange }, ...options));
}

/** What a room does with an own lecture. @type {Screen} */
function consent({ say, toClose }, room) {
  const facts = ["seen", "stored", "notes"].map((key) => element("li", {}, say(`consent.${key}`)));
  const yes = button(say("consent.yes"), () => room.open(toClose), { class: "leading" });
  const no = button(say("consent.no"), () => room.hide("consent"));
  return [element("ul", { class: "consent" }, ...facts), element("div", { class: "buttons" }, yes, no)];
}

/** The rooms whose keys this browser holds. @type {Screen} */
function earlier(shown, room) {
  const { say, others, language } = shown;
  const rows = others.map((held) => {
    const when = new Date(held.opened).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    return element(
      "div",
      { class: "buttons earlier", "data-key": held.code },
      element("span", {}, element("b", {}, spaced(held.code)), ` ${held.title}`, element("small", {}, when)),
      ...present([held.canCarryOn && button(say("carry_on"), () => room.carryOn(held))]),
      button(say("results"), () => room.saveEarlier(held)),
      button(say("delete"), () => room.deleteEarlier(held)),
    );
  });
  return [...failure(shown, room), element("p", {}, say(rows.length ? "kept_for" : "none_earlier")), ...rows];
}

/** The screens that fill a dialog, each with the key of its title. */
export const PANELS = {
  consent: { title: "consent.title", screen: consent },
  checking: { title: "room", screen: checking },
  failure: { title: "room", screen: failure },
  invitation: { title: "join", screen: invitation },
  earlier: { title: "earlier", screen: earlier },
};
