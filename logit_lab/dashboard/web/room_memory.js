// @ts-check
// The rooms that this browser has opened, with their keys, and the one that this tab drives.

/**
 * @typedef {object} Held
 * @property {string} code
 * @property {string} key
 * @property {string} lecture A built-in lecture's name, or the digest of an own one.
 * @property {string} title
 * @property {number} opened
 * @property {boolean} closed
 */

const ROOMS = "logit-lab:rooms";
const DRIVEN = "logit-lab:room";
const VERSION = 1;
const MOST_KEPT = 30;

/** @type {Held[] | null} For a browser that will not store them. */
let unstored = null;

/** Newest first. @returns {Held[]} */
export function heldRooms() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(ROOMS) ?? "{}").rooms ?? [];
  } catch {
    return [];
  }
}

/** @param {Held[]} rooms */
function store(rooms) {
  try {
    localStorage.setItem(ROOMS, JSON.stringify({ version: VERSION, rooms }));
    unstored = null;
  } catch {
    unstored = rooms;
  }
  return !unstored;
}

/** Returns whether the key will outlive this page. @param {Held} room */
export function holdRoom(room) {
  return store([room, ...heldRooms().filter(({ key }) => key !== room.key)].slice(0, MOST_KEPT));
}

/** @param {Held} room */
export function forgetRoom(room) {
  store(heldRooms().filter(({ key }) => key !== room.key));
}

/** Kept by tab, so that a look ahead in another tab does not take the class along. */
export function drivenRoom() {
  try {
    return heldRooms().find(({ code, closed }) => !closed && code === sessionStorage.getItem(DRIVEN));
  } catch {
    return undefined;
  }
}

/** @param {Held} room */
export function markDriven(room) {
  try {
    sessionStorage.setItem(DRIVEN, room.code);
  } catch {
    // `holdRoom` has failed too, and the lecturer is told.
  }
}
