"""The static site in English: its build, its first picture, a held slider, and a crowd on nginx."""

import asyncio
import resource
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser

from benchmarks.browser import STAGE, chromium, new_visitor, open_until
from benchmarks.floor import FLOOR_TEXT, serve_floor
from benchmarks.nginx import static
from benchmarks.report import milliseconds, print_table
from benchmarks.servers import ROOT

PREFIX = "/class/lab/"
PAGES = (
    "",
    "binary/",
    "multiclass/",
    "loss_comparison/",
    "generative/",
    "practice/?unit=classify",
    "lecture/",
)
SLIDERS = (("binary/", "Learning rate"), ("binary/", "Iterations"), ("binary/", "Class prior"))
DELAY_MS, ARRIVAL_SECONDS, PATIENCE_SECONDS = 50, 10, 30
FETCHED = """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter(({ name }) => name.startsWith("http")).map(({ name, transferSize }) => [name, transferSize])"""
# From end to end at 20 notches a second, or in 2 s if that is sooner. It gives notches and pictures a second.
SWEEP = """async (input, stage) => {
  const last = Number(input.max), seconds = Math.min(2, last / 20), start = performance.now();
  const values = new Set();
  input.dispatchEvent(new Event("pointerdown"));
  for (let share = 0, place = 0; share < 1; share = (performance.now() - start) / 1000 / seconds) {
    if (place !== (place = Math.round(share * last))) {
      input.value = place;
      input.dispatchEvent(new Event("input"));
    }
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    values.add(stage.querySelector("[data-testid=previewed]:not([hidden]) b")?.textContent);
  }
  values.delete(undefined);
  return [last / seconds, values.size / seconds];
}"""

Row = tuple[object, ...]


def build(folder: Path) -> Row:
    """The baseline is the processor time, which is what one core would take."""
    command = [sys.executable, "-c", "from logit_lab.launcher import main; main()", "site", "--lang", "en"]
    start = monotonic()
    subprocess.run([*command, "-o", str(folder)], cwd=ROOT, check=True)
    return f"{monotonic() - start:.0f} s", f"{sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]):.0f} s"


def first_pictures(browser: Browser, site: str, visits: int) -> Iterator[Row]:
    def visit(url: str, selector: str) -> tuple[float, float]:
        with new_visitor(browser) as page:
            return open_until(page, url, selector), sum(size for _, size in page.evaluate(FETCHED))

    with serve_floor() as empty:
        links = {"The empty app": (empty.url, FLOOR_TEXT)} | {f"/{p}": (site + p, STAGE) for p in PAGES}
        # The first round warms the servers. Taking turns exposes all to the same noise.
        _, *rounds = [{name: visit(*link) for name, link in links.items()} for _ in range(1 + visits)]
    seconds = {name: median(one[name][0] for one in rounds) for name in links}
    for name, own in seconds.items():
        size = max(one[name][1] for one in rounds)
        yield name, milliseconds(own), f"{own / seconds['The empty app']:.2f}", f"{size / 1000:,.0f} kB"


def sweep(browser: Browser, url: str, name: str) -> Row:
    with new_visitor(browser) as page:
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        slow = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", slow)
        open_until(page, url, STAGE)
        (slider := page.get_by_role("slider", name=name)).press("Home")
        page.wait_for_timeout(1000)
        return tuple(f"{rate:.0f}" for rate in slider.evaluate(SWEEP, page.locator(STAGE).element_handle()))


async def crowd(urls: Sequence[str], visitors: int) -> Row:
    """Each visitor fetches these files in turn, on one connection."""

    async def visit(delay: float) -> float:
        due, server = monotonic() + delay, urlsplit(urls[0])
        await asyncio.sleep(delay)
        async with asyncio.timeout(PATIENCE_SECONDS):
            reader, writer = await asyncio.open_connection(server.hostname, server.port)
            try:
                for url in urls:
                    writer.write(
                        f"GET {urlsplit(url).path} HTTP/1.1\r\nHost: {server.netloc}\r\n\r\n".encode()
                    )
                    head = (await reader.readuntil(b"\r\n\r\n")).lower()
                    if head.split()[1] != b"200":
                        raise ConnectionError(url)
                    await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
            finally:
                writer.close()
        return monotonic() - due

    delays = np.random.default_rng(0).uniform(0, ARRIVAL_SECONDS, visitors)
    ends = await asyncio.gather(*map(visit, delays), return_exceptions=True)
    times = [end for end in ends if not isinstance(end, BaseException)]
    return len(ends) - len(times), *map(milliseconds, np.percentile(times or [np.nan], (50, 95)))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="a site that is already built, with --lang en")
    parser.add_argument("--visits", type=int, default=7, help="for each page")
    parser.add_argument("--visitors", type=int, default=1000, help=f"who arrive within {ARRIVAL_SECONDS} s")
    asked = parser.parse_args()
    with TemporaryDirectory() as work:
        folder = asked.folder or Path(work, "site")
        times = ("not built here", "") if asked.folder else build(folder)
        sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
        row = (f"{sum(sizes) / 1e6:.1f} MB", len(sizes), *times)
        print_table(("Size", "Files", "Build", "Processor time"), [row])
        with static(folder, PREFIX, Path(work)) as server:
            site = server + PREFIX
            with chromium() as browser:
                print()
                pictures = first_pictures(browser, site, asked.visits)
                print_table(("First picture", "Median", "× the empty app", "Fetched"), pictures)
                print()
                sweeps = ((name, *sweep(browser, site + page, name)) for page, name in SLIDERS)
                print_table((f"Slider, {DELAY_MS} ms away", "Notches a second", "Pictures a second"), sweeps)
                with new_visitor(browser) as page:
                    open_until(page, f"{site}binary/", STAGE)
                    needed = [url for url, _ in page.evaluate(FETCHED)]
            print()
            wants = {"An empty file": [f"{site}.nojekyll"], "All of a first picture": needed}
            crowds = ((name, *asyncio.run(crowd(urls, asked.visitors))) for name, urls in wants.items())
            print_table((f"{asked.visitors:,} visitors fetch", "Errors", "Median", "p95"), crowds)


if __name__ == "__main__":
    main()
