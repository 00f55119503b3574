"""Each built-in lecture as one file: size, export, and first picture and clicks beside the app's."""

from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Browser

from benchmarks.browser import STAGE, chromium, new_visitor, open_until
from benchmarks.report import milliseconds, print_row, print_table
from benchmarks.servers import serve
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.deck import deck
from logit_lab.lecture.portable import as_slides

VISITS = 5
PAUSE_MS = 700
# From the key until the frame is painted in which the step's picture, if it has one, is drawn.
CLICK = """async () => {
  const start = performance.now(), slide = document.querySelector(".projector .slide");
  const stage = slide.querySelector(".screen > div").shadowRoot.querySelector(".stage");
  const isWaiting = () => slide.querySelector("[data-waiting]") || stage.ariaBusy;
  dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
  do await new Promise(requestAnimationFrame); while (slide.dataset.layout !== "words" && isWaiting());
  await new Promise((painted) => setTimeout(painted));
  return (performance.now() - start) / 1000;
}"""


def clicks(browser: Browser, url: str, count: int) -> str:
    with new_visitor(browser) as page:
        open_until(page, url, STAGE)
        times = []
        for _ in range(count):
            page.wait_for_timeout(PAUSE_MS)
            times.append(page.evaluate(CLICK))
    return " / ".join(map(milliseconds, (median(times), quantiles(times, n=20)[-1], max(times))))


def first_pictures(browser: Browser, urls: list[str]) -> list[str]:
    def visit(url: str) -> float:
        with new_visitor(browser) as page:
            return open_until(page, url, STAGE)

    # The first round warms the server.
    _, *rounds = [[visit(url) for url in urls] for _ in range(1 + VISITS)]
    return [milliseconds(median(times)) for times in zip(*rounds, strict=True)]


def main() -> None:
    spread = "(median / p95 / longest)"
    print_table(("Lecture", "File", "Export", "First picture: file", "App", f"Click: file {spread}", "App"))
    with serve() as app, chromium() as browser, TemporaryDirectory() as folder:
        for name in NAMES:
            lecture, path, start = built_in(name, "en"), Path(folder, f"{name}.html"), perf_counter()
            size = path.write_bytes(as_slides(lecture, "en").html.encode())
            export = perf_counter() - start
            first = next(moment.id for moment in lecture.moments if moment.view)
            urls = [f"{path.as_uri()}#moment={first}", f"{app.url}/lecture?moment={first}"]
            count = sum(len(moment["steps"]) for moment in deck(lecture, "en")["moments"]) - 1
            sizes = (f"{size / 1e6:.1f} MB", f"{export:.0f} s")
            print_row(
                name, *sizes, *first_pictures(browser, urls), *(clicks(browser, url, count) for url in urls)
            )


if __name__ == "__main__":
    main()
