"""A student's way through /practice."""

import json

import pytest

from logit_lab.engine.exercise import Amount, MultipleChoice
from logit_lab.engine.words import Words
from logit_lab.practice.calculations import KINDS, calculation
from logit_lab.practice.coding_notebook import solutions
from logit_lab.practice.coding_notebook.notebook import notebook
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS
from tests.browser.stage import READY, overflow, query

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

KEY = "logit-lab:practice"
# For each goal on the path: the sliders to move, and the notch for each.
GOALS = {
    "path/by_hand": {"Weight w₁": 300, "Weight w₂": 300, "Bias b": 240},
    "path/oscillate": {"Learning rate": 35},
    "binary/optimisers/2": {"Scale of": 0},
    "binary/evaluate/1": {"Threshold": 9},
    "beyond/overfitting/1": {"λ": 8},
    "beyond/network/1": {"Hidden units": 3},
}
# A file as the first release of this format wrote it.
VERSION_1 = {
    "kind": "logit-lab progress",
    "version": 1,
    "units": {"score": {"guess": 1, "step": 2}},
    "checks": {"sigmoid": {"solved": True, "passed": True, "misses": 1, "help": 0, "seed": 7, "changes": {}}},
}


def kept(page):
    return json.loads(page.evaluate("(key) => localStorage.getItem(key)", KEY))


def press(page, name):
    practice = page.get_by_test_id("practice")
    practice.get_by_role("button", name=name, exact=True).or_(
        practice.get_by_role("link", name=name, exact=True)
    ).click()


def choose(page, place):
    page.locator(f".work:not([inert]) [data-place='{place}']").click()


def answer(page, text):
    page.get_by_label("Your answer").fill(str(text))
    press(page, "Check")


def told(page, text):
    expect(page.get_by_test_id("feedback")).to_contain_text(text)


def picture_leads(page):
    page.wait_for_selector(f".work:not([inert]) .viewer:not([data-waiting]) {READY}")
    expect(page.locator(".panel").first).to_be_in_viewport(ratio=1)
    for control in (
        page.get_by_test_id("practice").locator("input[type=range], select").filter(visible=True).all()
    ):
        expect(control).to_be_in_viewport(ratio=0.9)
    assert overflow(page)[0] == 0


def asked_now(page, name):
    expect(page.get_by_label("Your answer")).to_be_visible()
    return calculation(name, kept(page)["checks"][name]["seed"])


def miss_and_then_pass(page, check_id):
    if check_id in KINDS:
        asked = asked_now(page, check_id)
        slip, value = next(iter(asked.slips.items()))
        answer(page, f"{value:.3f}")
        told(page, asked.say("en", f"slip.{slip}")[:12])
        answer(page, f"{asked.answer:.2f}".replace(".", ","))
        return
    exercise = exercises()[check_id]
    picture_leads(page)
    if isinstance(exercise.check, MultipleChoice):
        choose(page, 1)
        told(page, "Not yet")
        choose(page, 0)
    elif isinstance(exercise.check, Amount):
        answer(page, 7)
        told(page, "Not yet")
        answer(page, exercise.check.answer_for(exercise.picture.request({})))
    else:
        press(page, "Check")
        told(page, "Not yet")
        for name, notch in GOALS[check_id].items():
            page.get_by_role("slider", name=name).fill(str(notch))
        expect(page.get_by_test_id("feedback")).to_be_empty()
        press(page, "Check")


def test_the_whole_path_on_a_phone_with_wrong_answers_and_a_reload(open_page):
    page = open_page(390, 844, has_touch=True, is_mobile=True, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Start here").tap()
    press(page, "Start")
    for number, unit in enumerate(UNITS.values(), 1):
        expect(page.get_by_test_id("question")).to_contain_text(f"{number}. ")
        picture_leads(page)
        expect(page.get_by_test_id("reading")).to_be_hidden()
        choose(page, number % 3)
        expect(page.locator(".prompt")).to_contain_text("In fact" if number % 3 else "As you predicted")
        picture_leads(page)
        press(page, "Continue")
        if unit.check == "softmax":
            expect(page.get_by_label("Your answer")).to_be_visible()
            task = page.locator(".prompt").text_content()
            page.reload()
            expect(page.locator(".prompt")).to_have_text(task)
        miss_and_then_pass(page, unit.check)
        told(page, "Right.")
        assert overflow(page)[0] == 0
        # Any sooner, and this would be the second half of a double tap on Check.
        page.wait_for_timeout(550)
        page.locator(".response .primary").tap()
    expect(page.get_by_text("20 of 20 done")).to_be_visible()
    assert {check["misses"] for check in kept(page)["checks"].values()} == {1}


def test_a_slip_then_the_hint_then_the_working_and_then_new_numbers(page):
    page.goto("/practice?calculation=cross_entropy")
    asked = asked_now(page, "cross_entropy")
    answer(page, "<b>one")
    told(page, "not a number")
    for _ in range(2):
        answer(page, asked.slips["base_10"])
        told(page, "base 10")
    answer(page, 50)
    told(page, "Hint:")
    expect(page.get_by_label("Your answer")).to_be_visible()
    answer(page, 60)
    told(page, asked.working[-1].split()[-1])
    expect(page.get_by_label("Your answer")).to_be_hidden()
    press(page, "New numbers")
    fresh = asked_now(page, "cross_entropy")
    assert not kept(page)["checks"]["cross_entropy"]["solved"]
    page.get_by_label("Your answer").press_sequentially(f"{100 * fresh.answer:.1f}%\n")
    told(page, "Right.")


def test_a_dragged_goal_outlives_a_reload_and_can_be_shown(page):
    page.goto("/practice?exercise=path/by_hand")
    reading = page.get_by_test_id("reading")
    expect(reading).to_contain_text("0.589")
    page.locator("[data-handle=turn]").drag_to(page.locator("[data-handle=probe]"))
    expect(reading).not_to_contain_text("0.589")
    loss = reading.locator("b").first.inner_text()
    page.wait_for_function("(key) => localStorage.getItem(key).includes('w2')", arg=KEY)
    page.reload()
    expect(reading).to_contain_text(loss)
    press(page, "Check")
    told(page, f"The loss is {loss}")
    press(page, "Hint")
    press(page, "Show me")
    expect(reading).to_contain_text("0.173")
    press(page, "Check")
    told(page, "Right.")


def test_a_lesson_leads_to_its_check_and_back_and_the_language_follows(page):
    page.goto("/binary")
    page.get_by_text("Why it works, the code").click()
    page.get_by_role("link", name="Check my answer").nth(1).click()
    expect(page.locator(".prompt")).to_contain_text("These marks are not standardised")
    press(page, "Skip")
    expect(page.locator(".prompt")).to_contain_text("Degree 8")
    page.wait_for_function("location.search.endsWith('3')")
    page.go_back()
    expect(page.locator(".prompt")).to_contain_text("These marks are not standardised")
    page.locator(".st-key-language_menu button").click()
    page.get_by_text("简体中文").click()
    words = Words("zh", ("binary/train", "practice/page"))
    expect(page.locator(".prompt")).to_contain_text(words.plain("exercise.1.task"))
    press(page, words.plain("practice.whole_view"))
    page.wait_for_selector(".st-key-notice")
    assert query(page).items() >= {"exercise": "2", "scaling": "off", "lang": "zh"}.items()


def test_a_double_tap_or_a_held_key_does_not_press_what_comes_next(open_page):
    page = open_page(390, 844, has_touch=True, is_mobile=True)
    page.goto("/practice?exercise=binary/function/2")
    page.locator("[data-place='1']").focus()
    page.keyboard.down("Enter")
    told(page, "Not yet")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    press(page, "All units")
    clear = page.get_by_role("button", name="Clear", exact=True)
    clear.scroll_into_view_if_needed()
    box = clear.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 10, box["y"] + 20)
    press(page, "Keep it")
    [record] = kept(page)["checks"].values()
    assert (record["misses"], record["solved"]) == (1, False)


def load(page, text):
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": text.encode()}
    page.get_by_test_id("practice").locator("[type=file]").set_input_files(file)


def test_progress_is_loaded_saved_and_cleared(page):
    page.goto("/practice?unit=nonsense")
    notice = page.get_by_test_id("practice").get_by_role("alert").first
    expect(notice).to_contain_text("not here")
    load(page, json.dumps(VERSION_1))
    expect(page.get_by_text("1 of 20 done")).to_be_visible()
    broken = VERSION_1 | {"checks": {"sigmoid": None}}
    for text in ("{", json.dumps(broken), "null", " " * 300_000):
        load(page, json.dumps(VERSION_1 | {"version": 2}))
        expect(notice).to_contain_text("newer Logit Lab")
        load(page, text)
        expect(notice).to_contain_text("damaged")
    load(page, json.dumps(VERSION_1 | {"units": {}, "checks": {}}))
    expect(notice).to_contain_text("added")
    unfiled = page.get_by_text("in no file yet")
    expect(unfiled).to_have_count(0)
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(VERSION_1)])
    page.reload()
    expect(unfiled).to_be_visible()
    with page.expect_download() as saved:
        press(page, "Save to a file")
    expect(unfiled).to_have_count(0)
    assert json.loads(saved.value.path().read_text()) == VERSION_1
    press(page, "Clear")
    press(page, "Keep it")
    assert kept(page).items() > VERSION_1.items()
    press(page, "Clear")
    press(page, "Yes, clear it")
    expect(page.get_by_text("0 of 20 done")).to_be_visible()
    assert page.evaluate("(key) => localStorage.getItem(key)", KEY) is None


def test_the_browser_is_asked_not_to_erase_progress(page):
    page.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    page.goto("/practice?unit=score")
    choose(page, 0)
    page.wait_for_function("window.wasAsked")


@pytest.mark.parametrize(
    ("stored", "message"), [("{", "is damaged"), (json.dumps(VERSION_1 | {"version": 2}), "newer Logit Lab")]
)
def test_stored_progress_that_cannot_be_read_is_left_alone(page, stored, message):
    page.add_init_script(f"localStorage.setItem({KEY!r}, {stored!r})")
    page.goto("/practice?unit=score")
    choose(page, 0)
    expect(page.locator(".prompt")).to_contain_text("As you predicted")
    expect(page.locator(".notice")).to_contain_text(message)
    assert page.evaluate("(key) => localStorage.getItem(key)", KEY) == stored


def test_the_downloaded_notebook_plays_the_students_own_run(page):
    page.goto("/practice")
    with page.expect_download() as saved:
        press(page, "Download the notebook")
    text, names = saved.value.path().read_text("utf-8"), {}
    assert saved.value.suggested_filename == "from-scratch.ipynb"
    assert text == notebook("en", False)
    exec(json.loads(text)["cells"][1]["source"], names)
    X, y = names["load"]("exams")
    path = solutions.descend(solutions.gradient, X, y, -X[0], 0.5, 0.07, 9)
    page.goto("about:blank")
    page.set_content(names["play"]("exams", path, solutions.loss)._repr_html_())
    assert "not trusted" in page.locator("iframe").text_content()
    reading = page.frame_locator("iframe").get_by_test_id("reading")
    expect(reading).to_contain_text(f"At step 9 it is {solutions.loss(X, y, *path[-1]):.3f}")
