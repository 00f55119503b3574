// @ts-check
// The rooms whose keys this browser holds: their results, carrying on in one, and deleting one.
/** @import { Say } from "../../../web/widgets.js" */
/** @import { Room } from "./room.js" */
/** @import { Held } from "./keys.js" */

import { element } from "../../../web/dom.js";
import { alerts, button, download } from "../../../web/widgets.js";
import { spaced } from "../wire.js";
import { amendRoom, forgetRoom, heldRooms } from "./keys.js";
import { send, troubleIn } from "./link.js";

/**
 * @typedef {{ rooms: (Held & { canCarryOn: boolean })[], trouble?: string, language: string }} Listing
 * @typedef {Record<"carry_on" | "results" | "delete", (held: Held) => unknown>} Actions
 */

const GONE = "refused.no_room";

/** @param {Held} held @param {string} lang @returns {Promise<string | undefined>} Any trouble. */
export async function saveResults(held, lang) {
  const reply = await send(`${held.code}/results`, { key: held.key, lang });
  if (!troubleIn(reply)) download(new Blob([reply.csv], { type: "text/csv" }), `room-${held.code}.csv`);
  return troubleIn(reply);
}

/** @param {Held} held @returns {Promise<string | undefined>} Any trouble. */
async function deleteRoom(held) {
  // The tab that drives it may learn that it is gone before this one does.
  amendRoom(held, { unwanted: true });
  const trouble = troubleIn(await send(`${held.code}/delete`, { key: held.key }));
  if (trouble && trouble !== GONE) return trouble;
  forgetRoom(held);
}

/** @param {Room} room */
export function earlierRooms(room) {
  const { player, say } = room;
  const { language } = player.deck;
  const list = element("div", { class: "earlier-rooms" });

  /** @param {string} [trouble] */
  const draw = (trouble) => {
    const rooms = heldRooms()
      .filter(({ key }) => key !== room.link?.room.key)
      .map((held) => ({ ...held, canCarryOn: !held.closed && room.suits(held) }));
    list.replaceChildren(...listing({ rooms, trouble, language }, say, actions));
    if (trouble) list.firstElementChild.scrollIntoView({ block: "nearest" });
  };
  /** @type {Actions} */
  const actions = {
    carry_on(held) {
      panel.close();
      room.drive(held, false);
    },
    async results(held) {
      const trouble = await saveResults(held, language);
      if (trouble === GONE && held.closed) forgetRoom(held);
      draw(trouble === GONE ? "lecturer.gone" : trouble);
    },
    async delete(held) {
      if (!confirm(say("lecturer.sure_to_delete", { code: spaced(held.code) }))) return;
      const trouble = await deleteRoom(held);
      room.sync();
      draw(trouble);
    },
  };
  draw();
  room.invitation?.close();
  const panel = player.dialog(say("lecturer.earlier"), list);
}

/** @param {Listing} listing @param {Say} say @param {Actions} actions */
function listing({ rooms, trouble, language }, say, actions) {
  const rows = rooms.map((held) => {
    const when = new Date(held.opened).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    /** @param {keyof Actions} name */
    const action = (name) => button(say(`lecturer.${name}`), () => actions[name](held));
    return element(
      "div",
      { class: "buttons earlier" },
      element("span", {}, element("b", {}, spaced(held.code)), ` ${held.title}`, element("small", {}, when)),
      ...(held.canCarryOn ? [action("carry_on")] : []),
      action("results"),
      action("delete"),
    );
  });
  const about = element("p", {}, say(rows.length ? "lecturer.kept_for" : "lecturer.none_earlier"));
  return [alerts(trouble ? [say(trouble)] : []), about, ...rows];
}
