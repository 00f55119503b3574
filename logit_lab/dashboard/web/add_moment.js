// @ts-check
// Mounts the button that adds a view to the lecturer's own lecture.
/** @import { Component } from "./private.js" */
import { addButton } from "../../lecture/web/add_moment.js";
import { connect } from "./bridge.js";

/** @param {Component} component */
export function mount(component) {
  return connect(component, (bridge) => void addButton(bridge));
}
