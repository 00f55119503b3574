// @ts-check
// A press puts something new under the finger, which the second half of a double tap must not press.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

/**
 * A double click, a double tap or a held Enter presses once.
 * @param {HTMLElement} node
 * @param {string} exempt Selects the parts in which every press counts.
 */
export function pressOnce(node, exempt) {
  let isTouch = false;
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  /** @param {Event} event */
  const drop = (event) => {
    if (event.target instanceof Element && event.target.closest(exempt)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    // Neither a key nor a script counts clicks.
    if (!event.detail) return;
    const isNear = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX;
    // Not every browser counts taps in `detail`.
    const isSecond = isTouch ? isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS : event.detail > 1;
    if (isSecond) drop(event);
    else last = event;
  };
  /** @param {PointerEvent} event */
  const touched = ({ pointerType }) => {
    isTouch = pointerType !== "mouse";
  };
  node.addEventListener("pointerdown", touched, true);
  node.addEventListener("click", clicked, true);
  node.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), true);
}
