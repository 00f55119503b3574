"""The File menu during long work, and what it says about changes that are in no file."""

import time
from pathlib import Path

import psutil
import pytest

from benchmarks.servers import serve
from logit_lab.lecture.document import write
from tests.browser.lecture import load, open_own, press, seen

expect = pytest.importorskip("playwright.sync_api").expect

WORDS_ONLY = "format = 2\n[[moment]]\nid = 'why'\nquestion = 'Why?'\n"


def experiments(seeds):
    moment = {"question": "How many?", "view": "generative/sample_size"}
    return write({"format": 2, "moment": [moment | {"settings": {"seed": seed}} for seed in seeds]}).decode()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def comes_to_rest(pid):
    """Whether there is a second without work, long before 200 experiments could be done."""
    process = psutil.Process(pid)
    for _ in range(20):
        before = sum(process.cpu_times()[:2])
        time.sleep(1)
        if sum(process.cpu_times()[:2]) - before < 0.05:
            return True
    return False


def test_a_long_check_shows_progress_stalls_nobody_and_ends_when_nobody_waits(open_page):
    with serve() as server:
        page, other = open_page(base_url=server.url), open_page(base_url=server.url)
        first = open_own(page, WORDS_ONLY + "takeaway = 'Because.'")
        load(page, experiments(range(200)))
        expect(page.locator(".job progress[value]")).to_be_visible()
        expect(button(page, "Handout with answers")).to_be_disabled()

        open_own(other, WORDS_ONLY)
        button(other, "File").click()
        with other.expect_download():
            button(other, "Handout with answers").click()

        press(page, "Escape")
        press(page, "PageDown")
        assert (first["phase"], seen(page)["phase"]) == ("ask", "reveal")
        button(page, "File").click()
        button(page, "Cancel").click()
        expect(button(page, "Handout with answers")).to_be_enabled()
        assert comes_to_rest(server.pid)

        load(page, experiments(range(200, 400)))
        expect(page.locator(".job progress[value]")).to_be_visible()
        page.close()
        assert comes_to_rest(server.pid)


def test_a_file_that_is_checked_behind_the_slides_opens_only_when_asked(page):
    page.goto("/lecture")
    load(page, experiments(range(500, 505)))
    expect(page.locator(".job")).to_be_visible()
    press(page, "Escape")
    expect(page.get_by_text("mine.toml has been checked.")).to_be_visible(timeout=120_000)
    assert "lecture=own" not in page.url
    button(page, "Open it").click()
    expect(page.get_by_test_id("question")).to_have_text("How many?")


def test_the_menu_says_when_changes_are_in_no_file(page):
    warning = page.get_by_text("changes that are in no file")
    open_own(page, WORDS_ONLY)
    expect(button(page, "File")).to_have_attribute("title", "")
    button(page, "File").click()
    expect(warning).to_be_hidden()
    button(page, "Edit").click()
    page.get_by_label("Title").fill("One")
    button(page, "Done").click()
    expect(button(page, "File")).to_have_attribute("title", "Changes not downloaded")
    page.reload()
    button(page, "File").click()
    expect(warning).to_be_visible()
    with page.expect_download() as saved:
        button(page, "Download").click()
    assert 'title = "One"' in Path(saved.value.path()).read_text()
    expect(warning).to_be_hidden()
