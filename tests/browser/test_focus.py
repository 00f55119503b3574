"""Somebody with only a keyboard never loses their place."""

import re

import pytest

from tests.browser.stage import open_stage, saved

expect = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]").expect


def button(page, name):
    return page.get_by_role("button", name=name).last


def opened(page, name, path="/binary"):
    open_stage(page, path)
    button(page, name).press("Enter")
    menu = page.get_by_role("dialog")
    expect(menu.locator("button, input").first).to_be_attached()
    page.wait_for_selector("[data-test-script-state=notRunning]")
    return menu


@pytest.mark.parametrize("keys", [["Delete"], ["Shift+Tab", "Enter"]])
def test_after_deleting_a_point_the_next_is_one_key_away(page, keys):
    stage = open_stage(page, "/binary")
    onward = stage.locator(".for-keyboard")
    for _ in range(3):
        onward.press("Enter")
    following = page.evaluate("logitLab.stage.panels[0].editor.rows[3].id")
    for key in keys:
        page.keyboard.press(key)
    expect(stage).to_have_attribute("data-revision", "2")
    expect(onward).to_be_focused()
    page.keyboard.press("Enter")
    expect(stage.locator("[data-handle=point]")).to_be_focused()
    assert page.evaluate("logitLab.stage.panels[0].editor.selected") == following


@pytest.mark.parametrize("name", ["Data", "More", "Export"])
def test_tab_goes_through_an_open_menu_and_out_again(page, name):
    menu = opened(page, name)
    # Streamlit fetches each kind of widget apart, so the first can come after the others.
    expect(menu.get_by_role("combobox", name="Optimiser")).to_have_count(int(name == "More"))
    page.keyboard.press("Tab")
    expect(menu.locator(":focus")).to_have_count(1)
    page.keyboard.press("Shift+Tab")
    expect(button(page, name)).to_be_focused()
    for _ in range(30):
        page.keyboard.press("Tab")
        if not menu.locator(":focus").count():
            break
    expect(menu).to_have_count(0)
    expect(button(page, name)).to_be_focused()


def test_the_language_menu_gives_the_focus_back(page):
    open_stage(page, "/binary")
    page.get_by_role("button", name="English").focus()
    page.keyboard.press("Tab")
    after = page.evaluate_handle("document.activeElement")
    page.get_by_role("button", name="English").press("Enter")
    expect(page.locator("[role=menu]:focus-within")).to_have_count(1)
    page.keyboard.press("Tab")
    expect(page.get_by_role("menu")).to_have_count(0)
    assert after.evaluate("(node) => node === document.activeElement")

    page.get_by_role("button", name="English").press("Enter")
    page.get_by_role("menuitem", name="Tiếng Việt").press("Enter")
    expect(page.get_by_role("button", name="Tiếng Việt")).to_be_focused()


def test_choosing_data_keeps_the_focus_on_the_choice(page):
    menu = opened(page, "Data")
    choice = menu.locator("button", has_text=re.compile("moons", re.IGNORECASE))
    choice.press("Space")
    expect(page.get_by_role("button", name=re.compile("Data: .*moons", re.IGNORECASE))).to_be_visible()
    page.wait_for_selector("[data-test-script-state=notRunning]")
    expect(choice).to_be_focused()


def test_choosing_a_view_keeps_the_focus_on_its_tab(page):
    open_stage(page, "/binary")
    tab = page.locator("[class*=st-key-switcher] button").last
    tab.press("Space")
    saved(page, "view")
    page.wait_for_selector("[data-test-script-state=notRunning]")
    expect(tab).to_be_focused()


def test_a_button_that_removes_itself_leaves_the_focus_nearby(page):
    open_stage(page, "/binary?data=penguins&prior=0.2")
    undo = page.get_by_role("button", name="Undo the resampling")
    undo.press("Enter")
    expect(undo).to_have_count(0)
    expect(page.get_by_test_id("stMain").locator(":focus")).to_have_count(1)
