// @ts-check
// Keeps the keyboard's place among Streamlit's widgets. It draws a menu at the end of the page, far from
// its button, and a widget that it replaces takes the focus with it.

/**
 * @typedef {object} Parts Selectors, from private.js.
 * @property {string} opener The button of a menu that is open.
 * @property {string} panel A menu that holds widgets.
 * @property {string} list A menu of choices.
 * @property {string} main
 * @property {string} foreign What one of our own scripts draws, and minds the focus of.
 * @property {(node: Element) => string | undefined} widgetOf Selects this node's widget, and any that replaces it.
 */

/** Where Tab can stop. @param {Element | null | undefined} parent */
function stopsIn(parent) {
  const all = parent?.querySelectorAll("a[href], button, input, textarea, summary, [tabindex]") ?? [];
  return /** @type {HTMLElement[]} */ ([...all]).filter(
    (node) => node.tabIndex >= 0 && !node.matches(":disabled") && node.getClientRects().length,
  );
}

/** @param {string} selector @returns {HTMLElement | null} */
function find(selector) {
  return document.querySelector(selector);
}

/** Tab goes from a button into its open menu, and past the menu's end closes it. @param {Parts} parts */
export function tabThroughMenus({ opener, panel, list }) {
  /** @param {() => void} onfocus */
  const edge = (onfocus) => Object.assign(document.createElement("span"), { onfocus });
  const start = edge(() => find(opener)?.focus());
  const end = edge(() => {
    find(opener)?.focus();
    find(opener)?.click();
  });
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.key !== "Tab") return;
    start.remove();
    end.remove();
    const [button, menu, from] = [find(opener), find(panel), document.activeElement];
    if (!button) return;
    if (from?.closest(list)) {
      // The browser then moves on from the button.
      button.focus();
    } else if (menu?.contains(from)) {
      // Each time, because Streamlit takes away every stop beside a menu that is left.
      start.tabIndex = end.tabIndex = 0;
      menu.before(start);
      menu.after(end);
    } else if (menu && from === button && event.shiftKey) {
      button.click();
    } else if (menu && from === button) {
      event.preventDefault();
      // The menu first: its widgets may be on their way, and once left they are no stops until it has the focus.
      menu.tabIndex = -1;
      menu.focus();
      stopsIn(menu)[0]?.focus();
    }
  };
  addEventListener("keydown", pressed, { capture: true });
}

/** When the focused widget goes, the focus goes to its replacement, or else to what is nearest. @param {Parts} parts */
export function keepFocus({ opener, panel, list, main, foreign, widgetOf }) {
  /** @type {{ node: Element, same: () => HTMLElement | undefined, near: () => HTMLElement | undefined } | undefined} */
  let held;
  let isStandingIn = false;
  /** @param {Element | null} node */
  const replacementOf = (node) => {
    const widget = node && widgetOf(node);
    if (!widget) return () => undefined;
    const place = stopsIn(find(widget)).indexOf(/** @type {HTMLElement} */ (node));
    return () => stopsIn(find(widget))[place];
  };
  addEventListener("focusin", () => {
    if (isStandingIn) return;
    const node = document.activeElement;
    held = undefined;
    if (!node?.matches(":focus-visible") || node.closest(foreign)) return;
    /** @type {Element[]} */
    const around = [];
    for (let up = node.parentElement; up?.closest(`${main}, ${panel}`); up = up.parentElement)
      around.push(up);
    const button = replacementOf(node.closest(`${panel}, ${list}`) && find(opener));
    const near = () => around.flatMap((up) => stopsIn(up))[0] ?? button();
    held = { node, same: replacementOf(node), near };
  });
  // A replacement that comes late must not take the focus from somebody who has gone on.
  /** @param {Event} event */
  const wentOn = ({ type }) => {
    if (type === "pointerdown" || !held?.node.isConnected) held = undefined;
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, wentOn, { capture: true });
  new MutationObserver(() => {
    if (!held || held.node.isConnected) return;
    const same = held.same();
    if (same) return same.focus({ preventScroll: true });
    if (document.activeElement !== document.body) return;
    isStandingIn = true;
    held.near()?.focus({ preventScroll: true });
    isStandingIn = false;
  }).observe(document.body, { childList: true, subtree: true });
}
