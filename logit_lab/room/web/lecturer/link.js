// @ts-check
// The lecturer's line to a room: it sends the position, follows the tally, and opens a lost room again.
/** @import { Reply } from "../wire.js" */
/** @import { Query } from "../../../viewer/web/viewer.js" */
/** @import { Held } from "./keys.js" */
import { follow, post, secret } from "../wire.js";
import { heldRooms, isOnlyDriver } from "./keys.js";

/**
 * @typedef {{ moment: string, step: number, changes: Query }} Place A position, by its moment's id.
 * @typedef {{ lecture: string, edition: string, source?: string }} Contents An own lecture has a source.
 *
 * @typedef {object} Tally
 * @property {number} version
 * @property {string} edition
 * @property {Place} position
 * @property {boolean} closed
 * @property {number} joined
 * @property {number[][]} rounds
 * @property {number[][]} lines
 * @property {number | null} median
 */

// Every move is sent to every phone, so a dragged slider is sent only so often.
const MOVE_MS = 150;
const TALLY_MS = 100;
const HOLD_SECONDS = 4;
const RETRY_MS = 1000;
export const GONE = "refused.no_room";

/** Beside the page, so that a host's prefix is kept. @param {string} path */
export function roomUrl(path) {
  return new URL(`room/${path}`, location.href).href;
}

/** @param {string} path @param {object} body @returns {Promise<Reply>} */
export function send(path, body) {
  return new Promise((done) => post(roomUrl(path), body, done));
}

/** Why there is no answer, as the key of its words. @param {Reply} reply */
export function troubleIn(reply) {
  return reply ? reply.refused && `refused.${reply.refused}` : "lecturer.unreachable";
}

/** Whether this host passes what a phone will send: a GET of the page, and a POST. If not, the key of the words. */
export async function troubleWithHost() {
  const echo = secret();
  const reply = await send("check", { echo });
  if (reply?.refused) return troubleIn(reply);
  const page = await fetch(roomUrl("")).then(
    (response) => response.text(),
    () => "",
  );
  return reply?.echo === echo && page.includes("logit-lab-room") ? undefined : "lecturer.not_passed";
}

/** @param {Contents} contents @param {Place} place @returns {Promise<Reply>} With `code` and `key`. */
export async function openRoom(contents, place) {
  const key = secret();
  const reply = await send("open", { key, ...contents, ...place });
  return reply?.refused === "code_taken" ? openRoom(contents, place) : reply && { ...reply, key };
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((go) => setTimeout(go, ms));
}

export class RoomLink {
  /** @type {Map<string, Tally>} By moment. */
  tallies = new Map();
  /** @type {Tally | undefined} */
  latest;
  /** @type {string | undefined} */
  trouble;
  /** Whether the server has lost answers. */
  wasLost = false;
  /** @type {Place | undefined} Where the class is to be. Until the first `move`, the link only listens. */
  place;
  /** @type {Place | undefined} The one that the server is known to have. */
  sent;
  isSending = false;
  isStopped = false;
  newestVersion = 0;

  /**
   * @param {Held} room @param {Contents} contents @param {() => void} changed
   * @param {(place: Place) => Promise<object>} pageAt What a move must carry of the slides.
   */
  constructor(room, contents, changed, pageAt) {
    this.pageAt = pageAt;
    this.room = room;
    this.contents = contents;
    this.changed = changed;
    const [url, fields] = [roomUrl(`${room.code}/tally`), () => ({ key: room.key })];
    this.following = follow(url, fields, (reply) => this.take(reply), TALLY_MS, HOLD_SECONDS);
  }

  /** One at a time and until it is answered, so the last place is the one that stays. @param {Place} place */
  async move(place) {
    if (JSON.stringify(place) !== JSON.stringify(this.place)) this.place = place;
    if (this.isSending) return;
    this.isSending = true;
    if (!(await isOnlyDriver())) this.changed();
    while (this.sent !== this.place && !this.isStopped) {
      const wanted = this.place;
      const reply = await this.call("move", { ...wanted, ...(wanted && (await this.pageAt(wanted))) });
      if (!troubleIn(reply)) this.sent = wanted;
      await pause(troubleIn(reply) ? RETRY_MS : MOVE_MS);
      if (reply?.refused === "no_room") await this.reopen();
    }
    this.isSending = false;
  }

  /** A room that was deleted, perhaps from another tab, stays away. */
  async reopen() {
    const { key } = this.room;
    if (this.isStopped || !heldRooms().some((room) => room.key === key && !room.unwanted)) return;
    const reply = await send("open", { key, ...this.contents, ...this.place });
    if (troubleIn(reply) || this.isStopped) return;
    this.wasLost = true;
    this.tallies.clear();
    this.following.restart();
  }

  /** @param {"move" | "reset" | "close"} action @param {object} fields */
  async call(action, fields = {}) {
    const [{ code, key }, { edition }] = [this.room, this.contents];
    const reply = await send(`${code}/${action}`, { key, edition, ...fields });
    this.take(reply);
    return reply;
  }

  /** @param {Reply} reply */
  take(reply) {
    if (this.isStopped) return;
    this.trouble = troubleIn(reply);
    if (reply?.refused === "no_room") this.sent = this.latest = undefined;
    // After trouble, the server may have a new store, whose versions are lower.
    if (this.trouble) this.newestVersion = 0;
    else if (reply.version >= this.newestVersion) {
      Object.assign(this, { latest: reply, newestVersion: reply.version });
      this.tallies.set(reply.position.moment, reply);
    }
    this.changed();
  }

  stop() {
    this.isStopped = true;
    this.following.stop();
  }
}
