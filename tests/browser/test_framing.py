"""One picture leads: other panels come when asked for, and a lesson or a menu leaves it in sight."""

import pytest

from tests.browser.stage import open_stage, query, saved, settle
from tests.films import VIEW_IDS, film_request, path_of


def panels(stage):
    return stage.locator(".panel").evaluate_all("(all) => all.map((panel) => panel.dataset.panel)")


def test_a_button_brings_a_panel_in_and_the_link_keeps_it(page, visit):
    stage = visit("/binary?view=evaluate")
    assert panels(stage) == ["plane", "confusion"]
    stage.get_by_role("button", name="ROC curve").click()
    assert saved(page, "panels") == "plane,confusion,roc"
    assert panels(visit(page.url)) == ["plane", "confusion", "roc"]
    stage.get_by_role("button", name="ROC curve", pressed=True).click()
    assert panels(stage) == ["plane", "confusion"]


def test_a_link_chooses_the_panels_and_the_first_leads(visit):
    stage = visit("/binary?view=evaluate&panels=roc,nonesuch,plane")
    assert panels(stage) == ["roc", "plane"]
    first, second = (panel.bounding_box()["width"] for panel in stage.locator(".panel").all())
    assert first > 1.3 * second
    assert len(panels(visit("/binary?view=evaluate&panels=all"))) == 5
    assert panels(visit("/binary?view=evaluate&panels=nonesuch")) == ["plane", "confusion"]


def test_a_link_hides_layers(visit):
    def drawn(hide):
        stage = visit(f"/binary?view=evaluate&panels=plane&hide={hide}")
        parts = (stage.locator(name).first for name in (".backdrop", ".formula", ".reading"))
        return stage.locator(".mark-symbol.role-mark > path").count(), [part.is_visible() for part in parts]

    marks, visible = drawn("")
    assert visible == [True] * 3
    assert drawn("points,shading,reading") == (marks - 400, [False, True, False])


@pytest.mark.parametrize(
    "view_id", [view for view in VIEW_IDS if "$$" in film_request(view).words.all.get("about", "")]
)
def test_a_lesson_opens_beside_its_picture(page, view_id):
    stage = open_stage(page, path_of(view_id))
    page.get_by_text("Why it works, the code").click()
    page.locator(".katex-display").last.wait_for()
    page.get_by_role("heading", name="Try this").scroll_into_view_if_needed()
    settle(page)
    picture, lesson = stage.bounding_box(), page.locator(".st-key-lesson_place").bounding_box()
    assert picture["x"] + picture["width"] <= lesson["x"]
    assert 60 < picture["y"] < picture["y"] + picture["height"] <= 720
    assert page.locator(".katex-display").evaluate_all(
        "(all) => all.every((e) => e.scrollWidth <= e.clientWidth + 1)"
    )


def test_the_glossary_is_in_sight_of_the_formula(page, visit):
    visit("/binary?view=function")
    link = page.get_by_role("link", name="What the symbols and words mean")
    box = link.bounding_box()
    assert box["y"] + box["height"] <= 720
    link.click()
    page.get_by_role("heading", name="Glossary").wait_for()


def test_the_data_menu_has_room_and_leaves_the_leading_panel_in_sight(page, visit):
    stage = visit("/binary")
    page.get_by_role("button", name="Data: Exam marks").click()
    page.get_by_role("radio", name="Penguins").click()
    page.get_by_role("combobox").first.wait_for()
    menu, lead = (
        page.get_by_test_id("stPopoverBody").bounding_box(),
        stage.locator(".panel").first.bounding_box(),
    )
    assert menu["height"] > 500
    assert menu["y"] + menu["height"] <= 720
    assert menu["x"] > lead["x"] + 0.95 * lead["width"]
    assert query(page) == {"data": "penguins"}
