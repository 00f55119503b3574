"""Files downloaded from the export menu, in a real browser."""

import csv
import io
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from logit_lab.engine.words import Words
from tests.browser.stage import open_stage

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect


def download(page, label):
    if label in ("Training history", "Coefficients"):
        page.get_by_text("Tables as CSV").click()
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path()


def coarse(picture):
    return np.asarray(
        Image.open(io.BytesIO(picture)).convert("RGB").resize((48, 24), Image.Resampling.BOX), float
    )


def test_the_picture_files_look_like_the_screen(page, visit):
    stage = visit("/binary?view=evaluate&data=exams")
    box = stage.locator(".grid").bounding_box()
    box["height"] -= stage.locator(".transport").bounding_box()["height"] + 2
    screen = page.screenshot(clip=box)
    page.get_by_role("button", name="Export").click()
    png = download(page, "Picture as PNG").read_bytes()
    assert np.abs(coarse(png) - coarse(screen)).mean() < 2

    svg = ElementTree.parse(download(page, "Picture as SVG"))
    assert {"First exam", "Second exam", "pass"} <= {text.text for text in svg.findall(".//{*}text")}
    assert svg.find(".//{*}image").get("href").startswith("data:image/png")


def test_the_script_and_the_history_give_the_loss_on_screen(page, visit):
    stage = visit("/binary?view=train&steps=20")
    page.get_by_role("button", name="Export").click()
    history = list(csv.DictReader(download(page, "Training history").read_text("utf-8-sig").splitlines()))
    command = [sys.executable, download(page, "Python script")]
    output = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    loss = float(output.partition("train loss:")[2].split()[0])
    assert float(history[-1]["train_loss"]) == pytest.approx(loss)
    expect(stage.locator(".formula")).to_contain_text(f"loss = {loss:.3f}")


def test_the_fit_of_a_table_can_be_exported(page, visit):
    visit("/your_data")
    page.get_by_role("button", name="Export").click()
    rows = list(csv.DictReader(download(page, "Coefficients").read_text("utf-8-sig").splitlines()))
    shown = page.get_by_test_id("coefficients").locator("td:first-of-type").all_inner_texts()
    on_screen = [float(text.replace("−", "-")) for text in shown]
    assert [float(row["weight"]) for row in rows] == pytest.approx(on_screen, abs=5e-4)


def test_long_names_are_wrapped_or_cut_as_on_screen_and_never_squeezed(open_page):
    page = open_page(390, 844)
    stage = open_stage(page, "/generative?view=naive_bayes&reveal=on&data=votes&features=10,6&lang=vi")
    key = stage.locator(".key span").first
    key.evaluate("(node) => (node.textContent = 'A class with a name far too long for any key to hold')")
    title = stage.locator("[data-panel=joint] b")
    title.evaluate("(node) => (node.style.maxWidth = '9em')")
    page.get_by_role("button", name=Words("vi").plain("menu.export")).click()
    svg = ElementTree.parse(download(page, "SVG"))
    assert 'url("data:' in svg.find("{*}style").text
    assert not svg.findall(".//*[@textLength]")
    headings = [text.text for text in svg.findall("{*}text")]
    assert any(text.startswith("A class") and text.endswith("…") for text in headings)
    assert title.inner_text() in "".join(headings)
    assert title.inner_text() not in headings


def test_the_menu_says_when_its_files_hold_the_users_rows(page, visit):
    visit("/binary?view=train")
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("button", name="Interactive page (HTML)")).not_to_contain_text("your rows")
    expect(page.get_by_text("can hold the table's rows")).to_have_count(0)

    page.goto("/your_data")
    page.locator("input[type=file]").set_input_files(Path(__file__).parents[1] / "inputs" / "base.csv")
    page.locator("[data-testid=stMain] [data-testid=stPageLink] a[href*=binary]").first.click()
    page.wait_for_url("**/binary*data=upload*")
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_text("can hold the table's rows")).to_be_visible()
    assert download(page, "Interactive page (HTML), with your rows").stat().st_size
