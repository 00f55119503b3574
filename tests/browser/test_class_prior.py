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
