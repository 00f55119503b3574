"""Every view fits a laptop and a phone, can be used without sight or a mouse, and survives odd links."""

import random
from urllib.parse import urlencode

import pytest

from logit_lab.dashboard import navigation
from logit_lab.engine.words import Words, languages
from tests.browser.stage import READY, on_screen, open_stage, overflow, query, settle
from tests.films import VIEW_IDS, film_request, path_of, random_query

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}
# Says every sentence of every frame, which throws if one lacks its words or a value.
EVERY_FRAME = """() => {
  const { stage } = logitLab, texts = new Set();
  for (let frame = 0; frame <= stage.clock.last; frame++) {
    stage.clock.position = frame;
    stage.derive();
    texts.add(stage.words.plain([stage.values.formula ?? [], stage.values.reading].flat(), stage.values));
  }
  return [...texts].join(" ");
}"""


def fullest(view_id, language):
    """Revealing adds to naive Bayes, but takes the sliders of overfitting away."""
    return path_of(view_id, f"lang={language}" + "&reveal=on" * view_id.endswith("naive_bayes"))


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_a_view_fits_a_laptop_and_passes_axe(page, view_id):
    axe = pytest.importorskip(
        "axe_playwright_python.sync_playwright", reason="needs the development extras: .[dev]"
    )
    stage = open_stage(page, fullest(view_id, "en"))
    page.get_by_role("button", name="Export").wait_for()
    assert max(bottom(stage), bottom(page.locator(".st-key-controls"))) <= 720
    assert all(len(picture.get_attribute("aria-label")) > 20 for picture in stage.get_by_role("img").all())
    violations = axe.Axe().run(page, context='[data-testid="stMainBlockContainer"]').response["violations"]
    assert [(violation["id"], node["html"]) for violation in violations for node in violation["nodes"]] == []


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_a_view_fits_a_phone(open_page, view_id):
    page = open_page(**PHONE)
    stage = open_stage(page, fullest(view_id, "vi"))
    assert overflow(page)[0] == 0
    assert bottom(stage.locator(".panel").first) < 844
    page.get_by_role("slider").first.wait_for(state="attached")
    assert min(map(bottom, page.get_by_role("slider").all())) < 844
    assert all(
        round(handle.bounding_box()["width"]) >= 44 for handle in stage.locator(".handle:visible").all()
    )


@pytest.mark.parametrize("language", languages())
def test_the_bar_and_the_home_page_fit_on_a_laptop(page, language):
    open_stage(page, f"/?lang={language}")
    names = [Words(language)(f"page.{name}") for name in navigation.PAGES]
    links = page.get_by_test_id("stTopNavLink").filter(visible=True)
    assert [text.strip() for text in links.all_inner_texts()] == names
    last, menu = links.last.bounding_box(), page.locator(".st-key-language_menu button").bounding_box()
    assert last["x"] + last["width"] < menu["x"] and bottom(links.last) == bottom(links.first)
    doors = page.locator(".st-key-doors a")
    doors.nth(2).wait_for()
    titles = [door.split("**")[1] for door in Words(language, ("home",)).under("door.").values()]
    assert doors.locator("strong").all_inner_texts() == titles
    assert bottom(page.locator(".join-box")) <= 720


def test_on_a_phone_menus_have_room_and_closing_the_drawer_changes_nothing(open_page):
    page = open_page(**PHONE)
    open_stage(page, "/binary")
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.locator("[data-testid=stSidebar][data-collapsed=false]").wait_for()
    page.touchscreen.tap(345, 330)
    page.locator("[data-testid=stSidebar][data-collapsed=true]").wait_for(state="attached")
    page.get_by_role("button", name="Data: Exam marks").tap()
    page.get_by_role("radio", name="Penguins").wait_for()
    assert page.get_by_test_id("stPopoverBody").bounding_box()["height"] > 400
    assert query(page) == {}


def test_a_swipe_over_the_points_scrolls_and_a_tap_selects(open_page):
    page = open_page(**PHONE)
    open_stage(page, "/binary")
    x, y = on_screen(page, *film_request("binary/train").scene.dataset.X[0])
    touch = page.context.new_cdp_session(page)

    def swipe(rise):
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        for step in range(1, 7):
            touch.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove", "touchPoints": [{"x": x, "y": y - rise * step / 6}]},
            )
            settle(page)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(120)
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 30")
    assert "edits" not in query(page)
    open_stage(page, "/binary")
    page.touchscreen.tap(x, y)
    page.locator(".handle.selection").wait_for()
    swipe(60)
    page.wait_for_url("**edits=*")
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollTop") == 0


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_random_links_give_a_picture_or_a_message(page, view_id):
    view, seeded = film_request(view_id).view, random.Random(f"browser {view_id}")
    for language in ("en", "zh"):
        page.goto(path_of(view_id, urlencode(random_query(view, seeded) | {"lang": language})))
        page.wait_for_selector(f"{READY}, [data-testid=stAlert], [data-testid=stException]")
        assert page.get_by_test_id("stException").count() == 0, page.url
        if page.get_by_test_id("stAlert").count():
            continue
        drawn = page.locator(".grid").inner_html() + page.evaluate(EVERY_FRAME)
        assert not any(word in drawn for word in ("NaN", "undefined", "Infinity", "[[", "null")), page.url
        for picture in page.locator(".picture").all():
            assert picture.locator(".role-mark > *").count(), page.url
