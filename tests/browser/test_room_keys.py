"""The lecturer's rooms over time: what is sent to open one, its key, other editions, and deleting one."""

import json

import pytest

from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.file import read_lecture
from tests.browser.lecture import load
from tests.browser.room import PHONE, button, choose, click_to, expect, join, open_room, own_lecture_at
from tests.rooms import LECTURE, RATE, Lecturer, Phone, secret

ROOMS = "JSON.parse(localStorage['logit-lab:rooms']).rooms"


def as_version_1(lecturer, lecture, title="An old room"):
    return {
        "code": lecturer.code,
        "key": lecturer.key,
        "lecture": lecture,
        "title": title,
        "opened": 1_700_000_000_000,
        "closed": False,
    }


def keep_version_1(page, rooms, driven=""):
    page.add_init_script(
        f"localStorage['logit-lab:rooms'] ??= {json.dumps(json.dumps({'version': 1, 'rooms': rooms}))};"
        f"sessionStorage['logit-lab:room'] ??= '{driven}'"
    )


def results_in(page, row):
    with page.expect_download() as download:
        button(row, "Results (CSV)").click()
    return download.value.path().read_text("utf-8")


def test_an_own_lecture_is_sent_only_after_consent_and_without_its_notes(page):
    sent = []
    page.on("request", lambda request: "/room/" in request.url and sent.append(request.post_data or ""))
    own_lecture_at(page, "rate")
    button(page, "Open a room").click()
    for fact in ("rows of your tables", "a week after", "PDF are not sent"):
        expect(page.get_by_role("dialog")).to_contain_text(fact)
    button(page, "Cancel").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert not sent
    open_room(page)
    assert any("Longer steps" in body for body in sent)
    assert not any("SECRET note" in body for body in sent)


def test_a_built_in_lecture_opens_at_once(page):
    page.goto("/lecture")
    button(page, "Open a room").click()
    expect(page.get_by_test_id("join-link")).to_be_visible()


def test_a_31st_room_drops_no_key(page, server):
    oldest = Lecturer(server)
    oldest.open()
    newer = [Lecturer(server, code=f"{number:08}") for number in range(29)]
    keep_version_1(page, [as_version_1(room, "other") for room in (*newer, oldest)])
    page.add_init_script("navigator.storage.persist = () => (window.hasAskedToPersist = true)")
    page.goto("/lecture")
    open_room(page)
    button(page, "Earlier rooms").click()
    expect(page.locator(".earlier")).to_have_count(30)
    assert results_in(page, page.locator(".earlier").last).count("participant") == 1
    assert page.evaluate("window.hasAskedToPersist")


def test_a_key_of_version_1_drives_its_room_on(open_page, server):
    before, projector = Lecturer(server), open_page()
    before.open()
    keep_version_1(projector, [as_version_1(before, read_lecture(LECTURE.encode()).digest)], before.code)
    phone = join(open_page, f"/room/{before.code}")
    own_lecture_at(projector, "rate")
    click_to(projector, projector, "vote")
    choose(phone, 1)
    expect(projector.get_by_test_id("answered")).to_have_text("1")
    assert projector.evaluate(ROOMS)[0]["edition"] == before.shown.edition


@pytest.mark.parametrize("is_driven", [True, False])
def test_after_an_upgrade_the_old_room_is_left_as_it_is(open_page, server, is_driven):
    """The old edition lacks the first moment, and the key knows only the lecture's name."""
    today = built_in(NAMES[0], "en")
    head, _, *moments = today.source.decode().split("[[moment]]\n")
    before, projector = Lecturer(server), open_page()
    before.open(source="[[moment]]\n".join([head, *moments]))
    index, asked = next((i, m) for i, m in enumerate(before.shown.moments) if m.choices and not m.lines)
    before.move(index, 1)
    phone = join(open_page, f"/room/{before.code}")
    choose(phone, 0)

    keep_version_1(projector, [as_version_1(before, NAMES[0])], before.code if is_driven else "")
    projector.goto(f"/lecture?moment={today.moments[0].id}")
    if not is_driven:
        button(projector, "Earlier rooms").click()
        button(projector, "Carry on").click()
    expect(projector.locator(".corner")).to_contain_text("another edition")
    projector.keyboard.press("End")
    assert before("tally")["position"] == {"moment": asked.id, "step": 1, "changes": {}}

    button(projector, "Bring the class here").click()
    expect(phone.locator("#place")).to_have_text(f"{len(today.moments)} / {len(today.moments)}")
    button(projector, "Earlier rooms").click()
    assert f"\n{asked.id}," in results_in(projector, projector.locator(".earlier"))


def test_new_notes_keep_the_room_and_a_new_moment_does_not(open_page):
    projector = own_lecture_at(open_page(), "rate")
    projector.on("dialog", lambda dialog: dialog.accept())
    link = open_room(projector)
    phone = join(open_page, link)
    click_to(projector, projector, "vote")
    load(projector, LECTURE.replace("SECRET note", "A better note"))
    expect(phone.get_by_test_id("question")).to_have_text("Where would you draw the line?")
    expect(projector.get_by_test_id("join-link")).to_have_attribute("href", link)

    load(projector, LECTURE.replace("[[moment]]", '[[moment]]\nquestion = "A new start"\n\n[[moment]]', 1))
    button(projector, "Bring the class here").click()
    expect(phone.get_by_test_id("question")).to_have_text("Where would you draw the line?")
    button(projector, "Open the room").click()
    expect(phone.get_by_test_id("question")).to_have_text("A new start")


def test_a_tab_that_comes_back_to_the_lecture_goes_to_the_class(open_page):
    projector = own_lecture_at(open_page(), "rate")
    phone = join(open_page, open_room(projector))
    click_to(projector, projector, "vote")
    choose(phone, 1)
    projector.goto("/lecture")
    expect(projector.get_by_test_id("answered")).to_have_text("1")
    button(projector, "File").click()
    button(projector, built_in(NAMES[0], "en").title).click()
    button(projector, "Bring the class here").wait_for()
    button(projector, "File").click()
    button(projector, "My lectures").click()
    projector.locator("dialog").get_by_role("button", name=read_lecture(LECTURE.encode()).title).click()
    expect(projector.get_by_test_id("answered")).to_have_text("1")
    choose(phone, 2)


def test_a_deleted_room_is_not_opened_again_by_the_tab_that_drove_it(page, server):
    code = open_room(own_lecture_at(page, "rate")).rpartition("/")[2]
    openings = []
    page.on("request", lambda request: request.url.endswith("/room/open") and openings.append(request))
    other = own_lecture_at(page.context.new_page(), "rate")
    button(other, "Earlier rooms").click()
    other.once("dialog", lambda dialog: dialog.dismiss())
    button(other, "Delete").click()
    assert "refused" not in Phone(server, code)()

    # The reply is lost, so only the server's refusal tells the tab that drives it.
    other.route("**/delete", lambda route: (route.fetch(), route.abort()))
    other.once("dialog", lambda dialog: dialog.accept())
    button(other, "Delete").click()
    expect(button(page, "Open a room")).to_be_attached()
    page.wait_for_timeout(1500)
    assert not openings
    assert Phone(server, code)()["refused"] == "no_room"
    assert page.evaluate(ROOMS) == []


def test_a_closed_room_is_deleted_with_its_key(page, server):
    page.on("dialog", lambda dialog: dialog.accept())
    code = open_room(own_lecture_at(page, "rate")).rpartition("/")[2]
    button(page, "Close the room").click()
    button(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("holds no earlier room")
    assert Phone(server, code)()["refused"] == "no_room"


def test_a_phone_keeps_the_name_that_version_1_stored(open_page, server):
    lecturer, phone, device = Lecturer(server), open_page(**PHONE), secret()
    lecturer.open()
    lecturer.move(RATE, 1)
    Phone(server, lecturer.code, device).answer(2)
    kept = json.dumps({"version": 1, "device": device, "language": "vi", "vote": None})
    phone.add_init_script(f"localStorage['logit-lab:phone:{lecturer.code}'] = {json.dumps(kept)}")
    phone.goto(f"/room/{lecturer.code}")
    expect(phone.get_by_test_id("receipt")).to_contain_text("Đã ghi nhận")
    expect(phone.get_by_test_id("choice").last).to_have_attribute("aria-pressed", "true")
