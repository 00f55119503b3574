"""A room when things go wrong: outages, missed votes, sleeping phones, and no line drawn."""

import re
import shutil

import pytest

from benchmarks.servers import ROOT
from logit_lab.engine.words import Words
from logit_lab.lecture.built_in import NAMES, built_in
from tests.browser.lecture import seen
from tests.browser.room import (
    PHONE,
    button,
    choose,
    click_to,
    expect,
    join,
    mortal_in,
    open_room,
    own_lecture_at,
    presenter_of,
)
from tests.rooms import RATE, Lecturer

# Notes every time that Streamlit opens a dialog, and whether it could be seen.
DIALOGS = """window.dialogs = [];
new MutationObserver((changes) => changes.flatMap((change) => [...change.addedNodes]).forEach((node) => {
  if (node.textContent?.includes("Connection error")) dialogs.push(node.checkVisibility());
})).observe(document, { childList: true, subtree: true })"""


@pytest.fixture
def mortal(browser, tmp_path):
    with mortal_in(tmp_path) as server:
        yield server


def test_in_an_outage_the_projector_is_clean_and_the_presenter_is_warned(open_page, mortal):
    projector = open_page(base_url=mortal.url)
    projector.add_init_script(DIALOGS)
    presenter = presenter_of(own_lecture_at(projector, "rate"))
    phone = join(open_page, open_room(projector))
    click_to(presenter, projector, "vote")
    choose(phone, 1)
    projector.wait_for_url("**at=1")
    seen(projector)

    mortal.kill()
    for warning in ("The counts may be old", "No connection to the server"):
        expect(presenter.get_by_role("alert")).to_contain_text(warning)
    projector.wait_for_function("dialogs.length")
    expect(projector.get_by_test_id("stDialog")).to_have_count(0)
    assert not any(projector.evaluate("dialogs"))
    assert not re.search("connection", projector.locator("body").inner_text(), re.IGNORECASE)
    button(projector, "Next").click()
    projector.wait_for_url("**at=2")
    projector.keyboard.press("v")
    projector.wait_for_url("**answer=on")

    # Streamlit comes back with the address that it last knew.
    addresses = []
    projector.on("framenavigated", lambda frame: addresses.append(frame.url))
    mortal.start()
    expect(presenter.get_by_role("alert")).to_have_count(0, timeout=90_000)
    seen(projector)
    projector.reload()
    expect(projector.locator(".projector .votes b")).to_have_text(["0", "1", "0"])
    expect(phone.locator(".votes b")).to_have_text(["0", "1", "0"])
    assert all(address.endswith("answer=on") for address in addresses)


def test_a_server_that_comes_back_upgraded_brings_its_edition(open_page, mortal, tmp_path):
    today, upgraded = built_in(NAMES[0], "en"), tmp_path / "upgraded"
    projector = open_page(base_url=mortal.url)
    projector.goto(f"/lecture?moment={today.moments[1].id}")
    phone = join(open_page, open_room(projector))
    projector.keyboard.press("Escape")

    shutil.copytree(
        ROOT, upgraded, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache", "node_modules")
    )
    moments, words = (
        upgraded / f"content/{folder}/{NAMES[0]}.toml" for folder in ("lectures", "en/lectures")
    )
    moments.write_text(f'[[moment]]\nid = "inserted"\n\n{moments.read_text("utf-8")}', "utf-8")
    words.write_text(f'{words.read_text("utf-8")}\n[inserted]\nquestion = "New?"\n', "utf-8")
    mortal.kill()
    mortal.start(folder=upgraded)
    count = len(today.moments)
    expect(projector.locator("footer .place")).to_have_text(f"3 / {count + 1}", timeout=90_000)
    expect(phone.locator("#place")).to_have_text(f"2 / {count}")
    button(projector, "Bring the class here").click()
    expect(phone.locator("#place")).to_have_text(f"3 / {count + 1}")


def test_the_player_gives_the_address_back_when_it_is_left(page):
    page.goto("/lecture?lang=vi")
    seen(page)
    page.keyboard.press("End")
    page.wait_for_url("**/lecture?moment=*&lang=vi")
    say = Words("vi", ("player",)).plain
    button(page, say("player.file")).click()
    button(page, say("player.leave")).click()
    page.wait_for_url("**/?lang=vi")
    page.go_back()
    count = len(built_in(NAMES[0], "vi").moments)
    expect(page.locator("footer .place")).to_have_text(f"{count} / {count}")


def test_a_room_that_goes_silent_is_noticed(page):
    presenter = presenter_of(own_lecture_at(page, "rate"))
    open_room(page)
    click_to(presenter, page, "vote")
    unanswered = []
    page.route("**/tally", lambda route: unanswered.append(route))
    expect(presenter.get_by_role("alert")).to_contain_text("The counts may be old")
    expect(page.locator(".corner")).not_to_contain_text("No connection")
    presenter.close()
    expect(page.locator(".corner")).to_contain_text("No connection")
    page.unroute("**/tally")
    expect(page.locator(".corner")).not_to_contain_text("No connection")


def test_a_missed_vote_is_said_to_be_closed_only_until_the_next_opens(open_page, server):
    lecturer = Lecturer(server)
    lecturer.open()
    lecturer.move(RATE, 1)
    phone, unanswered = join(open_page, f"/room/{lecturer.code}"), []
    receipt = phone.get_by_test_id("receipt")
    phone.route("**/answer", lambda route: unanswered.append(route), times=1)
    phone.get_by_test_id("choice").first.tap()
    lecturer.move(RATE, 2)
    expect(receipt).to_contain_text("The vote closed")
    lecturer.move(RATE, 3)
    expect(phone.locator("#instruction")).to_have_text("Vote again.")
    assert receipt.inner_text() == ""
    with phone.expect_response("**/answer") as refused:
        unanswered[0].continue_()
    assert refused.value.json()["refused"] == "vote_closed"
    phone.wait_for_timeout(200)
    assert receipt.inner_text() == ""
    choose(phone, 1)


def test_a_line_that_nobody_moved_is_not_scored(page):
    open_room(own_lecture_at(page, "line"))
    click_to(page, page, "vote")
    page.locator("[data-handle=from]").wait_for()
    click_to(page, page, "compare")
    stage, reading = page.get_by_test_id("stage"), page.get_by_test_id("reading")
    expect(reading).to_have_text("Nobody has drawn a line.")
    click_to(page, page, "reveal")
    expect(reading).to_contain_text(re.compile(r"^Gradient descent gets \d+ of 10 points right, and has"))
    expect(stage).not_to_contain_text("drawn by hand")

    for _ in range(2):
        page.keyboard.press("PageUp")
    page.locator("[data-handle=from]").press("Shift+ArrowUp")
    page.wait_for_url("**from_y=*")
    click_to(page, page, "compare")
    expect(reading).to_contain_text("This line gets")
    expect(stage).to_contain_text("drawn by hand")


# Headless Chromium has no screen to keep on.
LOCKS = """window.locks = [];
navigator.wakeLock.request = async (type) => {
  locks.push({ type, released: false, release() { this.released = true; } });
  return locks.at(-1);
}"""


def test_a_phone_stays_awake_while_its_room_is_open(open_page, server):
    lecturer, phone = Lecturer(server), open_page(**PHONE)
    lecturer.open()
    phone.add_init_script(LOCKS)
    phone.goto(f"/room/{lecturer.code}")
    phone.wait_for_function("locks[0]?.type === 'screen'")
    phone.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    lecturer.move(RATE, 1)
    choose(phone, 0)
    assert phone.evaluate("locks.map((lock) => lock.released)") == [True, False]
    lecturer("close")
    phone.wait_for_function("locks.every((lock) => lock.released)")
