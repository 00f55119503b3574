// @ts-check
// What every page needs from Streamlit's frame: an honest history, a connection that mends, a drawer that closes.

/** @type {{ data: string, setTriggerValue: (name: string, value: boolean) => void } | undefined} */
let component;

/** @param {NonNullable<typeof component>} latest Its data is what to say when the connection is lost. */
export function mount(latest) {
  if (!component) {
    keepOneEntryForEachAction();
    watchConnection();
    keepDialogsOffTheSlide();
    closeDrawerOnChoice();
  }
  component = latest;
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
