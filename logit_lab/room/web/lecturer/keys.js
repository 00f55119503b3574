// @ts-check
// The rooms that this browser has opened, with their keys, and the one that this tab drives.
import { stored, storedText } from "../../../web/stored.js";
import { secret } from "../wire.js";

/**
 * @typedef {object} Held
 * @property {string} code
 * @property {string} key
 * @property {string} lecture A built-in lecture's name, or the digest of an own one.
 * @property {string | null} edition Null until the server has said, for a key stored in version 1.
 * @property {string} title
 * @property {number} opened
 * @property {boolean} closed
 * @property {string} [driver] The tab that took it up last. Any other has let go of it.
 * @property {boolean} [unwanted] The lecturer has asked to delete it, so no tab may open it again.
 */

const rooms = stored("logit-lab:rooms", {
  version: 2,
  isWork: true,
  empty: () => ({ rooms: /** @type {Held[]} */ ([]) }),
  isSound: (found) => found.rooms.every((/** @type {Held} */ { code, key }) => code && key),
  upgrades: {
    1: (older) => ({ rooms: older.rooms.map((/** @type {object} */ room) => ({ edition: null, ...room })) }),
  },
});
// Kept by tab, so that a look ahead in another tab does not take the class along.
const driven = storedText("logit-lab:room", true);
/** @type {Record<string, Promise<boolean>>} By driver. A lock is held for as long as the page lasts. */
const claims = {};

/** Newest first. Only the server knows whether a room still exists, so neither age nor number drops a key. */
export function heldRooms() {
  return rooms.read().rooms;
}

/** Whether the keys will outlive this page. */
export function areKeysKept() {
  return !rooms.trouble;
}

/** @param {Held} room */
export function holdRoom(room) {
  rooms.write({ rooms: [room, ...heldRooms()] });
}

/** @param {Held} room @param {Partial<Held>} news */
export function amendRoom({ key }, news) {
  rooms.write({ rooms: heldRooms().map((room) => (room.key === key ? { ...room, ...news } : room)) });
}

/** @param {Held} room */
export function forgetRoom({ key }) {
  rooms.write({ rooms: heldRooms().filter((room) => room.key !== key) });
}

export function drivenRoom() {
  return heldRooms().find(({ code, closed, driver = code }) => !closed && driver === driven.read());
}

/** @param {Held} room */
export function markDriven(room) {
  const driver = secret();
  driven.write(driver);
  amendRoom(room, { driver });
}

/** A duplicated tab has a copy of this one's storage, so only a lock tells them apart. The later one lets go. */
export function isOnlyDriver() {
  const driver = driven.read() ?? "";
  claims[driver] ??= new Promise((answer) => {
    /** @param {Lock | null} lock */
    const hold = (lock) => {
      if (!lock) driven.write(null);
      answer(Boolean(lock));
      return lock && new Promise(() => {});
    };
    // Browsers give locks only to HTTPS and localhost.
    if (!navigator.locks) return answer(true);
    navigator.locks.request(`logit-lab:${driver}`, { ifAvailable: true }, hold).catch(() => answer(true));
  });
  return claims[driver];
}
