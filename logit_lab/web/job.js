// @ts-check
// Follows a long job of job.py, and shows how far it is.
/** @import { Say } from "./widgets.js" */

import { element } from "./dom.js";
import { button } from "./widgets.js";

/** @typedef {(call: string, given: object) => Promise<any>} Ask */

const ASK_EVERY_MS = 500;

/**
 * Starts the job, and keeps a bar and a button to cancel it in `box` until it ends.
 * @param {{ ask: Ask, say: Say, box: HTMLElement, label: string }} host
 * @param {string} call @param {object} given
 * @returns {Promise<any>} Its reply, or nothing if it was cancelled.
 */
export async function runJob({ ask, say, box, label }, call, given) {
  const words = element("span", {}, label);
  const bar = element("progress", { "aria-label": label });
  const cancel = button(say("cancel"), () => cancel.toggleAttribute("disabled", true));
  box.replaceChildren(element("div", { class: "job" }, words, bar, cancel));

  let reply = await ask(call, given);
  while ((reply.working || reply.lost) && !cancel.disabled) {
    const text = reply.share === null ? say("queued") : label;
    if (words.textContent !== text) words.textContent = text;
    if (reply.share) bar.value = reply.share;
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    if (!cancel.disabled) reply = await (reply.lost ? ask(call, given) : ask("job_progress", {}));
  }
  if (cancel.disabled) await ask("cancel_job", {});
  box.replaceChildren();
  return cancel.disabled ? undefined : reply;
}
