// @ts-check

const FURTHEST_PX = 8;

/**
 * A press and release on one spot of the element itself. A click alone will not do: browsers also send one
 * at the end of a drag, and to whatever lies under a menu that the same tap has closed.
 * @param {HTMLElement} element
 * @param {(event: MouseEvent) => void} tapped
 */
export function onTap(element, tapped) {
  /** @type {PointerEvent | null} */
  let press = null;
  element.addEventListener("pointerdown", (event) => {
    press = event.target === element ? event : null;
  });
  element.addEventListener("pointercancel", () => {
    press = null;
  });
  element.addEventListener("click", (event) => {
    const moved = press ? Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) : Infinity;
    press = null;
    if (event.target === element && moved < FURTHEST_PX) tapped(event);
  });
}
