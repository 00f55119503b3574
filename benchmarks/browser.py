"""Headless Chromium, with the stopwatches of stopwatch.js in every page."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

STAGE = "[data-testid=stage][data-revision]"


@contextmanager
def chromium() -> Iterator[Browser]:
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        raise SystemExit("This benchmark needs Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@contextmanager
def new_visitor(browser: Browser) -> Iterator[Page]:
    """A page with an empty cache."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        yield context.new_page()


def open_until(page: Page, url: str, selector: str) -> float:
    """Seconds from the start of navigation until the element has been painted."""
    page.goto(url, wait_until="commit")
    return page.evaluate("(selector) => stopwatch.firstPaint(selector)", selector)


def wait_for_the_rest(page: Page) -> None:
    """Until the script has ended, and the widgets, whose code is fetched on demand, are all there."""
    page.wait_for_function(
        """() => document.querySelector("[data-test-script-state=notRunning]")
            && !document.querySelector("[data-testid=stSkeleton]")"""
    )
