// A presenter's clicker sends PageDown and PageUp. They are caught before a focused slider can take them.
const MOVES = { PageDown: 1, PageUp: -1 };

/** On a phone the page scrolls: to the takeaway once it is revealed, and otherwise to the question. */
function bringIntoSight() {
  const takeaway = document.querySelector(".st-key-takeaway:has(p)");
  if (takeaway) takeaway.scrollIntoView({ block: "nearest" });
  else document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
}

export function mount({ data: { position, last }, parentElement, setTriggerValue }) {
  const clicker = (parentElement.clicker ??= { asked: [] });
  // Quick presses count from the last one asked for, not from the one that the server has reached.
  const answered = clicker.asked.indexOf(position);
  if (position !== clicker.position) {
    clicker.asked = answered < 0 ? [] : clicker.asked.slice(answered + 1);
    requestAnimationFrame(bringIntoSight);
  }
  clicker.position = position;
  clicker.listening?.abort();
  clicker.listening = new AbortController();

  const onKey = (event) => {
    const [target] = event.composedPath();
    const wantsSpace = target.closest?.(
      "textarea, input:not([type=range]), [role=dialog], [data-testid=stPopoverBody]",
    );
    const tabbedToButton = clicker.tabbing && target.matches?.("button, a, summary");
    if (event.key === "Tab") clicker.tabbing = true;
    if (event.key in MOVES) {
      const from = clicker.asked.at(-1) ?? clicker.position;
      const to = Math.min(last, Math.max(0, from + MOVES[event.key]));
      clicker.tabbing = false;
      if (to !== from) {
        clicker.asked.push(to);
        setTriggerValue("moved", to);
      }
    } else if (event.key === " " && !wantsSpace && !tabbedToButton) {
      window.logitLab.stage?.clock.toggle();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const { signal } = clicker.listening;
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("pointerdown", () => (clicker.tabbing = false), { capture: true, signal });
  return () => clicker.listening.abort();
}
