// @ts-check
// What every page needs from Streamlit's frame: an honest history, a connection that mends, a drawer that closes.

/** @type {{ data: string, setTriggerValue: (name: string, value: boolean) => void } | undefined} */
let component;

/** @param {NonNullable<typeof component>} latest Its data is what to say when the connection is lost. */
export function mount(latest) {
  if (!component) {
    keepOneEntryForEachAction();
    watchConnection();
    closeDrawerOnChoice();
  }
  component = latest;
}

/** A click on the bar changes the address twice: to the bare page, then to the view. Back must skip the first. */
function keepOneEntryForEachAction() {
  const push = history.pushState.bind(history);
  let acted = false;
  for (const type of ["pointerup", "click", "keydown"])
    addEventListener(type, (event) => (acted ||= !("repeat" in event && event.repeat)), { capture: true });
  history.pushState = (...entry) => {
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
    if (app.getAttribute("data-test-connection-state") !== "CONNECTED") {
      banner.textContent = component?.data ?? "";
      document.body.append(banner);
    } else if (banner.isConnected) {
      banner.remove();
      component?.setTriggerValue("reconnected", true);
    }
  };
  new MutationObserver(changed).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

function closeDrawerOnChoice() {
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("[data-testid=stSidebar] a")) return;
    const close = document.querySelector("[data-testid=stSidebarCollapseButton] button");
    if (close instanceof HTMLElement) close.click();
  });
}
