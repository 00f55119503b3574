"""The player, used as an impatient lecturer uses it."""

import pytest

from benchmarks.servers import free_port, serve
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.deck import deck
from logit_lab.lecture.document import write
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.portable import as_slides
from tests.browser.lecture import OWN, load, open_own, press, seen
from tests.browser.stage import open_stage, query, wait_for_query

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

NOTE = "Only for the lecturer."


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def in_file(page, tmp_path, source, **options):
    (path := tmp_path / "lecture.html").write_text(
        as_slides(read_lecture(source), "en", **options).html, "utf-8"
    )
    page.goto(path.as_uri())
    return seen(page)


def test_thirty_quick_clicks_go_thirty_steps(page):
    moments = deck(built_in(NAMES[0], "en"), "en")["moments"]
    number, step = [(i, step) for i, moment in enumerate(moments, 1) for step in moment["steps"]][30]
    open_stage(page, "/lecture")
    press(page, "PageDown", 30)
    screen = seen(page)
    assert (screen["place"], screen["phase"]) == (f"{number} / {len(moments)}", step["phase"])
    page.wait_for_url(f"**moment={moments[number - 1]['id']}*")


def test_the_keys_drive_the_lecture_wherever_the_focus_is(page):
    open_own(page)
    page.get_by_role("slider", name="Bias b").press("Shift+ArrowRight")
    page.wait_for_url("**b=0.55*")
    for key, phase in (
        ("ArrowRight", "vote"),
        ("ArrowDown", "discuss"),
        ("Shift+Space", "vote"),
        ("ArrowUp", "ask"),
    ):
        press(page, key)
        assert seen(page)["phase"] == phase
    button(page, "Reset").press("Space")
    assert seen(page)["phase"] == "vote"
    expect(page.get_by_role("slider", name="Bias b")).to_have_attribute("aria-valuetext", "0.55")
    for key in ("b", "."):
        press(page, key)
        assert len(set(page.screenshot(type="jpeg")[-2000:-2])) < 10, "the screen is not blank"
        press(page, "PageDown")
        assert seen(page)["phase"] == "vote"


def test_a_position_looks_the_same_however_it_is_reached(page):
    open_own(page)
    press(page, "End")
    press(page, "PageUp", 2)
    asked = seen(page)
    press(page, "PageDown")
    expect(button(page, "Pause")).to_be_visible()
    expect(button(page, "Play")).to_be_visible()
    revealed = seen(page)
    assert (asked["frame"], revealed["frame"]) == ("0", "20")
    button(page, "Reset").click()
    assert seen(page) == revealed
    press(page, "PageUp")
    assert seen(page) == asked
    page.goto("/lecture?lecture=own&moment=trained&answer=on")
    assert seen(page) == revealed
    press(page, "PageDown")
    page.wait_for_url("**moment=drawn")
    page.go_back()
    expect(page.get_by_test_id("takeaway")).to_have_text("Downhill.")
    assert seen(page) == revealed


def test_the_code_holds_a_dragged_value_and_the_paused_step(page, open_page):
    open_stage(page, "/lecture?moment=line")
    press(page, "PageDown")
    seen(page)
    page.locator("[data-handle=from]").hover()
    page.mouse.down()
    page.mouse.move(300, 200, steps=4)
    page.mouse.up()
    page.wait_for_url("**from_y=*")
    press(page, "v")
    seen(page)
    page.get_by_role("slider", name="Step").fill("7")
    page.wait_for_url("**step=*")
    button(page, "QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.get_by_text("only on this computer")).to_be_visible()
    open_stage(student := open_page(), page.locator("dialog a").get_attribute("href"))
    assert seen(student) == seen(page) and seen(page)["frame"] == "7"


def test_notes_reach_only_the_presenters_window(page):
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    open_stage(page, "/lecture")
    note = max(built_in(NAMES[0], "en").moments[0].notes.typed.split("$"), key=len)[:25]
    assert received and not any(note.encode() in frame for frame in received)
    open_own(page)
    with page.expect_popup() as opened:
        press(page, "s")
    presenter = opened.value
    expect(presenter.get_by_text(NOTE)).to_be_visible()
    expect(presenter.get_by_text("Planned for minutes 0 to 2.5 of 3.5")).to_be_visible()
    expect(presenter.get_by_text("The next click: Vote")).to_be_visible()
    assert NOTE not in page.content()
    presenter.get_by_role("slider", name="Bias b").press("Shift+ArrowLeft")
    page.wait_for_url("**b=0.45*")
    presenter.reload()
    expect(presenter.get_by_text(NOTE)).to_be_visible()
    press(presenter, "PageDown")
    assert seen(page)["phase"] == "vote"
    button(presenter, "Next").click()
    assert seen(page)["phase"] == "discuss"
    started = presenter.evaluate("started")
    page.reload()
    expect(presenter.get_by_text("Press S there")).to_be_visible()
    seen(page)
    press(page, "s")
    expect(presenter.get_by_text(NOTE)).to_be_visible()
    assert presenter.evaluate("started") == started


def test_in_a_file_the_controls_and_the_presenters_window_work(open_page, tmp_path):
    page = open_page(offline=True, reduced_motion="reduce")
    in_file(page, tmp_path, OWN.read_bytes(), with_notes=True)
    with page.expect_popup() as opened:
        button(page, "Presenter").click()
    expect(opened.value.get_by_text(NOTE)).to_be_visible()
    press(page, "End")
    press(page, "PageUp")
    before = seen(page)["caption"]
    opened.value.get_by_role("slider", name="Learning rate").fill("0")
    expect(page.get_by_role("slider", name="Learning rate")).to_have_value("0")
    expect(page.locator(".formula")).not_to_have_text(before.split(" | ")[0])
    after = seen(page)
    page.wait_for_url("**lr=*")
    page.reload()
    assert seen(page) == after


def test_a_lecturers_text_stays_text_and_a_bad_file_changes_nothing(page):
    text = "![a](http://img.invalid/a.png) <img src=//img.invalid/b> [c](javascript:alert(1))"
    source = f"format = 2\n[[moment]]\nquestion = '{text}'\ntakeaway = '{text}'\n"
    open_own(page, source)
    press(page, "PageDown")
    for name in ("question", "takeaway"):
        expect(page.get_by_test_id(name)).to_have_text(text)
    load(page, source + "view = 'binary/train'\nsettings = { lr = '<b>' }")
    expect(page.get_by_role("dialog")).to_contain_text("Moment 1: settings.lr cannot be “<b>”")
    load(page, source + "#" * 3_000_000)
    expect(page.get_by_role("dialog")).to_contain_text("larger than 1000 kB")
    page.reload()
    expect(page.get_by_test_id("takeaway")).to_have_text(text)


@pytest.mark.parametrize("filler", ["WMWMWMW ", "鑫"])
def test_text_at_its_limits_fits(page, tmp_path, filler):
    def text(length):
        return (filler * length)[:length]

    most = {"question": text(90), "takeaway": text(240)}
    picture = {"view": "binary/function", "controls": ["w1", "w2", "b"]}
    bodies = [
        {"text": "\n\n".join([text(71)] * 14)},
        {"lines": [text(125)] * 8},
        {"choices": [{"text": text(90), "reason": text(110)}] * 5, "answer": "A"},
        {"derivation": "gaussians", "text": text(300)},
    ]
    moments = [most | body | beside for body in bodies for beside in ({}, picture)]
    in_file(page, tmp_path, write({"format": 2, "moment": moments}))
    for number in range(1, len(moments) + 1):
        page.evaluate(f"location.hash = 'moment={number}&answer=on'")
        expect(page.get_by_text(f"{number} / 8")).to_be_visible()
        assert not seen(page)["spills"], number


def test_a_subscript_does_not_shrink_a_heading(page, tmp_path):
    in_file(page, tmp_path, write({"format": 2, "moment": [{"question": "What is $x_1$, or 权重?"}]}))
    expect(page.locator(".slide > header")).to_have_attribute("style", "--fit: 1;")


def test_a_lecture_is_made_without_toml_and_outlives_a_restart(open_page):
    port = free_port()
    with serve(port=port) as server:
        page = open_page(base_url=server.url)
        open_stage(page, "/binary?data=moons&degree=3")
        button(page, "Add to my lecture").click()
        expect(page.get_by_text("Added to “My lecture” as moment 1.")).to_be_visible()
        open_stage(page, "/lecture")
        button(page, "File").click()
        button(page, "Edit").click()
        page.get_by_role("textbox", name="Question").fill("Is a cubic enough?")
        button(page, "Built-in moment").click()
        page.locator("dialog .outline button").first.click()
        first = built_in(NAMES[0], "en").moments[0]
        expect(page.get_by_text(f"Moments: 2 · {2 + first.minutes:g} min")).to_be_visible()
        page.get_by_role("listbox").press("Alt+ArrowUp")
        press(page, "End")
        button(page, "Done").click()
        expect(page.get_by_text("2 / 2")).to_be_visible()
        caption = (press(page, "PageDown"), seen(page)["caption"])[1]
    expect(page.get_by_text("No connection to the server")).to_be_visible()
    page.get_by_role("slider", name="Learning rate").fill("0")
    with serve(port=port):
        expect(page.locator(".formula")).not_to_have_text(caption.split(" | ")[0], timeout=90_000)
        page.wait_for_url("**lr=*")
        page.reload()
        expect(page.get_by_test_id("question")).to_have_text("Is a cubic enough?")
        button(page, "File").click()
        with page.expect_download() as downloaded:
            button(page, "Download").click()
    moments = read_lecture(downloaded.value.path().read_bytes()).moments
    assert (moments[0].id, moments[1].revealed) == (first.id, {"data": "moons", "degree": "3"})


def test_a_link_to_no_moment_says_so_and_the_buttons_fade_after_a_panel(page):
    open_stage(page, "/lecture?moment=99")
    expect(page.get_by_role("dialog")).to_contain_text("does not have")
    press(page, "Escape")
    button(page, "Keys").click()
    page.mouse.move(600, 20)
    press(page, "Escape")
    press(page, "PageDown")
    expect(page.locator(".projector nav")).to_have_css("opacity", "0")


def test_the_language_changes_in_place_and_the_lecture_can_be_left(page):
    second = built_in(NAMES[0], "vi").moments[1]
    page.goto(f"/lecture?moment={second.id}")
    button(page, "File").click()
    button(page, "Tiếng Việt").click()
    page.wait_for_url("**lang=vi*")
    assert query(page)["moment"] == second.id
    button(page, "Tệp").click()
    button(page, "Thoát bài giảng").click()
    expect(page.locator(".player")).to_have_count(0)
    expect(page.locator("[inert]#root")).to_have_count(0)
    wait_for_query(page, {"lang": "vi"})


def test_on_a_phone_the_takeaway_comes_into_sight(open_page):
    page = open_page(390, 600, has_touch=True, is_mobile=True)
    open_own(page)
    for _ in range(4):
        button(page, "Next").tap()
    seen(page)
    expect(page.get_by_test_id("takeaway")).to_be_in_viewport(ratio=1)
    assert page.locator(".player").evaluate("(node) => node.scrollWidth - node.clientWidth") == 0


def test_a_moments_edits_return_with_their_class_mix(page):
    moment = {"question": "Mix?", "view": "binary/train", "controls": ["prior"]}
    open_own(page, write({"format": 2, "moment": [moment]}).decode())
    surface, prior = page.locator(".projector .surface").first, page.get_by_role("slider", name="Class prior")

    def add(across, edits):
        seen(page)
        surface.click(position={"x": across, "y": 4})
        page.wait_for_url(lambda _: query(page).get("edits", "").count("~") == edits, wait_until="commit")

    add(10, 1)
    add(40, 2)
    for key, mix, edits in (("Shift+ArrowRight", "0.51", 1), ("Shift+ArrowLeft", "0.5", 3)):
        prior.press(key)
        page.wait_for_url(lambda _, mix=mix: query(page).get("prior") == mix, wait_until="commit")
        page.wait_for_timeout(1500)
        add(70, edits)


def test_a_number_in_a_files_address_is_the_number_on_the_slide(page, tmp_path):
    moments = "".join(f"[[moment]]\nid = '{name}'\nquestion = '{name}?'\n" for name in "abc")
    (path := tmp_path / "three.html").write_text(
        as_slides(read_lecture(f"format = 2\n{moments}".encode()), "en").html, "utf-8"
    )
    page.goto(f"{path.as_uri()}#moment=2")
    expect(page.get_by_text("2 / 3")).to_be_visible()
