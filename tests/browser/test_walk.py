"""A seeded random walk. Wherever it ends, the stage is drawn, and a new tab on that address shows the same.

LOGIT_LAB_WALK=5 makes it that many rounds from every view, at every pace.
LOGIT_LAB_WALK_SEED changes the route.
"""

import os
import random
import time
from contextlib import suppress

import pytest

from logit_lab import views
from tests.browser.stage import READY, open_stage
from tests.films import VIEW_IDS, path_of

api = pytest.importorskip("playwright.sync_api", reason="needs the development extras: .[dev]")

LONG_ROUNDS = int(os.environ.get("LOGIT_LAB_WALK", 0))
SEED = os.environ.get("LOGIT_LAB_WALK_SEED", "")
PACES = {"person": (250, 1), "repeat": (15, 1), "slow_processor": (15, 3)}  # ms between actions, throttling
SHORT = [("binary/train", "repeat"), ("generative/naive_bayes", "repeat"), ("multiclass/train", "person")]
WALKS = [(view, pace) for view in VIEW_IDS for pace in PACES] if LONG_ROUNDS else SHORT
ACTIONS_PER_ROUND = 6

SHOWN = """() => {
  const texts = (root, selector) => [...root.querySelectorAll(selector)].map((node) => node.textContent);
  const stage = document.querySelector(".st-key-stage") && logitLab.stage.root;
  return {
    heading: texts(document, "h1, [data-testid=stAlert], .st-key-notice"),
    controls: texts(document, ".st-key-controls :is([data-testid=stSliderThumbValue], [aria-checked=true])"),
    data: texts(document, ".st-key-menus [data-testid=stPopoverButton] p").slice(0, 1),
    words: stage && texts(stage, ".formula, .reading, .now, .heading b, .picture text").sort(),
    blank: stage && [...stage.querySelectorAll(".picture")].some((node) => !node.querySelector("svg path")),
    errors: texts(document, "[data-testid=stException]"),
  };
}"""
IDLE = """() => document.querySelector("[data-test-script-state=notRunning]") && document.querySelector("h1")
  && !document.querySelector("[data-testid=stSkeleton]")
  && (!document.querySelector(".st-key-stage")
    || window.logitLab?.stage?.revision && !logitLab.stage.outbox.id)"""


class Walker:
    def __init__(self, page, seed, pause):
        self.page, self.random, self.pause, self.log = page, random.Random(seed), pause, []

    def pick(self, selector):
        found = self.page.locator(selector).filter(visible=True)
        return found.nth(self.random.randrange(found.count())) if found.count() else None

    def hold_key(self, selector):
        if target := self.pick(selector):
            target.focus()
            key = self.random.choice(["ArrowLeft", "ArrowRight", "ArrowUp", "Home"])
            for _ in range(self.random.choice([1, 2, 8])):
                self.page.keyboard.down(key)
                self.page.wait_for_timeout(min(self.pause, 100))
            self.page.keyboard.up(key)

    def click(self, selector):
        if target := self.pick(selector):
            target.click()

    def slider(self):
        self.hold_key("input[type=range]:enabled")

    def handle_by_key(self):
        self.hold_key("[data-handle]")

    def drag(self):
        if (target := self.pick("[data-handle], .surface.clickable")) and (box := target.bounding_box()):
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            across, down = (self.random.randint(-80, 80) for _ in "xy")
            if box["width"] > 100:
                return self.page.mouse.click(x + across, y + down)
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x + across, y + down, steps=3)
            self.page.mouse.up()

    def transport(self):
        self.click(".timeline button")

    def switch(self):
        self.click(".st-key-controls :is([role=radio], [data-testid=stCheckbox] label, .st-key-lost_edits a)")

    def menu(self):
        self.click(":is(.st-key-data_menu, .st-key-more_menu, [class*=st-key-preset]) button")
        inside = "[data-testid=stPopoverBody]"
        self.page.locator(f"{inside} input, {inside} [role=radio], [role=menuitem]").first.wait_for()
        if self.random.random() < 0.5:
            self.hold_key(f"{inside} input:is([type=range], [type=number]):enabled")
        self.click(f"{inside} [role=radio], [role=menuitem]")
        self.page.keyboard.press("Escape")

    def tab(self):
        self.click("[class*=st-key-switcher] [role=radio]")

    def bar(self):
        self.click(", ".join(f"header a[href*={page}]" for page in views.PAGES))

    def back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.evaluate("history.back()")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(f"{READY}, [data-testid=stAlert]", timeout=60_000)

    def act(self):
        actions = {"slider": 7, "drag": 4, "handle_by_key": 2, "transport": 2, "switch": 2, "menu": 4}
        actions |= {"tab": 1, "bar": 0.5, "back": 1.5, "reload": 0.3}
        (name,) = self.random.choices(list(actions), list(actions.values()))
        self.log.append(f"{name} at {self.page.url}")
        # What was aimed at may have gone by the time that it is pressed, as it may for a person.
        with suppress(api.TimeoutError):
            getattr(self, name)()
        self.page.wait_for_timeout(self.pause)


def settled(page):
    """What is shown, once that and the address have held still."""
    page.keyboard.press("Escape")
    before, deadline = None, time.monotonic() + 90
    while time.monotonic() < deadline:
        page.wait_for_function(IDLE, timeout=60_000)
        page.evaluate("window.logitLab?.stage?.clock.playing && logitLab.stage.clock.toggle()")
        page.wait_for_timeout(700)
        if (now := (page.url, page.evaluate(SHOWN))) == before and page.evaluate(IDLE):
            return now
        before = now
    pytest.fail(f"{page.url} never settled")


@pytest.mark.parametrize(("view", "pace"), WALKS)
def test_a_new_tab_shows_what_the_walk_has_led_to(open_page, view, pace):
    page, witness, (pause, throttling) = open_page(), open_page(), PACES[pace]
    open_stage(page, path_of(view))
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttling})
    page.set_default_timeout(2500)
    page.set_default_navigation_timeout(60_000)
    walker = Walker(page, f"{view} {pace} {SEED}", pause)
    for _ in range(LONG_ROUNDS or 2):
        for _ in range(ACTIONS_PER_ROUND):
            walker.act()
        url, shown = settled(page)
        assert not shown["blank"] and not shown["errors"], walker.log
        witness.goto(url)
        fresh = settled(witness)[1]
        differing = {name: (shown[name], fresh[name]) for name in shown if shown[name] != fresh[name]}
        assert not differing, "\n".join([*walker.log, url, str(differing)])
