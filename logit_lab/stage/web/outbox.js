// @ts-check
// Changes made on the stage stay here, and on screen, until the host has answered them.
/** @import { Changes, Message, Report } from "./host.js" */

// A held key makes one report, when it is let go.
const QUIET_MS = 120;

export class Outbox {
  /** @type {Changes} */
  settings = {};
  scene_id = "";
  /** @type {string | null} */
  id = null;
  timer = 0;
  lastAdded = 0;

  /** @param {(report: Report) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Changes} changes */
  add(changes) {
    this.settings = { ...this.settings, ...changes };
    this.id = Math.random().toString(36).slice(2);
    const report = { id: this.id, scene_id: this.scene_id, settings: this.settings };
    const hurried = performance.now() - this.lastAdded < QUIET_MS;
    this.lastAdded = performance.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(report), hurried ? QUIET_MS : 0);
  }

  /**
   * Each report holds all that is unanswered, so only the answer to the last one counts.
   * @param {Message} message
   */
  settle({ answers, scene_id }) {
    if (answers !== this.id && scene_id === this.scene_id) return;
    clearTimeout(this.timer);
    Object.assign(this, { settings: {}, scene_id, id: null });
  }
}
