"""A visitor's own table, in a real browser."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from logit_lab.data import read_dataset
from logit_lab.export.spreadsheet import as_csv
from tests.app.test_choices import CODED, STAFF

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect

INPUTS = Path(__file__).parents[1] / "inputs"
BASE_WEIGHTS = ["−10.657", "0.808", "0.958"]


def upload(page, name):
    # The last upload's summary arrives before the uploader that takes the place of its own.
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.set_input_files("input[type=file]", INPUTS / name)
    expect(page.get_by_test_id("summary")).to_contain_text(name)


def choose(page, part, name):
    page.locator(".st-key-sentence").get_by_role("button", name=part).click()
    page.get_by_role("menuitem", name=name).click()


def send(page, name, content):
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/csv", "buffer": content})


def weights(page):
    return page.get_by_test_id("coefficients").locator("td:first-of-type")


def test_an_upload_follows_its_visitor_and_nobody_else(page, visit, open_page):
    visit("/your_data")
    upload(page, "fmt_no_header.csv")
    expect(page.get_by_test_id("asked")).to_contain_text("in 16 rows")
    expect(weights(page)).to_have_text(BASE_WEIGHTS)

    page.get_by_role("link", name="Watch it train").click()
    expect(page.get_by_role("button", name="Data: Your data")).to_be_visible()
    stranger = open_page()
    stranger.goto(page.url)
    expect(stranger.get_by_text("which a link does not include")).to_be_visible()

    page.get_by_role("link", name="Your data").click()
    expect(weights(page)).to_have_text(BASE_WEIGHTS)
    page.set_input_files("input[type=file]", INPUTS / "fmt_header_only.csv")
    expect(page.get_by_text("Your previous data is still in use")).to_be_visible()
    expect(weights(page)).to_have_text(BASE_WEIGHTS)


def test_a_table_and_its_choices_survive_a_reload_on_any_page_until_it_is_forgotten(page, visit):
    visit("/your_data")
    page.set_input_files("input[type=file]", INPUTS.with_name("tables") / "positive_control.csv")
    choose(page, "case", "control")
    expect(page.get_by_test_id("asked")).to_contain_text("is control")
    expect(page.get_by_text("keeps the table through a reload")).to_be_visible()
    page.wait_for_function("sessionStorage['logit-lab.table.choices'].includes('control')")
    page.get_by_role("link", name="Watch it train").click()
    page.wait_for_url("**data=upload*")
    page.reload()
    expect(page.get_by_test_id("stage")).to_contain_text("exposure")
    page.get_by_role("link", name="Your data").click()
    expect(page.get_by_test_id("asked")).to_contain_text("is control")

    page.get_by_role("button", name="Forget this table").click()
    expect(page.get_by_test_id("summary")).to_contain_text("An invented example")
    page.wait_for_function("!sessionStorage['logit-lab.table.content']")


def test_a_file_too_large_to_keep_or_to_upload_is_named(page, visit):
    visit("/your_data")
    send(page, "huge.csv", b"1" * 20_000_001)
    expect(page.get_by_test_id("stAlert")).to_contain_text("huge.csv could not be used. The file is larger")
    X = np.random.default_rng(0).random((20_000, 20))
    send(page, "large.csv", as_csv([*((f"x{j}", X[:, j]) for j in range(19)), ("y", X[:, 19].round())]))
    expect(page.get_by_text("cannot keep a table this large")).to_be_visible(timeout=90_000)
    page.reload()
    expect(page.get_by_test_id("stAlert")).to_contain_text(
        "large.csv could not be used. The page was reloaded"
    )


def test_a_table_can_be_pasted_and_edited(page, visit):
    visit("/your_data")
    page.get_by_role("button", name="Paste").click()
    page.get_by_role("dialog").get_by_role("textbox").fill(
        (INPUTS / "base.csv").read_text().replace(",", "\t")
    )
    page.get_by_role("button", name="Use this table").click()
    expect(weights(page)).to_have_text(BASE_WEIGHTS)

    def discard():
        page.get_by_role("button", name="Close and discard").click(delay=300)
        expect(page.get_by_role("dialog")).to_have_count(0)

    def rename(old, new):
        page.get_by_role("button", name="Edit").click()
        expect(page.get_by_role("dialog").locator("td", has_text=old)).to_be_attached()
        page.locator(".dvn-scroller").dblclick(position={"x": 120, "y": 52})
        page.locator(".gdg-input").fill(new)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog").locator("td", has_text=new)).to_be_attached()

    page.get_by_role("button", name="Paste").click()
    discard()
    first_name = (INPUTS / "base.csv").read_text().split(",")[0]
    rename(first_name, "mistake")
    discard()
    rename(first_name, "renamed")
    page.keyboard.press("Escape")  # Neither this nor a stray click may lose the edit.
    page.mouse.click(2, 2)
    page.get_by_role("button", name="Use this table").click(delay=300)
    expect(page.get_by_test_id("coefficients")).to_contain_text("renamed")
    expect(weights(page)).to_have_text(BASE_WEIGHTS)


@pytest.mark.parametrize("name", sorted(path.name for path in INPUTS.glob("names_*")))
def test_names_appear_literally(page, visit, name):
    stage, dataset = visit("/your_data"), read_dataset(INPUTS / name)
    upload(page, name)
    for feature in dataset.feature_names:
        expect(page.get_by_test_id("coefficients")).to_contain_text(feature)
    for label in dataset.class_names:
        expect(page.get_by_test_id("facts")).to_contain_text(label)
    for drawn in (*dataset.feature_names[:2], dataset.class_names[1]):
        expect(stage.get_by_text(drawn).first).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_the_picture_explains_special_boundaries(page, visit):
    visit("/your_data")
    upload(page, "num_vertical_boundary.csv")
    expect(page.get_by_test_id("reading")).to_contain_text("x1 = 3.5")
    upload(page, "num_xor_no_boundary.csv")
    expect(page.get_by_test_id("reading")).to_contain_text("There is no boundary")
    upload(page, "sep_complete.csv")
    expect(page.get_by_test_id("stage").get_by_text("Probability f")).to_be_visible()
    expect(page.get_by_text("completely separable")).to_be_visible()


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_the_question_a_refusal_and_the_picture_are_on_the_first_screen(open_page, size):
    page = open_page(*size)
    page.goto("/your_data")
    stage = page.locator("[data-testid=stage][data-revision]")
    for part in (stage.locator(".picture").first, page.get_by_test_id("stFileUploaderDropzone")):
        expect(part).to_be_in_viewport(ratio=1)
    send(page, "staff.csv", STAFF.replace(b"team", b"a name that goes on and on " * 9))
    choose(page, "outcome", "pay")
    expect(page.get_by_test_id("stAlert")).to_contain_text("That change was not made")
    for part in (
        page.locator(".st-key-sentence"),
        page.get_by_test_id("stAlert"),
        stage.locator(".picture").first,
    ):
        expect(part).to_be_in_viewport(ratio=0.9)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_question_comes_before_any_result_and_waits_through_a_reload(page, visit):
    stage = visit("/your_data")
    send(page, "coded.csv", CODED)
    # For a moment the page has the old heading beside the new one.
    asked = page.get_by_test_id("asked")
    expect(asked).to_have_text([re.compile("is the event")])
    expect(stage).to_have_count(0)
    page.wait_for_function("sessionStorage['logit-lab.table.content']")
    page.reload()
    expect(asked).to_have_text([re.compile("is the event")])
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.locator(".st-key-answers").get_by_role("button", name="1").click()
    expect(asked).to_have_text([re.compile("The chance that outcome is 1")])


def test_version_1_of_the_tabs_copy_opens_with_its_choices(page, visit):
    visit("/your_data")
    stored = json.loads((INPUTS.with_name("app") / "kept_table_1.json").read_text("utf-8"))
    for part, text in {"choices": json.dumps(stored["choices"]), "content": stored["content"]}.items():
        page.evaluate("([key, text]) => sessionStorage.setItem(key, text)", [f"logit-lab.table.{part}", text])
    page.reload()
    expect(page.get_by_test_id("asked")).to_contain_text("is 0")
    page.wait_for_function("JSON.parse(sessionStorage['logit-lab.table.choices']).version === 2")
    model = page.evaluate("JSON.parse(sessionStorage['logit-lab.table.choices']).model")
    assert (model["l2"], model["split"], model["along"]) == (
        0.1,
        *read_dataset(INPUTS / "base.csv").feature_names,
    )


def test_a_file_can_be_dropped_on_the_picture(page, visit):
    stage = visit("/your_data")
    dropped = page.evaluate_handle(
        """(text) => {
          const all = new DataTransfer();
          all.items.add(new File([text], "dropped.csv"));
          return all;
        }""",
        STAFF.decode(),
    )
    stage.dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.get_by_test_id("summary")).to_have_text("dropped.csv")
