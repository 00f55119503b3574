"""A student's way through /practice."""

import json
import re

import pytest

from logit_lab.engine.exercise import Amount, MultipleChoice
from logit_lab.engine.words import Words
from logit_lab.practice.calculations import KINDS, calculation
from logit_lab.practice.coding_notebook import solutions
from logit_lab.practice.coding_notebook.notebook import notebook
from logit_lab.practice.exercises import exercises
from logit_lab.practice.path import UNITS
from logit_lab.site.course import VARIANTS
from tests.browser.stage import READY, overflow, query, settle

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

KEY = "logit-lab:practice"
PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}
DRAWN = f".viewer:not([data-waiting]) {READY}"
CHECKS_PICTURE = "[data-key=check] + figure"
# For each goal on the path: the sliders to move, and the notch for each.
GOALS = {
    "path/by_hand": {"Weight w₁": 300, "Weight w₂": 300, "Bias b": 240},
    "path/oscillate": {"Learning rate": 28},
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


def choose(page, place, among="response"):
    page.locator(f"[data-key={among}] [data-place='{place}']").click()


def guess(page, place):
    choose(page, place, "options")


def open_unit(page, unit):
    page.goto(f"/practice?unit={unit}")
    guess(page, 0)


def scroll_to(part, below=""):
    part.evaluate("(node, gap) => { node.style.scrollMarginTop = gap; node.scrollIntoView() }", below)


def switch_to_chinese(page):
    page.locator(".st-key-language_menu button").click()
    page.get_by_text("简体中文").click()
    expect(page.locator(".back")).to_have_attribute("href", "?lang=zh")


def answer(page, text):
    page.get_by_label("Your answer").fill(str(text))
    press(page, "Check")


def told(page, text):
    expect(page.get_by_test_id("feedback")).to_contain_text(text)


def reach_the_check(page):
    scroll_to(page.locator("[data-key=check]"))
    page.wait_for_selector(f"{CHECKS_PICTURE} {DRAWN}")
    return page.locator(CHECKS_PICTURE)


def asked_now(page, name, kept_under=None):
    expect(page.get_by_label("Your answer")).to_be_visible()
    seed, is_on_the_site = kept(page)["checks"][kept_under or name]["seed"], "/practice/" in page.url
    return calculation(name, seed % VARIANTS if is_on_the_site else seed)


def miss_and_then_pass(page, check_id):
    if check_id in KINDS:
        asked = asked_now(page, check_id)
        slip, value = next(iter(asked.slips.items()))
        answer(page, f"{value:.3f}")
        told(page, asked.say("en", f"slip.{slip}").split("$")[0][:12])
        answer(page, f"{asked.answer:.2f}".replace(".", ","))
        return
    exercise = exercises()[check_id]
    reach_the_check(page)
    if isinstance(exercise.check, MultipleChoice):
        choose(page, 1)
        told(page, "Not that one")
        press(page, "Try another question")
        answer(page, f"{asked_now(page, exercise.check.retry, check_id).answer:.3f}")
    elif isinstance(exercise.check, Amount):
        answer(page, 7)
        told(page, "Not yet")
        answer(page, exercise.check.answer_for(exercise.picture.request()))
    else:
        press(page, "Check")
        told(page, "Not yet")
        reach_the_goal(page, check_id)


def reach_the_goal(page, check_id):
    picture = reach_the_check(page)
    for name, notch in GOALS[check_id].items():
        picture.get_by_role("slider", name=name).fill(str(notch))
    expect(page.get_by_test_id("feedback")).to_be_empty()
    press(page, "Check")


def test_the_whole_course_on_a_phone_with_wrong_answers_and_a_reload(open_page):
    finish_the_course(open_page(**PHONE, reduced_motion="reduce"))


def finish_the_course(page):
    """From the home page, in the app or on the site."""
    page.goto("./")
    page.get_by_role("link", name="Start here").tap()
    press(page, "Start")
    for number, unit in enumerate(UNITS.values(), 1):
        expect(page.get_by_test_id("question")).to_contain_text(f"{number}. ")
        page.wait_for_selector(DRAWN)
        expect(page.locator(".panel").first).to_be_in_viewport(ratio=1)
        expect(page.get_by_test_id("reading")).to_be_hidden()
        expect(page.locator(".passage")).to_have_count(0)
        guess(page, number % 3)
        expect(page.locator(".outcome")).to_contain_text("In fact" if number % 3 else "As you predicted")
        if unit.check == "softmax":
            task = page.locator("[data-key=check]").text_content()
            page.reload()
            expect(page.locator("[data-key=check]")).to_have_text(task)
        miss_and_then_pass(page, unit.check)
        told(page, "Right.")
        assert overflow(page)[0] == 0
        # Any sooner, and this would be the second half of a double tap on Check.
        page.wait_for_timeout(550)
        page.locator(".response .primary").tap()
    expect(page.get_by_text(f"{len(UNITS)} of {len(UNITS)} done")).to_be_visible()


def test_check_judges_the_frame_on_screen_while_the_film_plays(page):
    page.goto("/practice?exercise=binary/evaluate/1")
    picture = reach_the_check(page)
    threshold = picture.get_by_role("slider", name="Threshold")
    threshold.fill(str(GOALS["binary/evaluate/1"]["Threshold"]))
    page.wait_for_function("(key) => localStorage.getItem(key).includes('threshold')", arg=KEY)
    picture.get_by_role("button", name="Play").click()
    page.wait_for_function("(slider) => slider.value > 50", arg=threshold.element_handle())
    press(page, "Check")
    told(page, "Not yet")
    recall = re.search(r"\d+%", page.get_by_test_id("feedback").inner_text())[0]
    assert int(recall[:-1]) < 95
    expect(picture.get_by_test_id("stage")).to_contain_text(recall)


def test_trying_every_option_passes_nothing(page):
    check_id = UNITS["regions"].check
    exercise = exercises()[check_id]
    open_unit(page, "regions")
    choose(page, 1)
    told(page, exercise.words("en")["reasons.0"].split("$")[0][:25])
    for _ in range(2):
        page.locator("[data-key=response] [data-place='0']").click(force=True)
        assert not kept(page)["checks"][check_id]["solved"]
        page.reload()
    press(page, "Try another question")
    asked = asked_now(page, exercise.check.retry, check_id)
    page.reload()
    answer(page, f"{asked.answer:.3f}")
    told(page, "Right.")
    assert kept(page)["checks"][check_id]["solved"]


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_another_language_keeps_the_sliders_the_answer_the_explanation_and_the_place(open_page, screen):
    page = open_page(**screen)
    open_unit(page, "neuron")
    passage, bias = (
        page.locator("[data-key='neuron 0']"),
        page.locator("[data-key='neuron 0'] + figure input"),
    )
    scroll_to(passage)
    bias.last.fill("100")
    answer(page, 77)
    told(page, "Not yet")
    page.get_by_label("Your answer").fill("0.4")
    # Stands in for a translation of another length.
    page.add_style_tag(content="html[lang^=zh] .passage { line-height: 2.4 }")
    passage = page.locator("[data-key='neuron 2']")
    scroll_to(passage)
    top = passage.bounding_box()["y"]
    switch_to_chinese(page)
    told(page, Words("zh", ("practice/page",)).plain("practice.wrong"))
    expect(page.locator("form input")).to_have_value("0.4")
    expect(bias.last).to_have_value("100")
    settle(page)
    assert passage.bounding_box()["y"] == pytest.approx(top, abs=40)


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_a_reload_returns_to_the_paragraph_being_read(open_page, screen):
    page = open_page(**screen)
    open_unit(page, "downhill")
    paragraph = page.locator("[data-key='downhill 3'] > *").first
    scroll_to(paragraph, below="22vh")
    page.wait_for_selector(f"[data-key='downhill 3'] + figure {DRAWN}")
    page.reload()
    page.wait_for_selector(f"[data-key='downhill 3'] + figure {DRAWN}")
    settle(page)
    expect(paragraph).to_be_in_viewport()


def test_the_focus_never_falls_to_the_page(page):
    focused = page.get_by_test_id("practice").locator(":focus")

    def enter(control):
        control.press("Enter")
        settle(page)
        expect(page.locator(".practice [inert]")).to_have_count(0)
        expect(focused).to_be_attached()

    page.goto("/practice?unit=neuron")
    enter(page.locator("[data-place='1']"))
    term = page.locator(".passage [data-term]").first
    enter(term)
    page.keyboard.press("Escape")
    expect(term).to_be_focused()
    page.locator(".passage math").first.click()
    enter(page.get_by_role("dialog").get_by_role("button", name="Close"))
    enter(page.get_by_role("button", name="Hint"))
    for typed in (77, asked_now(page, "score").answer):
        page.get_by_label("Your answer").fill(str(typed))
        enter(page.get_by_role("button", name="Check", exact=True))
    for name in ("Next", "All units"):
        enter(page.get_by_role("link", name=name, exact=True))
        expect(page.get_by_test_id("question")).to_be_focused()


def test_a_term_and_a_formula_open_their_cards_which_lead_to_the_glossary(page):
    open_unit(page, "score")
    card = page.get_by_role("dialog")
    page.locator(".passage [data-term=sigmoid]").first.click()
    expect(card).to_contain_text("logistic function")
    press(page, "The whole glossary")
    expect(page.locator("#sigmoid")).to_contain_text("The S-shaped curve")
    page.wait_for_function("location.search.includes('glossary')")
    page.go_back()
    page.locator(".passage .math.block math").first.click()
    expect(card.locator("td:first-child")).to_have_text(["z", "f", "σ", "e"])
    expect(card.locator("th")).to_have_text(["Here", "Meaning"])
    press(page, "The whole glossary")
    expect(page.get_by_test_id("question")).to_have_text("Glossary")
    expect(card).to_have_count(0)


def test_on_a_wide_screen_the_picture_follows_the_passage(page):
    open_unit(page, "downhill")
    for number in (0, 1, 2, 3, 1):
        passage = page.locator(f"[data-key='downhill {number}']")
        scroll_to(passage, below="35vh")
        picture = page.locator(f"[data-key='downhill {number}'] + figure")
        expect(picture).to_have_css("opacity", "1")
        expect(page.locator("figure[data-current]")).to_have_count(1)
        expect(picture.locator(".panel").first).to_be_in_viewport(ratio=1)
        assert picture.bounding_box()["x"] > passage.bounding_box()["x"] + passage.bounding_box()["width"]


def test_a_check_that_can_be_answered_has_its_own_picture_beside_it(page):
    open_unit(page, "xor")
    check, picture = page.locator("[data-key=check]"), page.locator(CHECKS_PICTURE)
    scroll_to(check, below="65vh")
    expect(picture).to_have_css("opacity", "1")
    scroll_to(check, below="74vh")
    expect(picture).to_have_css("opacity", "0")
    page.get_by_label("Your answer").press("3")
    expect(picture).to_have_css("opacity", "1")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_unit_and_the_glossary_pass_axe(open_page, scheme):
    axe = pytest.importorskip(
        "axe_playwright_python.sync_playwright", reason="needs the development extras: .[dev]"
    )

    def violations():
        found = axe.Axe().run(page, context=".practice").response["violations"]
        return [(violation["id"], node["html"]) for violation in found for node in violation["nodes"]]

    page = open_page(color_scheme=scheme)
    open_unit(page, "regions")
    expect(page.get_by_test_id("practice")).to_have_attribute("data-theme", scheme)
    page.locator("summary").first.click()
    reach_the_check(page)
    choose(page, 1)
    in_the_unit = violations()
    press(page, "Glossary")
    page.wait_for_selector(".glossary")
    assert in_the_unit + violations() == []


def test_the_whole_course_prints_with_every_picture_on_white(open_page, tmp_path):
    page = open_page(color_scheme="dark")
    page.add_init_script("window.print = () => (window.wasPrinted = true)")
    page.goto("/practice?read=all")
    expect(page.locator("#bayes")).to_contain_text("Thirteen students took two quizzes")
    press(page, "Print")
    expect(page.locator(".book progress")).to_be_visible()
    page.wait_for_function("window.wasPrinted", timeout=300_000)
    expect(page.locator(f"figure {DRAWN}")).to_have_count(sum(len(u.pictures) - 1 for u in UNITS.values()))
    expect(page.locator(".book")).to_have_css("background-color", "rgb(255, 255, 255)")
    pdf = page.pdf(path=tmp_path / "course.pdf", format="A4")
    assert 2 * len(UNITS) <= len(re.findall(rb"/Type /Page\b", pdf)) <= 4 * len(UNITS)


def test_the_key_for_printing_draws_the_pictures_first_too(page):
    page.goto("/practice?read=all")
    page.locator("#bayes").scroll_into_view_if_needed()
    page.keyboard.press("Control+p")
    expect(page.locator(".book progress")).to_be_in_viewport()
    expect(page.locator("#bayes")).to_be_in_viewport()


def test_a_slip_then_the_hint_then_the_working_and_then_new_numbers(page):
    page.goto("/practice?calculation=cross_entropy")
    asked = asked_now(page, "cross_entropy")
    answer(page, "<b>one")
    told(page, "not a number")
    for _ in range(2):
        answer(page, asked.slips["base_10"])
        told(page, "log key")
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
    tip = page.locator("[data-handle=turn]")
    tip.drag_to(tip, target_position={"x": 40, "y": -40}, force=True)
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
    press(page, "Try again")
    expect(reading).to_contain_text("0.589")
    assert not kept(page)["checks"]["path/by_hand"]["solved"]


def test_the_neuron_shows_the_round_marks_of_its_text_when_the_sum_ends_on_a_half(page):
    open_unit(page, "neuron")
    page.get_by_role("slider", name="Weight w₂").first.press("ArrowRight")
    expect(page.locator(".formula").filter(has_text="1.05")).to_contain_text("2.00 × 1.00 + 1.05 × −0.50")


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
    switch_to_chinese(page)
    words = Words("zh", ("binary/train", "practice/page"))
    expect(page.locator(".prompt")).to_contain_text(words.plain("exercise.1.task"))
    press(page, words.plain("practice.whole_view"))
    page.wait_for_selector(".st-key-notice")
    assert query(page).items() >= {"exercise": "2", "scaling": "off", "lang": "zh"}.items()


def test_a_double_tap_or_a_held_key_does_not_press_what_comes_next(open_page):
    page = open_page(**PHONE)
    page.goto("/practice?exercise=binary/function/2")
    page.locator("[data-place='1']").focus()
    page.keyboard.down("Enter")
    told(page, "Not that one")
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
    expect(page.get_by_text(f"1 of {len(UNITS)} done")).to_be_visible()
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
    expect(page.get_by_text(f"0 of {len(UNITS)} done")).to_be_visible()
    assert page.evaluate("(key) => localStorage.getItem(key)", KEY) is None


def test_a_unit_that_the_first_release_finished_opens_finished(page):
    page.add_init_script(f"localStorage.setItem({KEY!r}, {json.dumps(VERSION_1)!r})")
    page.goto("/practice?unit=score")
    expect(page.locator("[data-place='1']")).to_have_attribute("data-state", "wrong")
    told(page, "Right.")


def test_the_browser_is_asked_not_to_erase_progress(page):
    page.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    page.goto("/practice?unit=score")
    guess(page, 0)
    page.wait_for_function("window.wasAsked")


@pytest.mark.parametrize(
    ("stored", "message"), [("{", "is damaged"), (json.dumps(VERSION_1 | {"version": 2}), "newer Logit Lab")]
)
def test_stored_progress_that_cannot_be_read_is_left_alone(page, stored, message):
    page.add_init_script(f"localStorage.setItem({KEY!r}, {stored!r})")
    page.goto("/practice?unit=score")
    guess(page, 0)
    expect(page.locator(".outcome")).to_contain_text("As you predicted")
    expect(page.locator(".notice").first).to_contain_text(message)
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
