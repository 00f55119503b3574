"""The home page's picture answers a mouse, a finger and the keyboard, without the server."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def open_home(open_page, *size, **options):
    """The page, which the server no longer hears, and its sentence."""
    page, is_cut = open_page(*size, reduced_motion="reduce", **options), []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: is_cut or server.send(message))

    page.route_web_socket(re.compile("stream"), relay)
    page.goto("/")
    page.wait_for_selector("[data-testid=stage][data-revision]")
    is_cut.append(True)
    return page, page.get_by_test_id("reading")


def spot(page, across, down):
    box = page.locator("[data-panel=plane] .surface").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_the_penguin_follows_the_mouse_and_the_keys(open_page):
    page, reading = open_home(open_page)
    page.locator("[data-handle=penguin]").hover()
    page.mouse.down()
    page.mouse.move(*spot(page, 0.75, 0.75), steps=3)
    expect(reading).to_contain_text("Chinstrap")
    page.mouse.up()
    for _ in range(12):
        page.keyboard.press("Shift+ArrowLeft")
    expect(reading).to_contain_text("Adélie")


def test_a_tap_brings_the_penguin_and_the_ways_in_fit_a_phone(open_page):
    page, reading = open_home(open_page, 390, 844, has_touch=True, is_mobile=True)
    page.touchscreen.tap(*spot(page, 0.75, 0.75))
    expect(reading).to_contain_text("Chinstrap")
    expect(page.locator("[data-panel=plane] .surface")).to_have_css("touch-action", "auto")
    expect(page.get_by_role("link", name="Bring a table")).to_be_in_viewport(ratio=1)


def test_it_trains_once_and_the_penguin_stays_where_it_was_put(page):
    page.goto("/")
    page.get_by_role("button", name="Pause").wait_for()
    page.wait_for_selector("[data-testid=stage][data-revision]")
    page.mouse.click(*spot(page, 0.75, 0.75))
    page.get_by_role("button", name="Play").wait_for()
    expect(page.get_by_test_id("reading")).to_contain_text("Chinstrap")
    page.keyboard.press("Tab")
    start = page.get_by_role("link", name="Start here")
    start.focus()
    expect(start).to_have_css("outline-style", "solid")
