// @ts-check
// The keyboard and the clicker. They drive the lecture wherever the focus is, except in a text box.
/** @import { Player } from "./player.js" */
import { arrival } from "./position.js";

const FORWARDS = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACKWARDS = ["PageUp", "ArrowLeft", "ArrowUp"];
const OVER_A_PANEL = /^(PageUp|PageDown|s|f)$/i;
const TYPED_IN = 'textarea, input:is([type="text"], [type="number"])';

/** @type {Record<string, (player: Player) => unknown>} */
const COMMANDS = {
  Home: (player) => player.go(arrival(0)),
  End: (player) => player.go(arrival(player.deck.moments.length - 1)),
  b: (player) => player.blank(),
  ".": (player) => player.blank(),
  p: (player) => player.viewer.toggle(),
  r: (player) => player.reset(),
  v: (player) => player.skipVote(),
  s: (player) => player.presenter.open(),
  o: (player) => player.toolbar.outline(),
  f: (player) => player.toolbar.fullScreen(),
  d: (player) => player.style(player.theme === "dark" ? "light" : "dark"),
  "?": (player) => player.toolbar.help(),
};

/** @param {Player} player @param {Window} target @param {AbortSignal} signal */
export function listenForKeys(player, target, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const isEditing = target.document.querySelector(".editor");
    const command = isEditing ? undefined : commandFor(event, target.document.querySelector("dialog[open]"));
    // The page underneath has keys of its own.
    if (command || event.key.length === 1) event.stopImmediatePropagation();
    if (!command) return;
    // Also on the way up, where Space would press the button that has the focus.
    event.preventDefault();
    if (event.type === "keydown") command(player);
  };
  for (const type of /** @type {const} */ (["keydown", "keyup"]))
    target.addEventListener(type, listener, { capture: true, signal });
}

/** @param {KeyboardEvent} event @param {HTMLDialogElement | null} dialog */
function commandFor(event, dialog) {
  const { key, shiftKey } = event;
  const focus = /** @type {Element} */ (event.composedPath()[0]);
  if (event.ctrlKey || event.metaKey || event.altKey || focus.matches?.(TYPED_IN)) return;
  // A panel needs most keys for itself.
  if (dialog && (dialog.querySelector(TYPED_IN) || !OVER_A_PANEL.test(key))) return;
  // With Shift, the arrows move the slider or the handle that has the focus.
  if (shiftKey && key.startsWith("Arrow")) return;
  const by = BACKWARDS.includes(key) || (key === " " && shiftKey) ? -1 : FORWARDS.includes(key) ? 1 : 0;
  if (!by) return event.repeat ? undefined : COMMANDS[key.length === 1 ? key.toLowerCase() : key];
  return (/** @type {Player} */ player) => {
    dialog?.close();
    player.toolbar.release();
    player.click(by);
  };
}
