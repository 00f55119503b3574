// @ts-check
// The lecturer's line to a room: it sends the position, follows the tally, and opens a lost room again.
/** @import { Reply } from "../../classroom/web/wire.js" */
/** @import { Position } from "../../lecture/web/position.js" */
/** @import { Held } from "./room_memory.js" */
import { follow, post, secret } from "../../classroom/web/wire.js";

/**
 * @typedef {{ version: number, closed: boolean, joined: number, moment: string, rounds: number[][], lines: number[][] }} Tally
 * @typedef {{ lecture: string, source?: string }} Contents An own lecture has a source.
 */

// Every move is sent to every phone, so a dragged slider is sent only so often.
const MOVE_MS = 150;
const TALLY_MS = 100;
const RETRY_MS = 1000;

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

/** @param {Contents} contents @param {Position} position @returns {Promise<Reply>} With `code` and `key`. */
export async function openRoom(contents, position) {
  const key = secret();
  const reply = await send("open", { key, ...contents, ...position });
  return reply?.refused === "code_taken" ? openRoom(contents, position) : reply && { ...reply, key };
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
  /** @type {Position | undefined} The one that the server is known to have. */
  sent;
  isSending = false;
  isStopped = false;

  /** @param {Held} room @param {Contents} contents @param {Position} position @param {() => void} changed */
  constructor(room, contents, position, changed) {
    this.room = room;
    this.contents = contents;
    this.position = position;
    this.changed = changed;
    const fields = () => ({ key: room.key });
    this.following = follow(roomUrl(`${room.code}/tally`), fields, (reply) => this.take(reply), TALLY_MS);
    this.move(position);
  }

  /** One at a time and until it is answered, so the last position is the one that stays. @param {Position} position */
  async move(position) {
    this.position = position;
    if (this.isSending) return;
    this.isSending = true;
    while (this.sent !== this.position && !this.isStopped) {
      const wanted = this.position;
      if (this.sent === undefined && this.trouble === "refused.no_room") await this.reopen();
      const reply = await this.call("move", wanted);
      if (!troubleIn(reply)) this.sent = wanted;
      await new Promise((go) => setTimeout(go, troubleIn(reply) ? RETRY_MS : MOVE_MS));
    }
    this.isSending = false;
  }

  async reopen() {
    const reply = await send("open", { key: this.room.key, ...this.contents, ...this.position });
    if (troubleIn(reply)) return;
    this.wasLost = true;
    this.tallies.clear();
    this.following.restart();
  }

  /** @param {"move" | "reset" | "close"} action @param {object} fields */
  async call(action, fields = {}) {
    const reply = await send(`${this.room.code}/${action}`, { key: this.room.key, ...fields });
    this.take(reply);
    return reply;
  }

  /** @param {Reply} reply */
  take(reply) {
    if (this.isStopped) return;
    this.trouble = troubleIn(reply);
    if (reply?.refused === "no_room") {
      this.sent = this.latest = undefined;
      this.move(this.position);
    } else if (!this.trouble && reply.version >= (this.latest?.version ?? 0)) {
      this.latest = reply;
      this.tallies.set(reply.moment, reply);
    }
    this.changed();
  }

  stop() {
    this.isStopped = true;
    this.following.stop();
  }
}
