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
const UPLOADER = ".st-key-table_upload input";

/** @type {Component | undefined} */
let component;
let [retry, answered] = [0, ""];

/** @param {Component} latest */
export function mount(latest) {
  if (!component) {
    addEventListener("change", reportOversize, true);
    for (const type of ["dragover", "drop"]) addEventListener(type, takeDropped, true);
  }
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

/** A file can be dropped anywhere on the page that has the uploader. @param {Event} event */
function takeDropped(event) {
  const [input, dropped] = [document.querySelector(UPLOADER), /** @type {DragEvent} */ (event).dataTransfer];
  if (!(input instanceof HTMLInputElement) || !dropped?.types.includes("Files")) return;
  event.stopPropagation();
  event.preventDefault();
  if (event.type !== "drop") return;
  input.files = dropped.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {Event} event */
function reportOversize(event) {
  const { target } = event;
  const file = target instanceof HTMLInputElement && target.matches(UPLOADER) && target.files?.[0];
  if (!component || !file || file.size <= component.data.largest) return;
  event.stopPropagation();
  component.setTriggerValue("oversize", file.name);
}
