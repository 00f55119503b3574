"""A real server and a real Chromium. Every test fails on a page error, a bad SVG or an outside request."""

import re
import shutil
from urllib.parse import urlsplit

import pytest

from benchmarks.servers import serve

OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium on the PATH")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running.url


@pytest.fixture
def open_page(browser, server):
    """Makes pages, each a new visitor. Options go to Playwright's new_context."""
    faults, contexts = [], []

    def watch(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"outside request: {request.url}")

    def listen(message):
        # Chromium only logs an attribute that it cannot read, such as x="NaN".
        if message.type == "error" and re.match(r"Error: <\w+> attribute", message.text):
            faults.append(message.text)

    def new_page(width=1280, height=720, **options):
        options = {"base_url": server, "viewport": {"width": width, "height": height}} | options
        contexts.append(browser.new_context(**options))
        contexts[-1].on("request", watch)
        contexts[-1].on("console", listen)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error.stack or error}"))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def visit(page):
    def go(path):
        page.goto(path)
        page.wait_for_selector("[data-testid=stage][data-revision]")
        return page.get_by_test_id("stage")

    return go
