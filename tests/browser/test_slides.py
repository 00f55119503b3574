"""A PDF on its way through lecture/web/slides.js, and its pages on each screen."""

from base64 import b64decode, b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest

from benchmarks.decks import OLD, WIDE, deck
from tests.browser.room import PHONE, button, expect, open_room, presenter_of

SOURCE = """format = 3
slides = "tuần 4.pdf"
[[moment]]
page = 1
[[moment]]
page = 2
question = "Which?"
choices = ["This", "That"]
answer = "A"
"""
# A click makes the page call its server, which shows which that is.
CONNECT = """() => new Promise((connected) => {
  const { prototype } = logitLab.load("dashboard/web/bridge.js").Bridge, { call } = prototype;
  prototype.call = function (...given) {
    connected(void (window.server = this));
    return call.apply(this, given);
  };
  window.slides = logitLab.load("lecture/web/slides.js");
  window.bytes = logitLab.load("lecture/web/bytes.js");
  dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
})"""
IMPORT = "(pdf) => slides.unpack(server, new File([bytes.bytesOf(pdf)], 'a.pdf'))"


def connected(page):
    page.goto("/lecture")
    page.get_by_test_id("question").wait_for()
    page.evaluate(CONNECT)
    return page


def imported(page, pdf):
    return page.evaluate(IMPORT, b64encode(pdf).decode())


def test_a_pdf_is_kept_and_travels_in_a_zip(page, open_page):
    pdf = deck([2, 5, 1], photographs=True)
    kept = imported(connected(page), pdf)
    assert (kept["count"], kept["isKept"]) == (3, True)
    assert "locked" in imported(page, deck([1], password="x"))["faults"][0]
    pack = "async ([source, id]) => bytes.base64(await slides.packLecture(server, source, id))"
    packed = connected(page).evaluate(pack, [SOURCE, kept["id"]])
    archive = ZipFile(BytesIO(b64decode(packed)))
    assert (archive.read("lecture.toml").decode(), archive.read("tuần 4.pdf")) == (SOURCE, pdf)

    other = connected(open_page())
    found = other.evaluate(IMPORT, packed)
    assert (found["source"], found["id"]) == (SOURCE, kept["id"])
    again = other.evaluate("async (id) => bytes.base64((await slides.slidesOf(id)).pdf)", kept["id"])
    assert b64decode(again) == pdf


def test_a_huge_file_is_not_sent_and_an_import_can_be_cancelled(page):
    huge = "slides.unpack(server, { name: 'a.pdf', size: 60e6 })"
    assert "50 MB" in connected(page).evaluate(huge)["faults"][0]
    cancelled = """(pdf) => {
      const stop = new AbortController();
      const file = new File([bytes.bytesOf(pdf)], "a");
      return slides.unpack(server, file, () => stop.abort(), stop.signal);
    }"""
    assert page.evaluate(cancelled, b64encode(deck(range(200))).decode()) == {"faults": []}
    assert imported(page, deck([1]))["count"] == 1


def test_pages_are_found_again_in_a_corrected_pdf(page):
    old = imported(connected(page), deck([1, 2, 3, 4, 5, 6]))["id"]
    # One is new, one has gone, one is replaced, and every footer's number has changed.
    for shape in (WIDE, OLD):
        new = imported(page, deck([9, 1, 2, 4, 8, 6], [shape]))["id"]
        assert page.evaluate("([a, b]) => slides.matchPages(a, b)", [old, new]) == [2, 3, None, 4, None, 6]
    moved = imported(page, deck([1, 6, 2, 4, 3, 9]))["id"]
    assert page.evaluate("([a, b]) => slides.matchPages(a, b)", [old, moved]) == [1, 3, 5, 4, None, 2]


@pytest.fixture
def projector(page):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("a.toml", SOURCE)
        archive.writestr("tuần 4.pdf", deck([1, 2], [WIDE, OLD]))
    page.goto("/lecture")
    button(page, "File").click()
    chosen = {"name": "a.zip", "mimeType": "application/zip", "buffer": file.getvalue()}
    page.locator(".player input[type=file]").first.set_input_files(chosen)
    page.locator(".projector .page img").wait_for()
    return page


def test_a_page_has_the_screen_to_itself_and_reaches_the_phones(projector, open_page):
    assert projector.get_by_alt_text("Topic 1").bounding_box() == {
        "x": 0,
        "y": 0,
        "width": 1280,
        "height": 720,
    }
    phone = open_page(**PHONE)
    phone.goto(open_room(projector))
    expect(phone.get_by_alt_text("Topic 1")).to_have_js_property("naturalWidth", 1280)
    projector.keyboard.press("Escape")
    projector.mouse.move(300, 300)
    projector.evaluate("document.activeElement.blur()")
    for other in (".projector > footer", ".projector .corner"):
        expect(projector.locator(other)).to_have_css("opacity", "0")
    expect(presenter_of(projector).get_by_alt_text("Topic 2")).to_be_visible()
    projector.keyboard.press("PageDown")
    expect(phone.get_by_alt_text("Topic 2")).to_have_js_property("naturalHeight", 960)
    expect(phone.get_by_test_id("choice")).to_have_count(2)


@pytest.mark.parametrize("kind", ["One file that runs offline", "Handout without answers"])
def test_an_exported_file_has_the_pages(projector, tmp_path, kind):
    button(projector, "File").click()
    with projector.expect_download() as saved:
        projector.get_by_role("button", name=kind).click()
    saved.value.save_as(path := tmp_path / "a.html")
    projector.goto(f"{path.as_uri()}#moment=2")
    expect(projector.get_by_alt_text("Topic 2")).to_have_js_property("naturalWidth", 1440)
