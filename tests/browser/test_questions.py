"""Opinions and numbers on the projector, on phones and on paper, and the presenter's next picture."""

from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.portable import as_handout, as_slides
from tests.browser.room import (
    button,
    choose,
    click_to,
    counted,
    expect,
    join,
    open_room,
    own_lecture_at,
    presenter_of,
)
from tests.rooms import KINDS


def test_an_opinion_and_a_number_in_a_room(open_page):
    projector = own_lecture_at(open_page(), 1, KINDS)
    phone = join(open_page, open_room(projector))
    click_to(projector, projector, "vote")
    choose(phone, 0)
    click_to(projector, projector, "reveal")
    for page in (projector, phone):
        expect(page.locator(".votes b")).to_have_text(["1", "0"])
        expect(page.locator(".right, .wrong")).to_have_count(0)

    click_to(projector, projector, "ask")
    click_to(projector, projector, "vote")
    box = phone.get_by_test_id("estimate")
    box.fill("150")
    button(phone, "Send").tap()
    expect(phone.locator("#unread")).to_contain_text("0 … 100")
    phone.get_by_role("slider").fill("20.3")
    expect(box).to_have_value("20")
    for typed, read in (("４１．５", "41.5"), ("1,250", "1.25"), ("12,5 %", "12.5")):
        box.fill(typed)
        button(phone, "Send").tap()
        expect(box).to_have_value(read)
        counted(phone)
    expect(projector.get_by_test_id("answered")).to_have_text("1")
    expect(projector.locator(".pile path")).to_have_count(0)
    click_to(projector, projector, "compare")
    expect(projector.locator(".estimates")).to_contain_text("Median: 12.5%")
    for page in (projector, phone):
        expect(page.locator(".pile path")).to_have_count(1)
        expect(page.get_by_test_id("truth")).to_have_count(0)
    click_to(projector, projector, "reveal")
    for page in (projector, phone):
        expect(page.get_by_test_id("truth")).to_have_text("37.25%")


def test_a_file_shows_the_number_and_its_presenter_the_next_picture(page, tmp_path):
    (file := tmp_path / "week.html").write_text(as_slides(read_lecture(KINDS.encode()), "en").html, "utf-8")
    page.goto(file.as_uri())
    page.get_by_test_id("question").wait_for()
    window = presenter_of(page)
    for phase in ("vote", "reveal", "ask", "vote", "compare", "reveal"):
        click_to(window, page, phase)
    expect(page.get_by_test_id("truth")).to_have_text("37.25%")
    coming = window.locator(".preview").get_by_test_id("stage")
    expect(coming).to_have_attribute("data-frame", "0")
    expect(coming.locator("svg.marks").first).to_be_visible()
    click_to(window, page, "ask")
    expect(coming).not_to_have_attribute("data-frame", "0")
    expect(page.get_by_test_id("stage")).to_have_attribute("data-frame", "0")


def test_only_a_handout_with_answers_has_the_true_value(page, tmp_path):
    for answers in (True, False):
        handout = as_handout(read_lecture(KINDS.encode()), "en", answers)
        (file := tmp_path / f"{answers}.html").write_text(handout.html, "utf-8")
        page.goto(file.as_uri())
        expect(page.locator(".number-line")).to_contain_text("100%")
        expect(page.get_by_test_id("truth")).to_have_count(int(answers))
