"""A deck of 60 pages, 40 with photographs: bringing it in, clicking through it, and its HTML file."""

import os
from argparse import ArgumentParser
from base64 import b64decode
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
import pypdfium2 as pdfium
from playwright.sync_api import Page

from benchmarks.browser import chromium, new_visitor
from benchmarks.decks import deck
from benchmarks.report import milliseconds, print_table
from benchmarks.servers import serve
from logit_lab.lecture import slides
from logit_lab.lecture.container import lecture_of_pages
from logit_lab.lecture.portable import as_slides

SCREEN = (1920, 1080)
SHOWN = ".projector .page img"
PAUSE_MS = 400
# Notes the seconds from the choice of a file until each of its pages has come and can be painted.
WATCH = """() => {
  const address = URL.createObjectURL;
  let start;
  window.arrivals = [];
  addEventListener("change", () => (start = performance.now()), true);
  URL.createObjectURL = (blob) => {
    const url = address(blob), image = new Image();
    image.onload = () => arrivals.push((performance.now() - start) / 1000);
    if (blob.type === "image/webp") image.src = url;
    return url;
  };
}"""
# From the key until the frame is painted that has the next page.
CLICK = """async (shown) => {
  const start = performance.now(), image = () => document.querySelector(shown), before = image().src;
  dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
  while (image().src === before) await new Promise(requestAnimationFrame);
  await image().decode();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return (performance.now() - start) / 1000;
}"""
BARE = """<img style="width: 100vw"><script>
  let n = 0;
  (onkeydown = () => (document.querySelector("img").src = `${n++}.webp`))();
</script>"""


def clicks(page: Page, count: int, shown: str = SHOWN) -> str:
    page.wait_for_selector(shown)
    times = []
    for _ in range(count - 1):
        page.wait_for_timeout(PAUSE_MS)
        times.append(page.evaluate(CLICK, shown))
    return f"Median {milliseconds(median(times))}, worst {milliseconds(max(times))}"


def drawn_alone(pdf: bytes) -> list[float]:
    start, times = perf_counter(), []
    for page in pdfium.PdfDocument(pdf):
        page.render(SCREEN[0] / page.get_width())
        times.append(perf_counter() - start)
    return times


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=60)
    count = parser.parse_args().pages
    print(f"Load average at the start: {psutil.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.\n")
    pdf = deck(range(count), photographs=True)
    alone, pages = drawn_alone(pdf), list(slides.pages(pdf))
    with TemporaryDirectory() as name, serve() as app, chromium() as browser, new_visitor(browser) as page:
        folder, html = Path(name), as_slides(lecture_of_pages("deck.pdf", count), "en", pages=pages).html
        files = {"deck.pdf": pdf, "deck.html": html.encode(), "bare.html": BARE.encode()}
        for file, content in (files | {f"{n}.webp": b64decode(p.image) for n, p in enumerate(pages)}).items():
            (folder / file).write_bytes(content)

        page.set_viewport_size({"width": SCREEN[0], "height": SCREEN[1]})
        page.goto(f"{app.url}/lecture")
        page.get_by_role("button", name="File", exact=True).click()
        page.evaluate(WATCH)
        page.locator(".player input[type=file]").first.set_input_files(folder / "deck.pdf")
        page.wait_for_function(f"arrivals.length >= {count}", timeout=300_000)
        arrivals = page.evaluate("arrivals")
        page.get_by_role("button", name="Done", exact=True).click()
        page.wait_for_selector(SHOWN)
        page.keyboard.press("Home")
        in_app = clicks(page, count)
        page.goto((folder / "deck.html").as_uri())
        in_file = clicks(page, count)
        page.goto((folder / "bare.html").as_uri())
        bare = f"A bare image: {clicks(page, count, 'img')}"

    rows = [
        ("The first page", "3 s", f"{arrivals[0]:.1f} s", f"PDFium alone: {alone[0]:.2f} s"),
        (f"All {count}", "30 s", f"{arrivals[count - 1]:.1f} s", f"PDFium alone: {alone[-1]:.1f} s"),
        ("A click, in the app", "100 ms", in_app, bare),
        ("A click, in the HTML file", "100 ms", in_file, bare),
        ("The HTML file", "15 MB", f"{len(html) / 1e6:.1f} MB", f"The PDF: {len(pdf) / 1e6:.1f} MB"),
    ]
    print_table(("Measure", "Target", "Measured", "Baseline"), rows)


if __name__ == "__main__":
    main()
