"""Rooms, with a real projector, a presenter's window and phones."""

import csv
from contextlib import contextmanager

import pytest

from benchmarks.nginx import PROGRAM, nginx
from benchmarks.servers import STREAMLIT, free_port, serve
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.file import read_lecture
from tests.browser.drivers import gesture, until, webkit
from tests.browser.room import (
    PHONE,
    button,
    choose,
    chosen,
    click_to,
    counted,
    expect,
    join,
    mortal_in,
    open_room,
    own_lecture_at,
    presenter_of,
)
from tests.browser.stage import READY
from tests.rooms import LECTURE, Phone

IN_THE_PICTURE = "document.querySelector('.screen > div')?.shadowRoot"
RECEIPT = "document.querySelector('[data-testid=receipt]').textContent"


@pytest.fixture
def mortal(browser, tmp_path):
    with mortal_in(tmp_path) as server:
        yield server


def drag_line(phone, up):
    handle = phone.locator("[data-handle=from]")
    handle.hover()
    box = handle.bounding_box()
    phone.mouse.down()
    phone.mouse.move(box["x"], box["y"] - up, steps=3)
    phone.mouse.up()


def test_a_whole_lecture_through_a_killed_server_and_a_phone_gone_offline(open_page, mortal):
    projector = own_lecture_at(open_page(base_url=mortal.url), "line")
    presenter, link = presenter_of(projector), open_room(projector)
    answered = projector.get_by_test_id("answered")
    presenter.on("dialog", lambda dialog: dialog.accept())
    steady, wanderer = join(open_page, link), join(open_page, link, locale="zh-CN")
    sockets, received = [], []
    steady.on("websocket", sockets.append)
    steady.on("requestfinished", lambda request: received.append(request.response().text()))

    with contextmanager(webkit)() as safari:
        safari.set_window_size(500, 900)
        safari.get(link)
        expect(projector.get_by_test_id("joined")).to_have_text("Joined: 3")

        # Everyone's line.
        expect(steady.locator("#instruction")).to_have_text("You can draw in a moment.")
        click_to(presenter, projector, "vote")
        expect(projector.get_by_role("dialog")).to_have_count(0)
        expect(wanderer.locator("#instruction")).to_contain_text("直线")
        for phone, up in ((steady, 150), (wanderer, 60)):
            drag_line(phone, up)
            counted(phone)
        handle = (
            f"[...{IN_THE_PICTURE}?.querySelectorAll('[data-handle=to]') ?? []].find((h) => h.offsetWidth)"
        )
        gesture(safari, "mouse", handle, by=(-30, -90))
        until(safari, f"{RECEIPT}.includes('✓')")
        expect(answered).to_have_text("3")
        click_to(projector, projector, "compare")
        expect(projector.get_by_test_id("reading")).to_contain_text("3 lines")
        expect(steady.get_by_test_id("reading")).to_contain_text("points right, and has a loss")
        click_to(projector, projector, "reveal")
        expect(projector.get_by_test_id("reading")).to_contain_text("has passed all 3 lines")

        # A film that has played to its end still follows the lecturer's.
        for page in (projector, steady):
            expect(page.locator(".timeline")).to_contain_text("Step 1,000")
        projector.locator(".timeline .restart").click()
        expect(steady.locator(".timeline")).to_contain_text("Step 0")
        expect(button(steady, "Back to the lecturer's picture")).to_be_hidden()

        # The first vote, driven from the presenter's window.
        def choose_in_safari(choice):
            node = f"document.querySelectorAll('[data-testid=choice]:enabled')[{choice}]"
            gesture(safari, "mouse", node)
            until(safari, f"{node}.ariaPressed === 'true' && {RECEIPT}.includes('✓')")

        click_to(presenter, projector, "ask")
        click_to(presenter, projector, "vote")
        choose(steady, 2)
        choose(steady, 1)
        choose_in_safari(1)
        expect(answered).to_have_text("2")

        mortal.kill()
        wanderer.get_by_test_id("choice").first.tap()
        expect(steady.get_by_role("alert").first).to_contain_text("No connection")
        expect(wanderer.get_by_test_id("receipt")).to_have_text("正在发送…")
        mortal.start()
        counted(wanderer)
        expect(answered).to_have_text("3")
        expect(presenter.locator(".tally")).to_contain_text("2 of 3 are right. Let them discuss")
        expect(projector.locator(".projector .votes")).to_have_count(0)
        safari.refresh()
        until(safari, "document.querySelectorAll('[data-testid=choice]')[1]?.ariaPressed === 'true'")

        # The second vote, which one phone joins late.
        wanderer.context.set_offline(True)
        wanderer.get_by_test_id("choice").last.tap()
        click_to(presenter, projector, "discuss")
        expect(steady.get_by_test_id("choice").first).to_be_disabled()
        expect(chosen(steady)).to_have_text("B")
        click_to(presenter, projector, "revote")
        choose(steady, 1)
        choose_in_safari(0)
        wanderer.context.set_offline(False)
        expect(wanderer.locator("#instruction")).to_have_text("再投一次。")
        expect(wanderer.get_by_test_id("receipt")).to_be_empty()
        choose(wanderer, 1)
        expect(answered).to_have_text("3")
        assert any("Longer steps" in text for text in received)
        assert not any("SECRET" in text for text in received)

        click_to(presenter, projector, "reveal")
        for page in (projector.locator(".projector"), steady):
            expect(page.locator(".votes b")).to_have_text(["1", "1", "2", "2", "0", "0"])
            expect(page.get_by_test_id("takeaway")).to_have_text("SECRET takeaway")
        expect(steady.locator(".right .yours")).to_be_visible()
        until(safari, f"{IN_THE_PICTURE}?.querySelector('[data-testid=reading]').offsetWidth")

        for _ in range(3):
            click_to(projector, projector, "ask")
        expect(steady.get_by_role("link")).to_have_text(["What does a larger rate do?"])
        with projector.expect_download() as download:
            button(presenter, "Results (CSV)").click()
        button(presenter, "Close the room").click()
        until(safari, "document.querySelector('h1').textContent === 'The room has closed.'")

    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    votes = sorted((row["moment"], row["round"], row["choice"]) for row in rows)
    assert votes == [("line", "1", "")] * 3 + [("rate", n, choice) for n in "12" for choice in "ABB"]
    assert not sockets
    assert not any("SECRET note" in text for text in received)
    expect(button(projector, "Open a room")).to_be_attached()
    steady.get_by_role("link").click()
    steady.wait_for_url("**/binary?*l2=0.3*")


def test_the_lecturers_browser_opens_a_lost_room_again(open_page, mortal):
    projector = own_lecture_at(open_page(base_url=mortal.url), "rate")
    phone = join(open_page, open_room(projector))
    click_to(projector, projector, "vote")
    choose(phone, 1)
    mortal.kill()
    mortal.start(disk="second")
    expect(projector.locator(".corner")).to_contain_text("The room is open again")
    expect(projector.get_by_test_id("answered")).to_have_text("1")
    projector.keyboard.press("v")
    expect(phone.locator(".votes b")).to_have_text(["0", "1", "0"])


def test_a_student_types_the_code_and_votes_with_no_picture(open_page):
    lecture = built_in(NAMES[0], "vi")
    moment = next(moment for moment in lecture.moments if moment.choices and moment.view)
    projector, phone = open_page(), open_page(**PHONE, locale="vi")
    projector.goto(f"/lecture?moment={moment.id}")
    open_room(projector)
    phone.route("**/room/scripts*", lambda route: route.fulfill(body="syntax that this phone does not know"))
    phone.goto("/")
    phone.get_by_label("Type the room's code").last.fill("1234")
    button(phone, "Join").click()
    expect(phone.get_by_role("alert")).to_contain_text("Không có phòng nào")
    phone.locator("#code").fill(projector.get_by_test_id("join-link").inner_text())
    button(phone, "Tham gia").click()
    expect(phone.locator("#absent")).to_contain_text("quá cũ")
    assert phone.get_by_test_id("question").inner_html() == moment.question.html

    for step in moment.steps()[1:]:
        click_to(projector, projector, step.phase)
        if step.phase in ("vote", "revote"):
            choose(phone, moment.answer)
            expect(projector.get_by_test_id("answered")).to_have_text("1")
    expect(phone.locator(".right .votes b")).to_have_text(["1", "1"])


def test_a_student_touches_the_picture_and_returns_to_the_lecturers(open_page):
    projector = own_lecture_at(open_page(), "rate")
    phone = join(open_page, open_room(projector))
    projector.keyboard.press("Escape")
    ours, theirs = (page.get_by_role("slider", name="Learning rate") for page in (projector, phone))
    ours.press("Shift+ArrowRight")
    expect(theirs).to_have_attribute("aria-valuetext", "2")
    with phone.expect_response(lambda response: "lr%3D3" in response.url and response.ok):
        theirs.press("ArrowRight")
    expect(ours).to_have_attribute("aria-valuetext", "2")
    button(phone, "Back to the lecturer's picture").click()
    expect(theirs).to_have_attribute("aria-valuetext", "2")
    expect(button(phone, "Back to the lecturer's picture")).to_be_hidden()


def test_a_room_outlives_a_reload_and_a_closed_tab_and_a_vote_can_be_reset(open_page):
    projector = own_lecture_at(open_page(), "rate")
    phone = join(open_page, open_room(projector))
    click_to(projector, projector, "vote")
    choose(phone, 0)
    projector.wait_for_url("**at=1*")
    projector.reload()
    expect(projector.get_by_test_id("answered")).to_have_text("1")

    # Another tab looks ahead, and the class stays where it is, even when that tab takes over.
    other = projector.context.new_page()
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto("/lecture?lecture=own&moment=rate&answer=on")
    button(other, "Earlier rooms").click()
    choose(phone, 2)
    button(other, "Carry on").click()
    other.wait_for_url("**moment=rate&at=1")
    expect(other.get_by_test_id("answered")).to_have_text("1")
    choose(phone, 1)
    other.keyboard.press("v")
    expect(phone.locator(".votes b")).to_have_text(["0", "1", "0"])
    # The first tab has let go, so it cannot open the vote again.
    projector.reload()
    expect(button(projector, "Open a room")).to_be_visible()
    expect(phone.locator(".votes b")).to_have_text(["0", "1", "0"])
    button(other, "Room").click()
    button(other, "Reset this vote").click()
    expect(other.get_by_test_id("answered")).to_have_text("0")
    expect(phone.get_by_test_id("choice").first).to_be_enabled()
    expect(chosen(phone)).to_have_count(0)


def test_a_duplicated_tab_looks_ahead_without_the_class(open_page):
    projector = own_lecture_at(open_page(), "rate")
    phone = join(open_page, open_room(projector))
    click_to(projector, projector, "vote")
    # As with "Duplicate tab", a window opened by a script gets a copy of the tab's storage.
    with projector.expect_popup() as opened:
        projector.evaluate("open('/lecture?lecture=own&moment=rate&answer=on')")
    expect(opened.value.get_by_test_id("question")).to_be_visible()
    expect(button(opened.value, "Open a room")).to_be_visible()
    choose(phone, 0)
    expect(projector.get_by_test_id("answered")).to_have_text("1")
    projector.reload()
    expect(projector.get_by_test_id("answered")).to_have_text("1")


def test_the_class_is_brought_along_to_another_lecture(open_page):
    projector = own_lecture_at(open_page(), "rate")
    phone = join(open_page, open_room(projector))
    click_to(projector, projector, "vote")
    choose(phone, 0)
    other = built_in(NAMES[1], "en")
    button(projector, "File").click()
    button(projector, other.title).click()
    button(projector, "Bring the class here").click()
    expect(phone).to_have_title(other.title)
    expect(projector.get_by_test_id("joined")).to_have_text("Joined: 1")
    button(projector, "Earlier rooms").click()
    with projector.expect_download() as download:
        button(projector, "Results (CSV)").click()
    assert "Nothing" in download.value.path().read_text("utf-8")
    phone.go_back()
    button(phone, "Follow the class to its new room").click()
    expect(phone).to_have_title(other.title)


INK = "(c) => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"


def test_a_crowd_of_lines_is_painted_and_judged(open_page, server):
    projector = own_lecture_at(open_page(), "line")
    code = open_room(projector).rpartition("/")[2]
    click_to(projector, projector, "vote")
    lines, phones = [[3 + i / 4, 4, 6, 8] for i in range(12)], [Phone(server, code) for _ in range(12)]
    while not phones[0]()["ballot"]:
        projector.wait_for_timeout(200)
    for phone, line in zip(phones, lines, strict=True):
        assert phone.answer(line) == {"counted": True}
    click_to(projector, projector, "compare")

    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss

    table = read_lecture(LECTURE.encode()).moments[0].table.dataset

    def distances_from(x1, y1, x2, y2):
        return (table.X - [x1, y1]) @ [y2 - y1, x1 - x2]

    def loss(*line):
        distances = distances_from(*line)[:, None]
        fitted = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-10).fit(distances, table.y)
        return log_loss(table.y, fitted.predict_proba(distances))

    reading = projector.get_by_test_id("reading")
    right = [sum(side * (table.y - 0.5) * distances_from(*line) > 0) for line in lines for side in (1, -1)]
    expect(reading).to_contain_text(f"12 lines. Most points right: {max(right)} of 10.")
    expect(reading).to_contain_text(f"{min(loss(*line) for line in lines):.3f}")
    crowds = projector.locator(".still-lines:visible")
    expect(crowds).to_have_count(2)
    expect(projector.locator("[data-panel=plane] .mark-symbol path:visible")).to_have_count(len(table.y))
    assert all(crowd.evaluate(INK) for crowd in crowds.all())
    projector.keyboard.press("PageUp")
    expect(crowds).to_have_count(0)


def test_a_host_without_rooms_says_what_to_do(open_page):
    with serve((*STREAMLIT, "dashboard_only.py")) as alone:
        projector = own_lecture_at(open_page(base_url=alone.url), "rate")
        button(projector, "Open a room").click()
        button(projector, "Open the room").click()
        expect(projector.get_by_role("dialog")).to_contain_text("streamlit run app.py")
        expect(projector.get_by_test_id("join-link")).to_have_count(0)
        click_to(projector, projector, "vote")
        expect(projector.locator(".instruction")).to_contain_text("show of hands")


# As Community Cloud is reported to be, and worse: it also cuts any request that is held for a second.
CLOUD = """server {
    listen 127.0.0.1:PORT;
    absolute_redirect off;
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    proxy_set_header Host $http_host;
    proxy_set_header Authorization "";
    proxy_set_header Cookie "";
    location = / { default_type text/html; return 200 'PAGE'; }
    location / { return 303 /; }
    location /~/+/ { proxy_pass SERVER/; }
    location ~ ^/~/\\+(/room/\\d+/(state|tally))$ { proxy_pass SERVER$1; proxy_read_timeout 1s; }
}"""
FRAMED = '<body style="margin:0"><iframe src="/~/+/lecture?moment=MOMENT" width=1276 height=716></iframe>'


@pytest.mark.skipif(not PROGRAM, reason="needs nginx")
def test_behind_a_prefix_and_inside_an_iframe(open_page, server, tmp_path):
    moment = next(m for m in built_in(NAMES[0], "en").moments if m.choices and m.view and not m.lines)
    port, site = free_port(), CLOUD
    for mark, text in {"PORT": str(port), "PAGE": FRAMED, "MOMENT": moment.id, "SERVER": server}.items():
        site = site.replace(mark, text)
    with nginx(site, port, tmp_path) as url:
        page = open_page()
        page.goto(url)
        projector = page.frame_locator("iframe")
        page.evaluate(
            "addEventListener('message', ({ data }) => (window.query = data.queryParams ?? window.query))"
        )
        projector.get_by_test_id("question").wait_for()
        click_to(page, projector, "vote")
        page.wait_for_function("window.query?.includes('at=1')")
        page.keyboard.press("PageUp")

        link = open_room(projector)
        assert link.startswith(f"{url}/~/+/room/")
        phone = join(open_page, link)
        phone.wait_for_selector(READY)
        with phone.expect_response(lambda response: response.status == 504):
            pass
        expect(phone.locator("#trouble")).to_be_empty()
        click_to(page, projector, "vote")
        choose(phone, 0)
        expect(projector.get_by_test_id("answered")).to_have_text("1")
        corner = projector.locator(".corner").bounding_box()
        assert corner["x"] + corner["width"] < 1280 - 120

        # Only the plain address wakes an app that sleeps.
        page.on("dialog", lambda dialog: dialog.accept())
        button(projector, "Room").click()
        button(projector, "Close the room").click()
        expect(phone.get_by_role("link")).to_have_attribute(
            "href", f"{url}/lecture?moment={moment.id}&lang=en"
        )
