// @ts-check
// The visit, in this tab's storage. kept_visit.py says what to keep, and takes an earlier session's back.
/** @import { Component } from "./private.js" */
import { stored } from "../../web/stored.js";
import { insisting } from "./private.js";

const store = stored("logit-lab:visit", {
  version: 1,
  empty: () => ({ session: "", visit: {} }),
  isSound: ({ visit }) => Boolean(visit),
  inTab: true,
});
const insist = insisting(1500);

/** @param {Component<{ session: string, visit: object, asks: boolean, resumed: boolean }>} component */
export function mount({ data: { session, visit, asks, resumed }, setTriggerValue }) {
  const earlier = store.read();
  if (resumed || [session, ""].includes(earlier.session)) {
    insist();
    store.write({ session, visit });
  } else if (asks) insist(() => setTriggerValue("earlier", earlier.visit));
}
