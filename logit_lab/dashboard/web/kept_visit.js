// @ts-check
// The visit, in this tab's storage. kept_visit.py says what to keep, and takes an earlier session's back.

import { stored } from "../../web/stored.js";

/**
 * @typedef {{ session: string, visit: object, asks: boolean, resumed: boolean }} Orders
 * @typedef {{ data: Orders, setTriggerValue: (name: string, value: unknown) => void }} Component
 */

// Streamlit drops a trigger that a run of the whole app overtakes.
const RETRY_MS = 1500;

const store = stored("logit-lab:visit", {
  version: 1,
  empty: () => ({ session: "", visit: {} }),
  isSound: ({ visit }) => Boolean(visit),
  inTab: true,
});
let retry = 0;

/** @param {Component} component */
export function mount({ data: { session, visit, asks, resumed }, setTriggerValue }) {
  const earlier = store.read();
  const isTakenUp = resumed || [session, ""].includes(earlier.session);
  if (isTakenUp || asks) clearInterval(retry);
  if (isTakenUp) store.write({ session, visit });
  else if (asks) {
    const send = () => setTriggerValue("earlier", earlier.visit);
    retry = setInterval(send, RETRY_MS);
    send();
  }
}
