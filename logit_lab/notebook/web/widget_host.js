// @ts-check
// The stage in a notebook's cell. widget.py answers its changes with new films.
/** @import { Bundle, Report } from "../../stage/web/host.js" */
import { readMessage } from "../../stage/web/film.js";
import { mountStage, NARROW_PX, themeBehind } from "../../stage/web/host.js";

/**
 * @typedef {object} Model The part of anywidget's model that is used here.
 * @property {((name: "_message") => DataView) & ((name: "_refusal" | "_title") => string)} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {(report: Report) => void} send
 */

const SIZE = { height: "520px", fontSize: "14px", font: '"Source Sans", sans-serif' };

/**
 * @param {Model} model
 * @param {HTMLElement} cell
 * @param {Bundle} bundle
 */
export function render(model, cell, bundle) {
  // Otherwise JupyterLab takes "d d", typed at a handle, as an order to delete the cell.
  cell.dataset.lmSuppressShortcuts = "true";
  const title = model.get("_title");
  if (title) cell.appendChild(document.createElement("h3")).append(title);
  const refusal = cell.appendChild(Object.assign(document.createElement("strong"), { role: "alert" }));
  const refuse = () => refusal.replaceChildren(model.get("_refusal") ?? "");
  const stage = mountStage(cell, bundle, (report) => model.send(report));
  const style = () => stage.style({ ...themeBehind(cell), ...SIZE, narrow: cell.clientWidth <= NARROW_PX });
  const show = () => stage.show(readMessage(model.get("_message")));
  // A notebook may attach the cell only later, and marks a change of theme on the body.
  const resizes = new ResizeObserver(() => requestAnimationFrame(style));
  const themes = new MutationObserver(style);
  resizes.observe(cell);
  themes.observe(document.body, { attributes: true });
  style();
  show();
  model.on("change:_refusal", refuse);
  model.on("change:_message", show);
  return () => {
    model.off("change:_refusal", refuse);
    model.off("change:_message", show);
    resizes.disconnect();
    themes.disconnect();
    stage.close();
  };
}
