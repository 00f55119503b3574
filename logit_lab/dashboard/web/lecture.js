// @ts-check
// Mounts the page /lecture, with its room.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Component } from "./bridge.js" */
import { LecturePage } from "../../lecture/web/page.js";
import { Room } from "../../room/web/lecturer/room.js";
import { connect } from "./bridge.js";

/** It needs no server, so a reload finds the last step even after an outage. @param {Record<string, string>} query */
function writeAddress(query) {
  const search = `?${new URLSearchParams(query)}`;
  if (search !== location.search) history.pushState({ isPlayers: true }, "", search);
  // As Streamlit tells a host that frames it, whose address is the one that a reload opens.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}

/** @param {Component} component @param {Bundle} bundle */
export function mount(component, bundle) {
  return connect(component, (bridge) => {
    const page = new LecturePage(bridge, bundle, writeAddress);
    page.follow(bridge.given).then((opened) => {
      if (!opened) return;
      document.getElementById("root")?.toggleAttribute("inert", true);
      page.start(opened);
      const room = new Room(page);
      /** From chrome.js. @param {Event} event */
      const connectionChanged = (event) => {
        page.isServerAway = !(/** @type {CustomEvent<boolean>} */ (event).detail);
        room.draw();
        if (!page.isServerAway) page.catchUp();
      };
      addEventListener("logit-lab:connection", connectionChanged, { signal: page.closing.signal });
    });
    return () => {
      page.close();
      document.getElementById("root")?.toggleAttribute("inert", false);
    };
  });
}
