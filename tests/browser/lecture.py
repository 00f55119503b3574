"""Helpers that give a lecture as a lecturer does, and read back what the projector shows."""

from pathlib import Path

from tests.browser.stage import settle

OWN = Path(__file__).parents[1] / "app" / "lecture_format_2.toml"
# Whether the picture on screen is this step's, and has been drawn.
SETTLED = """(() => {
  const slide = document.querySelector(".projector .slide");
  if (!slide?.dataset.layout) return false;
  const stage = slide.querySelector(".screen > div").shadowRoot.querySelector(".stage");
  if ("hasPage" in slide.dataset) return Boolean(slide.querySelector(".page img")?.complete);
  return slide.dataset.layout === "words" || (!slide.querySelector("[data-waiting]") && !stage.ariaBusy);
})()"""
SEEN = """(() => {
  const slide = document.querySelector(".projector .slide");
  const hasPicture = slide.dataset.layout !== "words" && !("hasPage" in slide.dataset);
  const stage = slide.querySelector(".screen > div").shadowRoot.querySelector(".stage");
  const inSight = (css) => [...stage.querySelectorAll(css)].filter((node) => node.getClientRects().length);
  const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const sizes = (nodes) => nodes.map((node) => parseFloat(getComputedStyle(node).fontSize));
  const labels = hasPicture ? inSight(".picture text") : [];
  return {
    place: slide.nextSibling.firstChild.textContent,
    phase: slide.dataset.phase,
    words: [...slide.querySelectorAll("header, .words, .foot")].map((node) => node.innerText).join(" | "),
    frame: hasPicture ? stage.dataset.frame : null,
    caption: hasPicture ? inSight(".formula, .reading").map((node) => node.textContent).join(" | ") : "",
    panels: hasPicture ? inSight(".picture svg").length : 0,
    problem: slide.querySelector(".problem").textContent,
    spills: [slide, ...slide.querySelectorAll("header, .side, .foot")].some(spills),
    smallest: Math.min(...sizes([slide.querySelector(".words"), ...labels])),
  };
})()"""


def seen(page):
    page.wait_for_function(SETTLED)
    # A picture that has changed its size is drawn again in the next frame.
    settle(page)
    page.wait_for_function(SETTLED)
    return page.evaluate(SEEN)


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def load(page, source):
    if not page.get_by_role("dialog").count():
        page.get_by_role("button", name="File", exact=True).click()
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": source.encode()}
    page.locator(".player input[type=file]").set_input_files(file)


def open_own(page, source=None):
    page.goto("/lecture")
    load(page, source or OWN.read_text())
    page.wait_for_url("**lecture=own*")
    return seen(page)
