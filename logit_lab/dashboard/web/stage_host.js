// @ts-check
// The stage inside a Streamlit component. Streamlit calls `mount` again for every new message and theme.
/** @import { Bundle, Changes, MountedStage } from "../../stage/web/host.js" */
import { readMessage } from "../../stage/web/film.js";
import { mountStage, NARROW_PX, themeBehind } from "../../stage/web/host.js";

/**
 * @typedef {object} Component
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: Changes) => void} setTriggerValue
 *
 * @typedef {{ stage: MountedStage, component: Component, visit?: number }} Mounted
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
    stage: mountStage(parent, page, (changes) => mounted.component.setTriggerValue("saved", changes)),
  };
  mounts.set(parent, Object.assign(mounted, { component }));
  // The picture menu and the clicker act on whichever stage is showing.
  page.stage = mounted.stage;
  phone.onchange = () => style(mounted.stage, parent);
  style(mounted.stage, parent);

  const message = readMessage(component.data);
  if (mounted.visit !== undefined && mounted.visit !== message.visit && !message.cue)
    document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  mounted.visit = message.visit;
  // Setting the language restyles the whole page, even when it is the same.
  if (document.documentElement.lang !== message.language) document.documentElement.lang = message.language;
  mounted.stage.show(message);
  // Streamlit also cleans up after a call that a later one has overtaken, while the stage lives on.
  return () => setTimeout(() => parent.isConnected || mounted.stage.close());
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
