// @ts-check
// Mounts the page /lecture, with its room.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Component } from "./private.js" */
import { LecturePage } from "../../lecture/web/page.js";
import { Room } from "../../room/web/lecturer/room.js";
import { connect } from "./bridge.js";
import { coverApp, writeAddress } from "./private.js";

/** @param {Component} component @param {Bundle} bundle */
export function mount(component, bundle) {
  return connect(component, (bridge) => {
    const page = new LecturePage(bridge, bundle, writeAddress);
    page.follow(bridge.given).then((opened) => {
      if (!opened) return;
      coverApp(true);
      page.start(opened);
      const room = new Room(page);
      /** From private.js. @param {Event} event */
      const connectionChanged = (event) => {
        page.isServerAway = !(/** @type {CustomEvent<boolean>} */ (event).detail);
        room.draw();
        if (!page.isServerAway) page.catchUp();
      };
      addEventListener("logit-lab:connection", connectionChanged, { signal: page.closing.signal });
    });
    return () => {
      page.close();
      coverApp(false);
    };
  });
}
