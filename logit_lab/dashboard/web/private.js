// @ts-check
// All that the scripts take from Streamlit's private interfaces. tests/browser/test_private.py holds each.
// Mounted on every page, it gives an honest history, a connection that mends, a drawer that closes
// and a focus that keeps its place.
import { keepFocus, tabThroughMenus } from "./focus.js";

/**
 * @template [Data=any]
 * @typedef {{ data: Data, parentElement: HTMLElement, setTriggerValue: (name: string, value: unknown) => void }} Component
 */

const IDLE = "[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]";
/** @type {import("./focus.js").Parts} */
const PARTS = {
  opener: ":is([data-testid=stPopoverButton], [data-testid=stMenuButtonButton])[aria-expanded=true]",
  panel: "[data-testid=stPopoverBody]",
  list: "[data-testid=stMenuButtonBody]",
  main: "[data-testid=stMain]",
  foreign: "[data-testid^=stBidiComponent]",
  widgetOf(node) {
    // widgets.py puts a dash after a widget's name, and then something new for each replacement.
    const key = /st-key-\w+-?/.exec(node.closest("[class*=st-key-]")?.className ?? "")?.[0];
    return key && (key.endsWith("-") ? `[class*=${key}]` : `.${key}`);
  },
};
/** @type {Component<string> | undefined} */
let component;

/** @param {Component<string>} latest Its data is what to say when the connection is lost. */
export function mount(latest) {
  if (!component) {
    keepOneEntryForEachAction();
    watchConnection();
    keepDialogsOffTheSlide();
    closeDrawerOnChoice();
    tabThroughMenus(PARTS);
    keepFocus(PARTS);
  }
  component = latest;
}

/**
 * Streamlit drops a trigger when the connection is down, or when a run of the whole app overtakes it.
 * @param {number} everyMs
 * @returns {(send?: () => unknown, now?: boolean, moreMs?: number) => void} Sends now, and again while the app is idle, until its next call.
 */
export function insisting(everyMs) {
  let timer = 0;
  return (send, now = true, moreMs = 0) => {
    clearInterval(timer);
    if (send) timer = setInterval(() => document.querySelector(IDLE) && send(), everyMs + moreMs);
    if (now) send?.();
  };
}

/** @param {boolean} isCovered Whether something lies over the whole app, which then takes no focus. */
export function coverApp(isCovered) {
  document.getElementById("root")?.toggleAttribute("inert", isCovered);
}

/** It needs no server, so a reload finds the last step even after an outage. @param {Record<string, string>} query */
export function writeAddress(query) {
  const search = `?${new URLSearchParams(query)}`;
  if (search !== location.search) history.pushState({ isPlayers: true }, "", search);
  // As Streamlit tells a host that frames it, whose address is the one that a reload opens.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}

/**
 * Tells of the pointer and the keys on any of Streamlit's sliders. Returns what ends that.
 * @param {Record<"approach" | "hold", (input: HTMLInputElement) => void> & { release: () => void }} tell
 */
export function watchSliders(tell) {
  const watching = new AbortController();
  /** @type {HTMLInputElement | undefined} */
  let keyed;
  /** @param {string[]} types @param {(input: HTMLInputElement, event: any) => void} listener */
  const on = (types, listener) => {
    /** @param {Event} event */
    const told = (event) => {
      const slider = event.target instanceof Element ? event.target.closest("[data-testid=stSlider]") : null;
      const input = slider?.querySelector("input");
      if (input) listener(input, event);
    };
    for (const type of types) addEventListener(type, told, { capture: true, signal: watching.signal });
  };
  // A press on the thumb makes it report where it stands.
  // It also takes the focus, so it must come before Tab or a click moves that.
  /** @param {Event} event */
  const endKey = (event) => {
    const input = keyed;
    if (!input || (event.type === "keydown" && isPlainArrow(/** @type {KeyboardEvent} */ (event)))) return;
    keyed = undefined;
    for (const type of ["pointerdown", "pointerup"])
      input.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true, pointerType: "mouse" }));
  };
  for (const type of ["keyup", "keydown", "pointerdown", "focusout"])
    addEventListener(type, endKey, { capture: true, signal: watching.signal });
  on(["pointerover", "focusin"], (input) => tell.approach(input));
  on(["pointerdown"], (input, { isTrusted }) => isTrusted && tell.hold(input));
  // Streamlit would report every repeat of a held key. Left to the browser, the key only moves the thumb.
  on(["keydown"], (input, event) => {
    if (!isPlainArrow(event)) return;
    event.stopPropagation();
    keyed = input;
    tell.hold(input);
  });
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, tell.release, { capture: true, signal: watching.signal });
  return () => watching.abort();
}

/** @param {KeyboardEvent} event */
function isPlainArrow({ key, shiftKey, altKey, metaKey }) {
  return key.startsWith("Arrow") && !shiftKey && !altKey && !metaKey;
}

/** The name that controls.py gave it. @param {HTMLInputElement} input */
export function sliderName(input) {
  return /st-key-control_(\w+)-/.exec(input.closest("[class*=st-key-control_]")?.className ?? "")?.[1] ?? "";
}

/** It is current during a drag. A ladder's `value` only counts its stops. @param {HTMLInputElement} input @param {boolean} isLadder */
export function thumbValue(input, isLadder) {
  return Number(isLadder ? input.getAttribute("aria-valuetext")?.replace(/[,\s]/g, "") : input.value);
}

function isLecturing() {
  return Boolean(document.querySelector("body > .projector"));
}

/** A click on the bar changes the address twice: to the bare page, then to the view. Back must skip the first. */
function keepOneEntryForEachAction() {
  const push = history.pushState.bind(history);
  let acted = false;
  for (const type of ["pointerup", "click", "keydown"])
    addEventListener(type, (event) => (acted ||= !("repeat" in event && event.repeat)), { capture: true });
  history.pushState = (...entry) => {
    // A lecture's player writes its own address, and what Streamlit writes after it may be steps behind.
    const isLectures = new URL(entry[2] ?? "", location.href).pathname.endsWith("/lecture");
    if (isLecturing() && isLectures && !entry[0]?.isPlayers) return;
    if (acted) push(...entry);
    else history.replaceState(...entry);
    acted = false;
  };
}

/** Streamlit reconnects, but does not always run the app again, and a new server process knows no control. */
function watchConnection() {
  const app = document.querySelector("[data-test-connection-state]");
  if (!app) return;
  const banner = Object.assign(document.createElement("div"), { className: "offline", role: "status" });
  const changed = () => {
    const isConnected = app.getAttribute("data-test-connection-state") === "CONNECTED";
    const wasConnected = !banner.isConnected;
    if (isConnected === wasConnected) return;
    if (isConnected) {
      banner.remove();
      component?.setTriggerValue("reconnected", true);
    } else {
      banner.textContent = component?.data ?? "";
      document.body.append(banner);
    }
    dispatchEvent(new CustomEvent("logit-lab:connection", { detail: isConnected }));
  };
  new MutationObserver(changed).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

/** Streamlit's "Connection error" is modal, so hiding it would leave the player without the pointer and the focus. */
function keepDialogsOffTheSlide() {
  const dismiss = () => {
    const close = document.querySelector("[data-testid=stDialog] button[aria-label=Close]");
    if (isLecturing() && close instanceof HTMLElement) close.click();
  };
  new MutationObserver(dismiss).observe(document.body, { childList: true });
}

function closeDrawerOnChoice() {
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("[data-testid=stSidebar] a")) return;
    const close = document.querySelector("[data-testid=stSidebarCollapseButton] button");
    if (close instanceof HTMLElement) close.click();
  });
}
