// @ts-check
// What the projector shows of a room: the question before it opens, the invitation, and any warning.
/** @import { Say } from "../../../web/widgets.js" */
/** @import { Room } from "./room.js" */
/** @import { RoomLink } from "./link.js" */
/** @import { Held } from "./keys.js" */

import { element } from "../../../web/dom.js";
import { alerts, button } from "../../../web/widgets.js";
import { spaced } from "../wire.js";
import { earlierRooms } from "./earlier.js";
import { areKeysKept, heldRooms } from "./keys.js";

/** @typedef {{ url: string, picture?: string, reach?: string | null }} Link One way to reach the room. */

export class Invitation {
  /** @type {Link | undefined} */
  link;
  /** @type {HTMLDialogElement | undefined} */
  dialog;
  /** @type {Record<string, HTMLElement>} */
  parts = {
    picture: element("img", { alt: "" }),
    where: element("p", { class: "where" }),
    link: element("a", { "data-testid": "join-link", target: "_blank" }),
    joined: element("p", { class: "joined", "data-testid": "joined" }),
    trouble: element("small", { class: "trouble", role: "status" }),
    remarks: element("div", { class: "remarks" }),
    networks: element("div"),
  };

  /** @param {Room} room @param {Held} held @param {string} url */
  constructor(room, held, url) {
    this.room = room;
    const { picture, where, link, joined, trouble } = this.parts;
    link.textContent = spaced(held.code);
    /** @type {HTMLElement} The same node stands in the corner, or fills the dialog. */
    this.node = element(
      "div",
      { class: "invitation" },
      picture,
      element("div", {}, where, link, joined, trouble),
    );
    room.page.ask("invitations", { url }).then(({ links }) => this.offer(links ?? [{ url }]));
  }

  /** Another dialog takes this one's place without closing it. */
  get isLarge() {
    return Boolean(this.dialog?.open && this.dialog.isConnected);
  }

  /** @param {Link[]} links */
  offer(links) {
    const options = links.map(({ url }, i) => element("option", { value: i }, new URL(url).hostname));
    const menu = element("select", { onchange: () => this.choose(links[menu.selectedIndex]) }, ...options);
    const label = element("label", { class: "buttons" }, this.room.say("lecturer.network"), menu);
    this.parts.networks.replaceChildren(...(links.length > 1 ? [label] : []));
    this.choose(links[0]);
  }

  /** @param {Link} link */
  choose(link) {
    this.link = link;
    this.parts.link.setAttribute("href", link.url);
    if (link.picture) this.parts.picture.setAttribute("src", link.picture);
    if (this.room.invitation !== this) return;
    if (this.isLarge) this.show();
    this.room.draw();
    this.room.player.slide.fit();
  }

  /** The code waits for its address, so that nobody scans one that does not work. */
  show() {
    const { player, say } = this.room;
    const { remarks, networks } = this.parts;
    const earlier = button(say("lecturer.earlier"), () => earlierRooms(this.room));
    const actions = [...this.room.actions(), ...(heldRooms().length > 1 ? [earlier] : [])];
    const buttons = element("div", { class: "buttons" }, ...actions);
    const waiting = element("p", { role: "status" }, say("lecturer.checking"));
    const contents = this.link ? [this.node, remarks, networks, buttons] : [waiting];
    this.dialog = player.dialog(say("lecturer.join"), ...contents);
    this.dialog.classList.add("inviting");
    this.dialog.addEventListener("close", () => this.room.draw());
    this.room.draw();
  }

  /** @param {string} warning */
  draw(warning) {
    const { player, say, link } = this.room;
    const { picture, where, joined, trouble, remarks } = this.parts;
    const inCorner = this.link && !this.isLarge ? [this.node] : [];
    if (player.corner.firstChild !== inCorner[0]) player.corner.replaceChildren(...inCorner);
    if (!this.link) return;
    const address = this.link.url.replace(/^http:\/\/|\/\d+$/g, "");
    picture.setAttribute("alt", say("lecturer.picture"));
    where.replaceChildren(element("span", {}, say("lecturer.where")), element("b", {}, address));
    joined.textContent = say("lecturer.joined", { count: link?.latest?.joined ?? 0 });
    trouble.textContent = warning;

    const isLocal = this.link.reach === "this_computer";
    const warnings = [isLocal && "this_computer", !areKeysKept() && "not_kept"];
    const notes = [this.link.reach === "this_network" && "this_network"];
    const sentences = (/** @type {unknown[]} */ keys) =>
      keys.filter(Boolean).map((key) => say(`lecturer.${key}`));
    const drawn = [alerts(sentences(warnings)), ...sentences(notes).map((text) => element("p", {}, text))];
    if (remarks.textContent !== drawn.map((node) => node.textContent).join(""))
      remarks.replaceChildren(...drawn);
  }

  toggle() {
    if (this.isLarge) this.close();
    else this.show();
  }

  close() {
    this.dialog?.close();
  }
}

/** What a room does with an own lecture. @param {Say} say @param {(agrees: boolean) => void} answer */
export function consent(say, answer) {
  const facts = ["seen", "stored", "notes"].map((key) => element("li", {}, say(`lecturer.consent.${key}`)));
  return [
    element("ul", { class: "consent" }, ...facts),
    element(
      "div",
      { class: "buttons" },
      button(say("lecturer.consent.yes"), () => answer(true), { class: "leading" }),
      button(say("lecturer.consent.no"), () => answer(false)),
    ),
  ];
}

/** The keys of what the lecturer should know, the gravest first. @param {RoomLink | undefined} link @param {boolean} isServerAway */
export function warningsOf(link, isServerAway) {
  const trouble = link?.trouble === "refused.no_room" ? "lecturer.gone" : link?.trouble;
  return [
    ...(trouble ? [trouble, "lecturer.old_counts"] : []),
    ...(isServerAway ? ["lecturer.server_away"] : []),
    ...(link?.wasLost ? ["lecturer.was_lost"] : []),
  ];
}
