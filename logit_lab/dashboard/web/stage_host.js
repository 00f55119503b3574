// @ts-check
// The stage inside a Streamlit component. Streamlit calls `mount` again for every new message and theme.
/** @import { Bundle, MountedStage, Report } from "../../stage/web/host.js" */
/** @import { Component } from "./private.js" */
import { readMessage } from "../../stage/web/film.js";
import { mountStage, NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { insisting } from "./private.js";

/**
 * @typedef {(send?: () => unknown) => void} Insist
 * @typedef {{ stage: MountedStage, component: Component, insist: Insist, visit?: number, report?: Report }} Mounted
 */

const phone = matchMedia(`(max-width: ${NARROW_PX}px)`);
/** @type {WeakMap<HTMLElement, Mounted>} */
const mounts = new WeakMap();

/**
 * @param {Component} component
 * @param {Bundle & { stage?: MountedStage }} page What the dashboard's scripts share.
 */
export function mount(component, page) {
  const parent = component.parentElement;
  /** @type {Mounted} */
  const mounted = mounts.get(parent) ?? {
    component,
    insist: insisting(3000),
    stage: mountStage(parent, page, (report) => {
      mounted.report = report;
      mounted.insist(
        parent.isConnected ? () => mounted.component.setTriggerValue("report", report) : undefined,
      );
    }),
  };
  mounts.set(parent, Object.assign(mounted, { component }));
  // The picture menu acts on whichever stage is showing.
  page.stage = mounted.stage;
  phone.onchange = () => style(mounted.stage, parent);
  style(mounted.stage, parent);

  const message = readMessage(component.data);
  if (mounted.visit !== undefined && mounted.visit !== message.visit)
    for (let up = parent.parentElement; up; up = up.parentElement) up.scrollTo(0, 0);
  mounted.visit = message.visit;
  if (message.answers === mounted.report?.id || message.scene_id !== mounted.report?.scene_id)
    mounted.insist();
  // Setting the language restyles the whole page, even when it is the same.
  if (document.documentElement.lang !== message.language) document.documentElement.lang = message.language;
  mounted.stage.show(message);
  // Streamlit also cleans up after a call that a later one has overtaken, while the stage lives on.
  return () =>
    setTimeout(() => {
      if (parent.isConnected) return;
      mounted.insist();
      mounted.stage.close();
    });
}

/**
 * The style sheets set the sizes.
 * @param {MountedStage} stage
 * @param {HTMLElement} parent
 */
function style(stage, parent) {
  stage.style({
    ...themeBehind(parent),
    narrow: phone.matches,
    height: "var(--stage-height)",
    fontSize: "var(--stage-font)",
    font: "var(--st-font)",
  });
}
