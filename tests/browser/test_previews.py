"""The picture follows a held slider, in every host, and the release alone changes anything."""

from pathlib import Path

import pytest

from benchmarks.servers import STREAMLIT, serve
from logit_lab.lecture.document import write
from tests.browser.lecture import open_own
from tests.browser.room import join, open_room
from tests.browser.stage import on_screen, open_stage, query, saved, value
from tests.films import values_at

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

TICKS = "[data-panel] .role-axis-label text"
LECTURE = write(
    {"format": 2, "moment": [{"question": "Rate?", "view": "binary/train", "controls": ["lr"]}]}
).decode()


def hold(page, name, share):
    """Takes a slider to this share of its length, and gives the value there."""
    slider = page.get_by_role("slider", name=name).first
    slider.wait_for(state="attached")
    native = slider.locator("xpath=ancestor::*[@data-testid='stSlider']")
    track = slider.locator("../../..") if native.count() else slider
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=5)
    return slider.get_attribute("aria-valuetext")


def previewed(page, name, text):
    expect(page.get_by_test_id("previewed")).to_have_text(f"{name} = {text}")


def settled(page):
    expect(page.get_by_test_id("previewed")).to_be_hidden()


def test_a_held_slider_shows_its_own_film_on_still_axes_and_its_release_counts_once(page):
    # A seed of its own, or another test may have left the whole film in the server's cache.
    stage = open_stage(page, "/binary?seed=31")
    ticks, entries = stage.locator(TICKS).all_text_contents(), page.evaluate("history.length")
    rate = hold(page, "Learning rate", 0.9)
    previewed(page, "Learning rate", rate)
    truth = values_at("binary/train", f"seed=31&lr={rate}")
    expect(stage.locator(".formula")).to_contain_text(f"{truth['train_loss']:.3f}")
    assert (query(page), stage.locator(TICKS).all_text_contents()) == ({"seed": "31"}, ticks)
    assert stage.locator(".mark-line path[stroke-opacity='0.3']").count() == 4
    assert value(page, "advised") is None

    page.mouse.up()
    settled(page)
    assert (saved(page, "lr"), value(page, "advised")) == (rate, truth["advised"])
    assert page.evaluate("history.length") == entries + 1
    expect(stage.locator(".mark-line path[stroke-opacity='0.3']")).to_have_count(0)
    assert stage.locator(TICKS).all_text_contents() != ticks


def test_a_loss_that_blows_up_under_a_held_slider_stays_in_sight(page):
    stage = open_stage(page, "/binary")
    ticks = stage.locator(TICKS).all_text_contents()
    previewed(page, "Learning rate", hold(page, "Learning rate", 1))
    held = stage.locator(TICKS).all_text_contents()
    page.mouse.up()
    settled(page)
    assert ticks != held == stage.locator(TICKS).all_text_contents()


def test_one_of_several_priors_is_named_as_a_share_of_their_sum(page):
    open_stage(page, "/multiclass")
    hold(page, "Class prior: A", 1)
    expect(page.get_by_test_id("previewed")).to_contain_text("A = 1 / 1.75")


def test_a_held_key_moves_the_picture_and_reports_when_it_is_let_go(page):
    open_stage(page, "/binary")
    page.get_by_role("slider", name="Learning rate").focus()
    for _ in range(4):
        page.keyboard.down("ArrowLeft")
    previewed(page, "Learning rate", "0.1")
    assert query(page) == {}
    page.keyboard.up("ArrowLeft")
    settled(page)
    assert saved(page, "lr") == "0.1"


def test_a_fetched_notch_and_a_slider_that_needs_no_training_ask_the_server_nothing(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    open_stage(page, "/binary?view=function")
    page.get_by_role("slider", name="Bias b").wait_for()
    page.wait_for_timeout(1000)
    before, bias = len(sent), hold(page, "Bias b", 0.7)
    previewed(page, "Bias b", bias)
    assert (value(page, "b"), len(sent)) == (float(bias), before)
    page.mouse.up()

    open_stage(page, "/binary?seed=77")
    page.get_by_role("slider", name="Learning rate").focus()
    page.wait_for_timeout(3000)
    # Further neighbours are then asked for, but no answer can come.
    page.evaluate("WebSocket.prototype.send = () => {}")
    page.keyboard.down("ArrowRight")
    previewed(page, "Learning rate", "2")


@pytest.mark.parametrize(
    ("path", "first", "second", "key"),
    [("/binary", "Learning rate", "Iterations", "steps"), ("/multiclass", "prior: A", "prior: B", "prior")],
)
def test_a_preview_counts_an_earlier_release_that_has_had_no_answer(page, path, first, second, key):
    open_stage(page, path)
    # The bridge still works, but nothing that Streamlit settles reaches the stage.
    page.evaluate("""() => {
      const { prototype } = logitLab.load("dashboard/web/previews.js").Previews, { show } = prototype;
      prototype.show = function (message) {
        window.catchUp = () => Object.assign(prototype, { show }) && this.show(message);
      };
    }""")
    hold(page, first, 0.2)
    page.mouse.up()
    text = hold(page, second, 0.4)
    expect(page.get_by_test_id("previewed")).to_contain_text(f"{second} = {float(text.replace(',', '')):,g}")
    seen = value(page, "train_loss")
    page.mouse.up()
    saved(page, key)
    page.evaluate("catchUp()")
    settled(page)
    assert value(page, "train_loss") == seen


def test_previews_go_on_when_a_note_comes_beside_them(page):
    open_stage(page, "/binary")
    page.mouse.click(*on_screen(page, 90, 35))
    saved(page, "edits")
    hold(page, "Class prior", 0.8)
    page.mouse.up()
    page.get_by_text("Go back to them").wait_for()
    settled(page)
    previewed(page, "Polynomial degree", hold(page, "Polynomial degree", 0.3))


def test_on_a_phone_the_name_is_in_sight_and_covers_none_of_the_picture(open_page):
    page = open_page(390, 844)
    stage = open_stage(page, "/binary")
    previewed(page, "Learning rate", hold(page, "Learning rate", 0.2))
    name = page.get_by_test_id("previewed")
    box = name.bounding_box()
    assert 0 < box["y"] < stage.bounding_box()["y"] - box["height"] + 1
    name.evaluate("(node) => (node.style.pointerEvents = 'auto')")
    name.click(trial=True)


def test_escape_takes_a_menus_slider_and_its_preview_away(page):
    open_stage(page, "/binary")
    page.get_by_role("button", name="Data:").click()
    page.get_by_role("slider", name="Number of examples").wait_for()
    page.wait_for_timeout(500)
    rows = hold(page, "Number of examples", 0.2)
    previewed(page, "Number of examples", rows)
    assert value(page, "crowd") == int(rows)
    page.keyboard.press("Escape")
    settled(page)
    page.mouse.up()
    page.wait_for_timeout(1500)
    assert value(page, "crowd") == int(query(page).get("rows", 200))


def test_a_slow_experiment_says_that_it_waits_for_the_release(page):
    open_stage(page, "/generative?view=sample_size&seed=4321")
    size = hold(page, "Features to generate", 0.2)
    expect(page.get_by_test_id("previewed")).to_contain_text(f"let go to see {size}")
    page.mouse.up()
    settled(page)


def test_an_upload_is_previewed_with_no_route(open_page):
    with serve((*STREAMLIT, "dashboard_only.py")) as server:
        page = open_page(base_url=server.url)
        open_stage(page, "/your_data")
        page.set_input_files("input[type=file]", Path(__file__).parents[1] / "inputs" / "base.csv")
        expect(page.get_by_test_id("summary")).to_contain_text("base.csv")
        page.get_by_role("link", name="Binary").first.click()
        assert saved(page, "data") == "upload"
        rate = hold(page, "Learning rate", 0.2)
        previewed(page, "Learning rate", rate)
        seen = value(page, "train_loss")
        page.mouse.up()
        settled(page)
        assert value(page, "train_loss") == seen != values_at("binary/train", f"lr={rate}")["train_loss"]


def follows(page, name="Learning rate"):
    panel = page.locator("[data-panel] .picture").first
    page.get_by_role("slider", name=name).first.wait_for()
    before, text = panel.get_attribute("aria-label"), hold(page, name, 0.15)
    previewed(page, name, text)
    expect(panel).not_to_have_attribute("aria-label", before)
    page.mouse.up()
    settled(page)


def test_the_lecture_and_a_phone_follow_too(open_page):
    projector = open_page()
    open_own(projector, LECTURE)
    phone = join(open_page, open_room(projector))
    follows(phone)
    projector.keyboard.press("Escape")
    follows(projector)


def test_so_does_practice(page):
    page.goto("/practice?exercise=binary/train/2")
    follows(page, "Iterations")


def test_the_note_on_resampling_is_never_shown_beside_other_rows(page):
    open_stage(page, "/binary?data=penguins&prior=0.8")
    note = page.locator(".st-key-notes p").first
    expect(note).to_be_visible()
    hold(page, "Class prior", 0.25)
    expect(note).to_be_hidden()
    page.mouse.up()
    expect(note).to_be_visible()


def test_a_change_that_leaves_together_with_a_call_for_previews_is_drawn(page):
    open_stage(page, "/binary?seed=32")
    page.get_by_role("slider", name="Iterations").evaluate(
        """async (input) => {
          input.focus();
          for (let i = 0; i < 9; i++) await null;
          input.dispatchEvent(new KeyboardEvent("keydown", { key: "Home", bubbles: true }));
        }"""
    )
    page.wait_for_function("logitLab.stage.values.step === 1")


def test_the_penalty_of_your_data_is_followed_too(page):
    stage = open_stage(page, "/your_data")
    before = stage.locator(".formula").text_content()
    previewed(page, "Regularisation λ", hold(page, "Regularisation", 0.9))
    expect(stage.locator(".formula")).not_to_have_text(before)
    seen = stage.locator(".formula").text_content()
    report = [page.locator(f".st-key-{part}").first for part in ("meaning li", "report table")]
    for of_the_old_penalty in report:
        expect(of_the_old_penalty).to_be_hidden()
    page.mouse.up()
    settled(page)
    expect(stage.locator(".formula")).to_have_text(seen)
    for part in report:
        expect(part).to_be_visible()
