// @ts-check
// The stage inside a Streamlit component.
/** @import { Bundle, MountedStage, Report } from "../../stage/web/host.js" */
/** @import { Component } from "./private.js" */
import { readMessage } from "../../stage/web/film.js";
import { mountStage, NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { connect } from "./bridge.js";
import { Previews } from "./previews.js";
import { insisting } from "./private.js";

const phone = matchMedia(`(max-width: ${NARROW_PX}px)`);
// The style sheets set these.
const SIZES = { height: "var(--stage-height)", fontSize: "var(--stage-font)", font: "var(--st-font)" };

/** @param {Component} component @param {Bundle & { stage?: MountedStage }} page What the scripts share. */
export function mount(component, page) {
  return connect(component, (bridge) => {
    const [parent, insist] = [bridge.parent, insisting(3000)];
    /** @type {{ visit?: number, report?: Report }} */
    const last = {};
    const stage = mountStage(parent, page, (report) => {
      last.report = report;
      if (parent.isConnected) insist(() => bridge.component.setTriggerValue("report", report));
    });
    const previews = new Previews(stage, () => bridge.component.setTriggerValue("report", {}));
    const style = () => stage.style({ ...themeBehind(parent), ...SIZES, narrow: phone.matches });
    bridge.refreshed = () => {
      // The picture menu acts on whichever stage is showing.
      page.stage = stage;
      phone.onchange = style;
      style();
      const message = readMessage(bridge.component.data);
      if (last.visit !== undefined && last.visit !== message.visit)
        for (let up = parent.parentElement; up; up = up.parentElement) up.scrollTo(0, 0);
      last.visit = message.visit;
      if (message.answers === last.report?.id || message.scene_id !== last.report?.scene_id) insist();
      // Setting the language restyles the whole page, even when it is the same.
      if (document.documentElement.lang !== message.language)
        document.documentElement.lang = message.language;
      previews.show(message);
    };
    bridge.refreshed();
    return () => {
      insist();
      previews.close();
      stage.close();
    };
  });
}
