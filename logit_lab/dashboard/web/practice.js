// @ts-check
// Mounts the page /practice.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Component } from "./private.js" */
import { PracticePage } from "../../practice/web/page.js";
import { connect } from "./bridge.js";

/** @param {Component} component @param {Bundle} bundle */
export function mount(component, bundle) {
  return connect(component, (bridge) => {
    const page = new PracticePage(bridge, bundle);
    return () => page.close();
  });
}
