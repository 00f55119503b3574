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
      new Room(page, bundle);
      /** From private.js. @param {any} event */
      const connectionChanged = ({ detail }) => page.connectionChanged(detail);
      addEventListener("logit-lab:connection", connectionChanged, { signal: page.signal });
    });
    return () => {
      page.close();
      coverApp(false);
    };
  });
}
