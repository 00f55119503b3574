// @ts-check
// The stage inside a Streamlit component. Streamlit calls `mount` again for every new message and theme.
/** @import { Bundle, MountedStage, Report } from "../../stage/web/host.js" */
import { readMessage } from "../../stage/web/film.js";
import { mountStage, NARROW_PX, themeBehind } from "../../stage/web/host.js";

/**
 * @typedef {object} Component
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: Report) => void} setTriggerValue
 *
 * @typedef {{ stage: MountedStage, component: Component, visit?: number, report?: Report, retry?: number }} Mounted
 */

const RETRY_MS = 3000;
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
    stage: mountStage(parent, page, (report) => send(mounted, report)),
  };
  mounts.set(parent, Object.assign(mounted, { component }));
  // The picture menu acts on whichever stage is showing.
  page.stage = mounted.stage;
  phone.onchange = () => style(mounted.stage, parent);
  style(mounted.stage, parent);

  const message = readMessage(component.data);
  if (mounted.visit !== undefined && mounted.visit !== message.visit)
    document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  mounted.visit = message.visit;
  if (message.answers === mounted.report?.id || message.scene_id !== mounted.report?.scene_id)
    clearTimeout(mounted.retry);
  // Setting the language restyles the whole page, even when it is the same.
  if (document.documentElement.lang !== message.language) document.documentElement.lang = message.language;
  mounted.stage.show(message);
  // Streamlit also cleans up after a call that a later one has overtaken, while the stage lives on.
  return () => setTimeout(() => parent.isConnected || mounted.stage.close());
}

/**
 * Streamlit drops a trigger when the connection is down, or when a run of the whole app overtakes it.
 * @param {Mounted} mounted
 * @param {Report} report
 */
function send(mounted, report) {
  clearTimeout(mounted.retry);
  if (!mounted.component.parentElement.isConnected) return;
  mounted.component.setTriggerValue("report", report);
  Object.assign(mounted, { report, retry: setTimeout(() => send(mounted, report), RETRY_MS) });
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
