"""The editor and the library, used as a lecturer uses them from week to week."""

import json
import re
import tomllib
from base64 import b64encode

import pytest

from benchmarks.decks import deck
from benchmarks.servers import free_port, serve
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.document import write
from tests.browser.lecture import OWN, open_own, press, seen
from tests.browser.room import button, choose, counted, expect, join, open_room, presenter_of
from tests.browser.stage import open_stage

pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]")

DROP = """(node, [name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name));
  node.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(page, name, content):
    page.locator(".player").evaluate(DROP, [name, b64encode(content).decode()])


def thumbnails(page):
    return page.get_by_role("listbox").get_by_role("option")


def order(page):
    return thumbnails(page).evaluate_all("(nodes) => nodes.map((node) => node.dataset.key)")


def field(page, label):
    return page.locator(".editor").get_by_label(label, exact=True)


def edit(page):
    button(page, "File").click()
    button(page, "Edit").click()
    expect(thumbnails(page).first).to_be_visible()


def edit_questions(page, count):
    moments = [{"id": f"q{n}", "question": f"Q{n}?"} for n in range(1, count + 1)]
    open_own(page, write({"format": 3, "title": "Week 1", "moment": moments}).decode())
    edit(page)


def downloaded(page, label="Download"):
    with page.expect_download(timeout=180_000) as download:
        button(page, label).click()
    return download.value


def ask(page, question, kind, fields):
    button(page, "Question").click()
    field(page, "Question").fill(question)
    button(page, kind).click()
    for label, text in fields.items():
        field(page, label).fill(text)


def add_picture(page, question):
    count = thumbnails(page).count()
    button(page, "Live picture").click()
    page.get_by_role("dialog").get_by_role("button", name=question).click()
    expect(thumbnails(page)).to_have_count(count + 1)


def test_moments_are_moved_duplicated_and_deleted_and_all_of_it_is_undone(page):
    edit_questions(page, 20)
    start = order(page)
    press(page, "End")
    page.get_by_label("Position").fill("3")
    press(page, "Enter")
    assert order(page)[:4] == ["q1", "q2", "q20", "q3"]
    page.get_by_role("listbox").press("Alt+Home")
    press(page, "Control+d")
    assert order(page)[:3] == ["q20", "q20-2", "q1"]
    press(page, "Delete")
    # Held at the strip's edge, a drag scrolls it.
    thumbnails(page).first.hover()
    page.mouse.down()
    page.mouse.move(90, 715, steps=3)
    expect(thumbnails(page).last).to_have_class(re.compile("lands-after"))
    page.mouse.up()
    assert order(page) == start
    field(page, "Question").press_sequentially("Why")
    press(page, "Control+z")
    expect(field(page, "Question")).to_have_value("Q20?")
    press(page, "Control+z", 5)
    assert order(page) == start
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Redo").click()
    button(page, "Done").click()
    expect(page.get_by_text("3 / 20")).to_be_visible()
    expect(page.get_by_test_id("question")).to_have_text("Q20?")


def test_a_finger_drags_a_moment_by_its_number(open_page):
    page = open_page(390, 844, has_touch=True, is_mobile=True)
    edit_questions(page, 3)
    box, touch = thumbnails(page).first.locator("b").bounding_box(), page.context.new_cdp_session(page)
    for kind, across in (("touchStart", [10]), ("touchMove", [100]), ("touchMove", [280]), ("touchEnd", [])):
        points = [{"x": x, "y": box["y"] + 20} for x in across]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(thumbnails(page).first).to_contain_text("Q2?")
    assert page.locator(".editor").evaluate("(node) => node.scrollWidth - node.clientWidth") == 0


def test_a_fault_is_named_at_its_field_and_outlives_a_reload(page):
    edit_questions(page, 2)
    ask(page, "How cold?", "Number", {"Takeaway, shown at the reveal": "a" * 241})
    field(page, "Lowest estimate").clear()
    field(page, "Lowest estimate").press_sequentially("-0.05")
    button(page, "Done").click()
    expect(page.get_by_text("mend or delete moment 2")).to_be_visible()
    page.reload()
    expect(page.locator("[data-key=takeaway]")).to_contain_text("More than 240 characters")
    expect(page.locator("[data-key='number.answer']")).to_contain_text("Fill this in")
    expect(field(page, "Lowest estimate")).to_have_value("-0.05")
    field(page, "True value").fill("3")
    field(page, "Takeaway, shown at the reveal").fill("**Cold**")
    button(page, "After the reveal").click()
    expect(page.locator(".preview .takeaway strong")).to_have_text("Cold")
    button(page, "Done").click()
    expect(page.get_by_text("2 / 3")).to_be_visible()


def test_another_kind_and_back_loses_nothing_and_a_reload_stays_in_the_editor(page):
    edit_questions(page, 1)
    ask(page, "See https://example.org?", "Right answer", {"Choice A": "This", "Choice B": "That"})
    field(page, "B is right").check()
    button(page, "Number").click()
    field(page, "True value").fill("7")
    for kind in ("No vote", "Opinion", "Number"):
        button(page, kind).click()
    expect(field(page, "True value")).to_have_value("7")
    button(page, "Right answer").click()
    expect(page.locator(".preview .choices")).to_contain_text("That")
    page.reload()
    thumbnails(page).filter(has_text="example.org").click()
    expect(field(page, "B is right")).to_be_checked()
    expect(field(page, "Choice B")).to_have_value("That")
    expect(thumbnails(page).get_by_role("link")).to_have_count(0)
    button(page, "Done").click()
    expect(page.get_by_text("2 / 2")).to_be_visible()


def test_an_unfinished_lecture_is_finished_on_another_computer(page, open_page):
    open_stage(page, "/lecture")
    drop(page, "week4.pdf", deck([1, 2]))
    expect(button(page, "Replace the PDF")).to_be_enabled(timeout=60_000)
    ask(page, "Which?", "Opinion", {"Choice A": "This"})
    file, home = downloaded(page).path().read_bytes(), open_page()
    open_stage(home, "/lecture")
    drop(home, "week4.zip", file)
    expect(home.get_by_text("mend or delete moment 2")).to_be_visible(timeout=60_000)
    field(home, "Choice B").fill("That")
    thumbnails(home).last.click()
    button(home, "Done").click()
    expect(home.locator(".editor")).to_have_count(0)
    expect(home.locator(".page img")).to_have_js_property("naturalWidth", 1920)
    assert "edit=" not in home.url
    # Only the question has minutes, which is no plan for the lecture.
    presenter = presenter_of(home)
    expect(presenter.get_by_text("3 / 3")).to_be_visible()
    expect(presenter.get_by_text("Planned for")).to_have_count(0)


def test_a_copy_of_a_built_in_lecture_loses_nothing_that_the_form_does_not_show(page):
    open_stage(page, "/lecture?moment=times-four")
    button(page, "File").click()
    button(page, "Edit a copy").click()
    field(page, "Question").fill("Times four?")
    expected = tomllib.loads(built_in(NAMES[0], "en").source.decode())
    next(m for m in expected["moment"] if m["id"] == "times-four")["question"] = "Times four?"
    assert tomllib.loads(downloaded(page).path().read_text()) == expected


def test_a_picture_is_set_by_hand_and_can_stop_waiting(page):
    edit_questions(page, 1)
    add_picture(page, "Would new data give the same line?")
    stage, waits = page.locator(".preview").get_by_test_id("stage"), "The picture waits for the reveal"
    expect(stage).to_have_attribute("data-frame", "0")
    expect(thumbnails(page).last.locator("img")).to_be_visible()
    page.get_by_label(waits).click()
    expect(stage).to_have_attribute("data-frame", "99")
    page.get_by_label(waits).click()
    expect(stage).to_have_attribute("data-frame", "0")
    page.locator(".preview .controls").get_by_role("slider").press("Home")
    for side in ("After the reveal", "Before the reveal"):
        button(page, side).click()
    button(page, "Keep this picture").click()
    moment = tomllib.loads(downloaded(page).path().read_text())["moment"][1]
    assert moment["play"] and "rows" in moment["settings"]


def test_two_tabs_take_up_each_others_changes(page):
    edit_questions(page, 1)
    other = page.context.new_page()
    open_stage(other, "/binary")
    field(page, "Question").fill("Mine?")
    button(other, "Add to my lecture").click()
    expect(other.get_by_text("Added to “Week 1” as moment 2.")).to_be_visible()
    expect(page.get_by_text("changed elsewhere")).to_be_visible()
    expect(thumbnails(page)).to_have_text([re.compile("Mine"), re.compile("Can the machine")])

    # A tab that has heard nothing saves over it, and says where the other version is.
    other.evaluate("logitLab.load('lecture/web/library.js').otherTabs.postMessage = () => {}")
    button(other, "Add to my lecture").click()
    expect(other.get_by_text("as moment 3.")).to_be_visible()
    field(page, "Question").fill("Still mine?")
    expect(page.get_by_text("Its version is under My lectures")).to_be_visible()
    for label in ("My lectures", "Earlier versions"):
        button(page, label).click()
    button(page, "Restore").first.click()
    expect(thumbnails(page)).to_have_count(3)


def test_the_lecture_that_bc95d57_stored_moves_in_and_comes_back_from_the_bin(page):
    stored = json.dumps({"version": 1, "source": OWN.read_text(), "inUse": True})
    page.goto("/")
    page.evaluate("(text) => localStorage.setItem('logit-lab:lecture', text)", stored)
    for address in ("/lecture", "/lecture?lecture=own&moment=weights"):
        open_stage(page, address)
        expect(page.get_by_test_id("question")).to_contain_text("What changes?")
    button(page, "File").click()
    assert downloaded(page).path().read_text() == OWN.read_text()
    page.once("dialog", lambda question: question.accept("Week 2"))
    for label in ("My lectures", "Rename", "Delete", "Restore", "Week 2"):
        button(page, label).click()
    expect(page.get_by_text("1 / 5")).to_be_visible()


def test_a_corrected_pdf_keeps_what_was_inserted_or_says_what_it_could_not(page):
    open_stage(page, "/lecture")
    drop(page, "week4.pdf", deck([1, 2, 3, 4]))
    expect(button(page, "Replace the PDF")).to_be_enabled(timeout=60_000)
    for place in (2, 1):
        thumbnails(page).nth(place).click()
        ask(page, f"After page {place + 1}?", "No vote", {})
    before = order(page)
    drop(page, "week4.pdf", b"%PDF-1.4 and no more")
    expect(page.get_by_text("damaged or incomplete")).to_be_visible()
    assert order(page) == before
    drop(page, "week4.pdf", deck([9, 1, 2, 4]))
    expect(page.get_by_text("gone or much changed: 5.")).to_be_visible(timeout=60_000)
    assert order(page) == ["page-1-2", "page-1", "page-2", "question-2", "question", "page-4"]
    expect(page.get_by_text("These moments are new pages: 1.")).to_be_visible()
    button(page, "Undo").click()
    assert order(page) == before
    expect(page.get_by_text("The slides are replaced")).to_be_hidden()


def test_the_first_page_can_be_edited_while_the_rest_come_and_they_can_be_cancelled(page):
    open_stage(page, "/lecture")
    drop(page, "long.pdf", deck(range(200)))
    expect(page.locator(".preview .page img")).to_be_visible(timeout=60_000)
    field(page, "Question").fill("Over the page?")
    button(page, "Cancel").click()
    expect(thumbnails(page)).to_have_text([re.compile("Over the page")])


def test_two_weeks_from_a_pdf(open_page, tmp_path):
    def give(page):
        """Every question that is shown, and the phases that it goes through."""
        page.get_by_text(re.compile(r"^\d / 8$")).wait_for()
        press(page, "Home")
        shown = {}
        for _ in range(30):
            screen = seen(page)
            assert not screen["problem"]
            heading = screen["words"].partition("|")[0].strip()
            shown.setdefault(screen["place"], (heading, set()))[1].add(screen["phase"])
            press(page, "PageDown")
        expect(page.locator(".page img")).to_have_js_property("naturalWidth", 1920)
        return shown

    port = free_port()
    with serve(port=port) as server:
        page = open_page(base_url=server.url, reduced_motion="reduce")
        open_stage(page, "/lecture")
        drop(page, "Week 4.pdf", deck(range(4)))
        expect(button(page, "Replace the PDF")).to_be_enabled(timeout=60_000)
        field(page, "Question").fill("Which is it?")
        button(page, "Right answer").click()
        for label, text in (("Choice A", "This"), ("Choice B", "That")):
            field(page, label).fill(text)
        field(page, "B is right").check()
        ask(page, "How sure are you?", "Opinion", {"Choice A": "Very", "Choice B": "Not at all"})
        ask(page, "How many pass?", "Number", {"True value": "60", "Unit": "%"})
        add_picture(page, "What do w and b do?")
        add_picture(page, "What does a weight mean?")
        thumbnails(page).first.click()
        button(page, "Done").click()

        phone = join(open_page, open_room(page))
        press(page, "Escape")
        for question in ("Which is it?", "How sure are you?", "How many pass?"):
            expect(phone.get_by_test_id("question")).to_have_text(question)
            press(page, "PageDown")
            if question == "How many pass?":
                phone.locator("input:visible").last.fill("55")
                phone.locator("input:visible").last.press("Enter")
                counted(phone)
            else:
                choose(phone, 1)
            expect(page.get_by_test_id("answered")).to_have_text("1")
            press(page, "v")
            expect(page.locator(".choices .right")).to_have_count(int(question == "Which is it?"))
            press(page, "PageDown")
        phone.close()
        weeks = {"Week 4": give(page)}

        for label in ("File", "My lectures", "Copy"):
            button(page, label).click()
        field(page, "Title").fill("Week 5")
        field(page, "Question").fill("And this week?")
        button(page, "Done").click()
        expect(page.locator(".editor")).to_have_count(0)
        weeks["Week 5"] = give(page)
    assert [week["1 / 8"][0] for week in weeks.values()] == ["Which is it?", "And this week?"]
    with serve(port=port):
        page.reload()
        for name in weeks:
            for label in ("File", "My lectures", name):
                button(page, label).click()
            expect(page.get_by_test_id("question")).to_have_text(weeks[name]["1 / 8"][0])
            button(page, "File").click()
            downloaded(page, "One file that runs offline (HTML)").save_as(tmp_path / f"{name}.html")
            press(page, "Escape")
    for name, shown in weeks.items():
        offline = open_page(offline=True, reduced_motion="reduce")
        offline.goto((tmp_path / f"{name}.html").as_uri())
        assert give(offline) == shown
