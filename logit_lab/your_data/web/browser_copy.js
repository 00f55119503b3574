// @ts-check
// The visitor's table, in this tab's session storage. browser_copy.py says what to keep, and asks for it back.

import { storedText } from "../../web/stored.js";

/**
 * @typedef {object} Orders
 * @property {number} largest The most bytes that the uploader takes.
 * @property {{ digest: string }} [choices] What to keep. It has the format's version.
 * @property {string} [content] The file, until this has said that it is stored.
 * @property {string | null} [ask] Set while the server has no table, and has not heard whether there is one.
 * @property {boolean} [forget]
 *
 * @typedef {{ data: Orders, setTriggerValue: (name: string, value: unknown) => void }} Component
 */

// Python reads and writes both, and the choices hold the version.
const [keptChoices, keptContent] = ["choices", "content"].map((part) =>
  storedText(`logit-lab.table.${part}`, true),
);
// Streamlit drops a trigger that a run of the whole app overtakes.
const RETRY_MS = 5000;

/** @type {Component | undefined} */
let component;
let [retry, answered] = [0, ""];

/** @param {Component} latest */
export function mount(latest) {
  if (!component) for (const type of ["change", "drop"]) addEventListener(type, reportOversize, true);
  component = latest;
  const { choices, content, ask, forget } = latest.data;
  if (!ask) clearInterval(retry);
  if (forget || content !== undefined) for (const part of [keptChoices, keptContent]) part.write(null);
  const hasChoices = Boolean(choices) && keptChoices.write(JSON.stringify(choices));
  if (content !== undefined) {
    const whole = hasChoices && Boolean(content) && keptContent.write(content);
    latest.setTriggerValue("stored", { ...choices, whole });
  }
  if (ask && ask !== answered) answer(ask);
}

/** @param {string} ask */
function answer(ask) {
  answered = ask;
  const [choices, content] = [keptChoices.read(), keptContent.read()];
  if (!choices) return;
  const send = () => component?.setTriggerValue("kept", { choices: JSON.parse(choices), content });
  clearInterval(retry);
  retry = setInterval(send, RETRY_MS);
  send();
}

/** @param {Event} event */
function reportOversize(event) {
  const { target } = event;
  if (!component || !(target instanceof Element) || !target.closest(".st-key-table_upload")) return;
  const files =
    event instanceof DragEvent ? event.dataTransfer?.files : /** @type {HTMLInputElement} */ (target).files;
  if (!files?.length || files[0].size <= component.data.largest) return;
  event.stopPropagation();
  event.preventDefault();
  component.setTriggerValue("oversize", files[0].name);
}
