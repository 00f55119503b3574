"""The lecture, driven as a clicker drives it."""

import pytest

from logit_lab.lecture.file import built_in
from tests.browser.stage import open_stage, overflow, query, settle

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

MEASURE = """() => {
  const { panels } = logitLab.stage, controls = document.querySelector(".st-key-controls")?.parentNode;
  const boxes = panels.map(({ node }) => node.getBoundingClientRect());
  const edges = (side) => boxes.map((box) => box[side]);
  const span = (from, to) => Math.max(...edges(to)) - Math.min(...edges(from));
  const labels = panels.flatMap(({ picture }) => [...picture.querySelectorAll("text")]);
  const heading = document.querySelector("h1").getBoundingClientRect();
  return {
    share: (span("left", "right") * span("top", "bottom")) / (innerWidth * innerHeight),
    font: Math.min(...labels.map((label) => parseFloat(getComputedStyle(label).fontSize))),
    hidden: controls ? controls.scrollHeight - controls.clientHeight : 0,
    headingFits: heading.bottom <= boxes[0].top,
  };
}"""


def wait_for_moment(page, moment, revealed):
    expect(page.get_by_role("heading", level=1)).to_have_text(moment.question)
    expect(page.get_by_test_id("stage")).to_have_attribute(
        "data-cue", "answer" if revealed else "hold" if moment.play else "ask"
    )
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    settle(page)


@pytest.mark.parametrize(
    ("width", "height", "font", "language"),
    [(1280, 720, 18, "en"), (1920, 1080, 26, "en"), (1280, 720, 18, "vi"), (1280, 720, 18, "zh")],
)
def test_the_whole_lecture_by_page_down(open_page, width, height, font, language):
    page, faults = open_page(width, height, reduced_motion="reduce"), []
    open_stage(page, f"/lecture?lang={language}")
    for number, moment in enumerate(built_in(language).moments, start=1):
        for revealed in (False, True):
            wait_for_moment(page, moment, revealed)
            assert page.locator(".st-key-takeaway p").count() == revealed
            assert page.locator("[data-testid=stException], [data-testid=stAlert]").count() == 0
            seen = page.evaluate(MEASURE) | {"scrolls": overflow(page)}
            if (
                seen["share"] < 0.5
                or seen["font"] < font
                or seen["hidden"]
                or any(seen["scrolls"])
                or not seen["headingFits"]
            ):
                faults.append((number, revealed, seen))
            page.keyboard.press("PageDown")
    assert faults == []


def test_the_clicker_works_after_a_slider_is_touched_and_reset_restores(page):
    moments = built_in("en").moments
    open_stage(page, "/lecture?moment=2")
    page.get_by_role("slider", name="Bias b").press("ArrowRight")
    page.wait_for_url("**b=0.55*")
    page.keyboard.press("PageDown")
    wait_for_moment(page, moments[1], revealed=True)
    assert query(page) == {"moment": "2", "b": "0.55", "answer": "on"}
    page.get_by_role("button", name="Reset").click()
    page.wait_for_function("logitLab.stage.values.b === 0.5")
    for _ in range(3):
        page.keyboard.press("PageUp")
    wait_for_moment(page, moments[0], revealed=False)
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_notes_outline_and_code_appear_only_when_asked_for(page):
    moments = built_in("en").moments
    open_stage(page, "/lecture")
    expect(page.get_by_text(moments[0].notes)).to_have_count(0)
    page.get_by_role("button", name="Notes").click()
    expect(page.get_by_text(moments[0].notes)).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Outline").click()
    page.get_by_role("button", name=moments[4].question).click()
    wait_for_moment(page, moments[4], revealed=False)
    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.get_by_text("only on this computer")).to_be_visible()
    expect(page.locator("code")).to_have_text(page.url)


def test_a_lecturers_file_stays_text_and_a_bad_one_changes_nothing(page):
    text = "![a](http://img.invalid/a.png) <img src=//img.invalid/b> $x$ :red[b] :smile: a->b"
    source = f"format = 1\n[[moment]]\nview = 'binary/train'\nquestion = '{text}'\ntakeaway = '{text}'\n"

    def load(content):
        page.locator("input[type=file]").set_input_files(
            {"name": "mine.toml", "mimeType": "text/plain", "buffer": content.encode()}
        )

    def shown(locator):
        return locator.inner_text().replace("\u2060", "").strip()

    open_stage(page, "/lecture?moment=3")
    page.get_by_role("button", name="File").click()
    load(source)
    expect(page.get_by_text("1 of 1")).to_be_visible()
    page.keyboard.press("PageDown")
    assert shown(page.locator(".st-key-takeaway p")) == shown(page.get_by_role("heading", level=1)) == text
    load(source + "settings = { lr = 'fast' }")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Moment 1: settings.lr cannot be")
    expect(page.get_by_text("1 of 1")).to_be_visible()
