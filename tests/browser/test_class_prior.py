"""The class prior on real data, as a visitor meets it."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def prior(page):
    return page.get_by_test_id("stSlider").filter(has_text="Class prior").first


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_it_is_on_the_first_screen_of_each_main_page(open_page, size):
    page = open_page(*size)
    for name in ("binary", "multiclass", "loss_comparison", "generative"):
        page.goto(f"/{name}?data=penguins")
        page.wait_for_selector("[data-testid=stage][data-revision]")
        expect(prior(page)).to_be_in_viewport(ratio=0.8)


def test_the_note_follows_the_slider_and_leads_back(page, visit):
    visit("/binary?data=penguins&prior=0.49")
    prior(page).get_by_role("slider").press("ArrowRight")
    expect(page.locator(".st-key-notes")).to_contain_text("83 of 151")
    page.get_by_role("button", name="Undo the resampling").click()
    expect(prior(page)).to_contain_text("0.31")
    expect(page.locator(".st-key-notes")).not_to_contain_text("Resampled")
    expect(page.get_by_role("button", name="Export")).to_be_visible()


def test_sliders_side_by_side_are_level_when_one_label_wraps(page, visit):
    visit("/multiclass?data=penguins")
    first, second = (page.get_by_role("slider", name=name) for name in ("Adélie", "Chinstrap"))
    expect(second).to_be_attached()
    assert first.bounding_box()["y"] == pytest.approx(second.bounding_box()["y"], abs=1)


def test_on_a_phone_the_note_is_clear_of_the_numbers_under_the_slider(open_page):
    page = open_page(390, 844)
    page.goto("/binary?data=penguins")
    page.wait_for_selector("[data-testid=stage][data-revision]")
    ends = prior(page).get_by_text("1.00").bounding_box()
    assert ends["y"] + ends["height"] <= page.locator(".st-key-notes p").first.bounding_box()["y"]
