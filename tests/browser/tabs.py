"""A tab with a mouse and a keyboard, the same in Chromium, Firefox and WebKit."""

import time
from contextlib import contextmanager

import pytest

from tests.browser import drivers

BROWSERS = ["chromium", "firefox", "webkit"]

WINDOW = (1280, 860)


class Tab:
    def within(self, seconds, condition):
        """The condition's value, as soon as it has one or the time is up."""
        deadline = time.monotonic() + seconds
        while not (found := self.read(condition)) and time.monotonic() < deadline:
            time.sleep(0.1)
        return found

    def until(self, condition):
        return self.within(60, condition) or pytest.fail(
            f"{self.read('location.href')} never had {condition}"
        )

    def press(self, key):
        self.key_down(key)
        self.key_up(key)

    def click(self, x, y):
        self.move(x, y)
        self.down()
        self.up()


class PlaywrightTab(Tab):
    def __init__(self, open_page):
        self.open_page, self.page = open_page, open_page()
        self.page.set_default_timeout(60_000)
        self.open, self.reload, self.read = self.page.goto, self.page.reload, self.page.evaluate
        self.move, self.down, self.up = self.page.mouse.move, self.page.mouse.down, self.page.mouse.up
        self.key_down, self.key_up = self.page.keyboard.down, self.page.keyboard.up

    def slow_down(self, times):
        self.page.context.new_cdp_session(self.page).send("Emulation.setCPUThrottlingRate", {"rate": times})

    @contextmanager
    def another(self):
        other = PlaywrightTab(self.open_page)
        yield other
        other.page.close()


class WebDriverTab(Tab):
    def __init__(self, driver):
        self.driver, self.open, self.reload = driver, driver.get, driver.refresh

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def move(self, x, y):
        self._act("pointer", type="pointerMove", x=int(x), y=int(y), duration=0)

    def down(self):
        self._act("pointer", type="pointerDown", button=0)

    def up(self):
        self._act("pointer", type="pointerUp", button=0)

    def key_down(self, key):
        self._act("key", type="keyDown", value=drivers.code_of(key))

    def key_up(self, key):
        self._act("key", type="keyUp", value=drivers.code_of(key))

    def _act(self, device, **action):
        self.driver.execute("actions", {"actions": [{"type": device, "id": device, "actions": [action]}]})

    @contextmanager
    def another(self):
        first = self.driver.current_window_handle
        # A second tab would bring WebKit's tab bar, and so a smaller picture.
        self.driver.switch_to.new_window("window")
        self.driver.set_window_size(*WINDOW)
        yield self
        self.driver.close()
        self.driver.switch_to.window(first)


@contextmanager
def tab_in(browser, request):
    if browser == "chromium":
        yield PlaywrightTab(request.getfixturevalue("open_page"))
        return
    with contextmanager(getattr(drivers, browser))() as driver:
        driver.set_window_size(*WINDOW)
        yield WebDriverTab(driver)
