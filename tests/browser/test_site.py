"""The static site, from under a path prefix on nginx. The app is never started."""

import gzip

import pytest

from benchmarks import nginx
from benchmarks.decks import deck
from logit_lab.lecture import slides
from logit_lab.lecture.file import read_lecture
from logit_lab.site.build import Talk, site
from logit_lab.site.folder import Folder
from tests.browser.stage import open_stage, query, wait_for_query
from tests.browser.test_practice import PHONE, expect, finish_the_course

pytestmark = pytest.mark.skipif(not nginx.PROGRAM, reason="needs nginx")

PREFIX = "/class/lab/"
VIEW = "loss_comparison/?view=surface"
BUILT = ("", "view/loss_comparison/surface/", "lecture/week-4/")
LECTURE = b"""format = 3
title = "Week 4"
slides = "week4.pdf"
# A secret comment.
[[moment]]
page = 2
notes = "A secret note."
[[moment]]
question = "Where is the line?"
view = "binary/train"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path, lecture = tmp_path_factory.mktemp("site"), read_lecture(LECTURE)
    own = {"week-4": Talk(lecture, list(slides.pages(deck([1, 2]), lecture)))}
    Folder(path).write(site(["en"], own, BUILT.__contains__))
    return path


@pytest.fixture(scope="module")
def server(browser, folder, tmp_path_factory):
    with nginx.static(folder, PREFIX, tmp_path_factory.mktemp("nginx")) as url:
        yield url + PREFIX


def shown(page, name):
    return page.locator("label.slider", has_text=name).locator("b")


def test_the_whole_course_on_a_phone(open_page, server):
    page, asked = open_page(**PHONE, reduced_motion="reduce"), []
    page.on("request", lambda request: asked.append(request.url))
    finish_the_course(page)
    assert all(url.startswith((server, "data:", "blob:")) for url in asked)


def test_the_course_can_be_read_without_scripts(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("practice/")
    expect(page.get_by_role("heading", name="How long a stride?")).to_be_visible()


def test_a_link_gets_the_nearest_film_and_says_so(page):
    open_stage(page, f"{VIEW}&steps=201&seed=5&lang=en")
    wait_for_query(page, {"view": "surface", "steps": "200"})
    expect(shown(page, "Iterations")).to_have_text("200")
    expect(page.locator("aside [role=status]")).to_contain_text("nearest")


def test_keys_move_a_thinned_slider_and_back_and_reload_return(page):
    open_stage(page, VIEW)
    page.get_by_label("Data set").select_option(label="XOR")
    wait_for_query(page, {"view": "surface", "data": "xor"})
    rate, first = shown(page, "Learning rate"), shown(page, "Learning rate").inner_text()
    page.get_by_role("slider", name="Learning rate").press("ArrowLeft")
    page.wait_for_url("**lr=*")
    lower = query(page)["lr"]
    assert float(lower) < float(first)
    expect(page.get_by_role("slider", name="Learning rate")).to_be_focused()
    page.reload()
    expect(rate).to_have_text(lower)
    page.go_back()
    expect(rate).to_have_text(first)


def test_a_handle_snaps_to_a_place_that_has_a_film(page):
    open_stage(page, VIEW)
    handle = page.locator("[data-handle=start]").first
    box = handle.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 120, box["y"] - 120, steps=3)
    page.mouse.up()
    page.wait_for_url("**start_x=*")
    expect(page.locator("aside [role=status]")).to_contain_text("nearest")
    left = handle.bounding_box()
    open_stage(page, page.url)
    assert handle.bounding_box() == pytest.approx(left, abs=2)
    assert left["x"] > box["x"]
    before = float(query(page)["start_x"])
    handle.press("ArrowLeft")
    page.wait_for_function("(x) => +new URLSearchParams(location.search).get('start_x') < x", arg=before)


def test_a_held_slider_names_only_the_value_in_the_picture(page):
    held = []
    open_stage(page, VIEW)
    rate, first = shown(page, "Learning rate"), shown(page, "Learning rate").inner_text()
    page.route("**/*.bin", lambda route: held.append(route))
    box = page.get_by_role("slider", name="Learning rate").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    expect(page.get_by_role("slider", name="Learning rate")).to_have_value("0")
    expect(rate).to_have_text(first)
    page.route("**/*.bin", lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(rate).not_to_have_text(first)
    page.mouse.up()
    page.wait_for_url("**lr=*")
    expect(rate).to_have_text(query(page)["lr"])


def test_an_own_lecture_plays_with_its_slides_and_without_its_notes(page, folder):
    page.goto("lecture/?lecture=week-4")
    page.wait_for_function("document.querySelector('.projector img')?.naturalWidth > 1000")
    page.keyboard.press("PageDown")
    page.wait_for_url("**lecture=week-4&moment=*")
    page.reload()
    expect(page.get_by_text("Where is the line?")).to_be_visible()
    expect(page.get_by_test_id("stage")).to_have_attribute("data-revision", "1")
    for path in (*folder.rglob("lecture/**/*.bin"), *folder.rglob("*.html")):
        assert b"A secret" not in (gzip.decompress if path.suffix == ".bin" else bytes)(path.read_bytes())


def test_a_link_that_spells_out_where_a_control_starts_is_that_very_film(page):
    open_stage(page, f"{VIEW}&steps=100&lr=1")
    wait_for_query(page, {"view": "surface"})
    expect(page.locator("aside [role=status]")).to_be_empty()
