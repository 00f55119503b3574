// @ts-check
// Calls the functions that bridge.py serves, one at a time, through a Streamlit component.
/** @import { Component } from "./private.js" */
import { insisting } from "./private.js";

/** @typedef {{ id: string, name: string, given: object }} Call */

const SLOWEST_BYTES_PER_MS = 100;

/** @type {WeakMap<HTMLElement, Bridge>} */
const bridges = new WeakMap();

/**
 * The body of a script's `mount`, which Streamlit calls again for every reply and theme.
 * @param {Component} component
 * @param {(bridge: Bridge) => (() => void) | undefined} start Runs once. What it returns runs when the page is left.
 */
export function connect(component, start) {
  const parent = component.parentElement;
  const known = bridges.get(parent);
  const bridge = known ?? new Bridge(component);
  bridges.set(parent, bridge);
  if (known) bridge.receive(component);
  else bridge.stop = start(bridge);
  // Streamlit also cleans up after a call that a later one has overtaken.
  return () => setTimeout(() => parent.isConnected || bridge.close());
}

export class Bridge {
  /** @type {{ call: Call, resolve: (result: any) => void, reject: (error: Error) => void }[]} */
  waiting = [];
  /** @type {(() => void) | undefined} */
  stop;
  /** @type {(() => void) | undefined} Told whenever Streamlit has drawn the component again. */
  refreshed;
  insist = insisting(700);

  /** @param {Component} component */
  constructor(component) {
    this.component = component;
  }

  get given() {
    return this.component.data.given;
  }

  get parent() {
    return this.component.parentElement;
  }

  /** Waits for as long as the server is away. @param {string} name @returns {Promise<any>} */
  call(name, given = {}) {
    return new Promise((resolve, reject) => {
      const call = { id: Math.random().toString(36).slice(2), name, given };
      if (this.waiting.push({ call, resolve, reject }) === 1) this.send();
    });
  }

  send() {
    const first = this.parent.isConnected ? this.waiting[0] : undefined;
    // A long call that is still on its way must not be followed by copies of itself.
    const travelMs = first ? JSON.stringify(first.call).length / SLOWEST_BYTES_PER_MS : 0;
    this.insist(first && (() => this.component.setTriggerValue("call", first.call)), true, travelMs);
  }

  /** @param {Component} component */
  receive(component) {
    this.component = component;
    this.refreshed?.();
    const { id, result, failed } = component.data.reply ?? {};
    if (!id || id !== this.waiting[0]?.call.id) return;
    const [{ call, resolve, reject }] = this.waiting.splice(0, 1);
    if (failed) reject(new Error(`The server could not answer ${call.name}.`));
    else resolve(result);
    this.send();
  }

  close() {
    this.insist();
    this.stop?.();
    this.stop = undefined;
  }
}
