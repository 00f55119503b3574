"""A seeded random walk. Wherever it ends, the stage is drawn, and a new tab on that address shows the same.

LOGIT_LAB_WALK=5 makes it that many rounds from every view, at every pace, in every browser.
LOGIT_LAB_WALK_SEED changes the route.
"""

import json
import os
import random
import time

import pytest

from logit_lab import views
from tests.app.test_choices import STAFF
from tests.browser.line import line_to
from tests.browser.tabs import BROWSERS, tab_in
from tests.films import VIEW_IDS, path_of

LONG_ROUNDS = int(os.environ.get("LOGIT_LAB_WALK", 0))
SEED = os.environ.get("LOGIT_LAB_WALK_SEED", "")
PACES = {"person": 0.25, "repeat": 0.015, "slow_processor": 0.015}  # seconds between actions
SHORT = [
    ("chromium", "binary/train", "repeat"),
    ("chromium", "generative/naive_bayes", "repeat"),
    ("firefox", "multiclass/train", "person"),
    ("webkit", "binary/train", "person"),
]
LONG = [
    (browser, view, pace)
    for browser in BROWSERS
    for view in VIEW_IDS
    for pace in PACES
    if browser == "chromium" or pace != "slow_processor"  # No other can be slowed down.
]
# Each round has one of each of these, among so many others.
IN_EVERY_ROUND = ["sweep", "sweep_with_escape", "sweep_with_outage"]
OTHERS_PER_ROUND = 5
WEIGHTS = {
    "slider_by_key": 5,
    "sweep": 3,
    "drag": 4,
    "handle_by_key": 2,
    "transport": 2,
    "switch": 2,
    "menu": 4,
}
WEIGHTS |= {"view": 1, "bar": 0.5, "back": 1.5, "reload": 0.3}

SHOWN = """(() => {
  const texts = (root, selector) => [...root.querySelectorAll(selector)].map((node) => node.textContent);
  const stage = document.querySelector(".st-key-stage") && logitLab.stage.root;
  return {
    heading: texts(document, "h1, [data-testid=stAlert], .st-key-notice"),
    table: texts(document, ".st-key-caveats, .sheet, .st-key-terms label:has(:checked), .st-key-pin"),
    controls: texts(document, ".st-key-controls :is([data-testid=stSliderThumbValue], [aria-checked=true])"),
    data: texts(document, ".st-key-menus [data-testid=stPopoverButton] p").slice(0, 1),
    words: stage && texts(stage, ".formula, .reading, .now, .heading b, .picture text").sort(),
    traces: stage && texts(stage, ".mark-line path[stroke-opacity='0.3']").length,
    faults: [
      ...texts(document, "[data-testid=stException]"),
      ...(stage ? texts(stage, ".preview:not([hidden])") : []),
      stage?.querySelector(".picture:not(:has(svg path))") && "a blank panel",
      stage && logitLab.stage.panels.some((panel) => panel.origin) && "frozen axes",
    ].filter(Boolean),
  };
})()"""
ONLINE = "!!document.querySelector('[data-test-connection-state=CONNECTED]')"
IDLE = f"""!!({ONLINE} && document.querySelector("[data-test-script-state=notRunning]")
  && document.querySelector("h1") && !document.querySelector("[data-testid=stSkeleton]")
  && (!document.querySelector(".st-key-stage")
    || window.logitLab?.stage?.revision && !logitLab.stage.outbox.id && !logitLab.stage.message.preview))"""
PICK = """((selector, share) => {
  const roots = [document, window.logitLab?.stage?.root].filter(Boolean);
  const all = roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const inSight = all.filter((node) => {
    const { width, top, bottom } = node.getBoundingClientRect();
    return width && top >= 0 && bottom < innerHeight && getComputedStyle(node).visibility === "visible";
  });
  window.picked = inSight[Math.floor(share * inSight.length)];
  return picked && { ...picked.getBoundingClientRect().toJSON(), window: [innerWidth, innerHeight] };
})"""
SLIDER = "input[type=range]:enabled"
TRACK = f"[data-testid=stSlider] :has(> * > * > {SLIDER})"
IN_MENU = "[data-testid=stPopoverBody]"


class Walker:
    """What it aims at may have gone by the time that it is pressed, as it may for a person."""

    def __init__(self, tab, line, seed, pause):
        self.tab, self.line, self.random, self.pause = tab, line, random.Random(seed), pause
        self.start = tab.read("location.href")

    def pick(self, selector):
        return self.tab.read(f"{PICK}({json.dumps(selector)}, {self.random.random()})")

    def point(self, box, across=0, down=0):
        spot = box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2 + down
        self.tab.move(*(min(max(at, 1), edge - 2) for at, edge in zip(spot, box["window"], strict=True)))

    def click(self, selector):
        if box := self.pick(selector):
            self.point(box)
            self.tab.down()
            self.tab.up()

    def hold_key(self, selector):
        if self.pick(selector):
            self.tab.read("window.picked?.focus()")
            key = self.random.choice(["ArrowLeft", "ArrowRight", "ArrowUp", "Home"])
            for _ in range(self.random.choice([1, 2, 8])):
                self.tab.key_down(key)
                time.sleep(min(self.pause, 0.1))
            self.tab.key_up(key)

    def sweep(self, midway=lambda: None, inside=""):
        if box := self.pick(f"{inside} {TRACK}"):
            stops = [self.random.uniform(-0.45, 0.45) * box["width"] for _ in range(4)]
            self.point(box, stops[0])
            self.tab.down()
            self.point(box, stops[1])
            time.sleep(self.random.choice([0, 0.5]))
            midway()
            for stop in stops[2:]:
                self.point(box, stop)
                time.sleep(self.pause)
            self.tab.up()

    def sweep_with_escape(self):
        inside = self.open_menu() if self.random.random() < 0.5 else ""
        self.sweep(lambda: self.tab.press("Escape"), inside)
        self.tab.press("Escape")

    def sweep_with_outage(self):
        is_back_in_time = self.random.random() < 0.5

        def mend():
            self.line.mend()
            self.tab.until(ONLINE)

        def cut():
            self.line.cut()
            self.tab.until(f"!{ONLINE}")
            if is_back_in_time:
                mend()

        # A script that Streamlit is still loading would be lost for good.
        self.tab.until(IDLE)
        self.sweep(cut)
        mend()

    def slider_by_key(self):
        self.hold_key(SLIDER)

    def handle_by_key(self):
        self.hold_key("[data-handle]")

    def drag(self):
        if box := self.pick("[data-handle], .surface.clickable"):
            by = [self.random.randint(-80, 80) for _ in "xy"]
            self.point(box, *(by if box["width"] > 100 else (0, 0)))
            self.tab.down()
            self.point(box, *by)
            self.tab.up()

    def transport(self):
        self.click(".timeline button")

    def switch(self):
        self.click(".st-key-controls :is([role=radio], [data-testid=stCheckbox] label, .st-key-lost_edits a)")

    def open_menu(self):
        self.click(":is(.st-key-data_menu, .st-key-more_menu, [class*=st-key-preset]) button")
        self.tab.within(
            2.5, f"!!document.querySelector('{IN_MENU} :is(input, [role=radio]), [role=menuitem]')"
        )
        return IN_MENU

    def menu(self):
        self.open_menu()
        if (chance := self.random.random()) < 0.3:
            self.hold_key(f"{IN_MENU} input:is([type=range], [type=number]):enabled")
        elif chance < 0.6:
            self.sweep(inside=IN_MENU)
        self.click(f"{IN_MENU} [role=radio], [role=menuitem]")
        self.tab.press("Escape")

    def view(self):
        self.click("[class*=st-key-switcher] [role=radio]")

    def bar(self):
        self.click(", ".join(f"header a[href*={page}]" for page in views.PAGES))

    def back(self):
        if (here := self.tab.read("location.href")) != self.start:
            self.tab.read("history.back()")
            self.tab.within(1, f"location.href !== {json.dumps(here)}")

    def reload(self):
        self.tab.reload()
        self.tab.until(IDLE)

    def walk_a_round(self):
        names = IN_EVERY_ROUND + self.random.choices(
            list(WEIGHTS), list(WEIGHTS.values()), k=OTHERS_PER_ROUND
        )
        self.random.shuffle(names)
        for name in names:
            print(name, "at", self.tab.read("location.href"))
            getattr(self, name)()
            time.sleep(self.pause)


class TableWalker(Walker):
    """On the page for a visitor's own table."""

    def part(self):
        self.click(".st-key-sentence button")
        self.choose()

    def menu(self):
        self.click(":is(.st-key-add_term, .st-key-picture_menu) button")
        self.choose()

    def choose(self):
        inside = "[data-testid=stCheckbox] label, .st-key-products button, [role=combobox]"
        choices = f"[role=menuitem], {IN_MENU} :is({inside})"
        self.tab.within(2.5, f"!!document.querySelector('{choices}')")
        self.click(choices)
        time.sleep(self.pause)
        self.click("[role=option]")
        self.tab.press("Escape")

    def switch(self):
        self.click(".st-key-terms label, .st-key-pin button, [class*=st-key-top_undo] button")

    def walk_a_round(self):
        for name in self.random.choices(["part", "menu", "switch", "slider_by_key"], [3, 3, 4, 1], k=8):
            getattr(self, name)()
            time.sleep(self.pause)
        # Neither a refusal nor a question about a change outlasts a reload.
        while settled(self.tab) and self.pick(passing := ".st-key-answers button, .st-key-dismiss button"):
            self.click(passing)


def settled(tab):
    """The address and what is shown, once they have held still."""
    tab.press("Escape")
    before, deadline = None, time.monotonic() + 90
    while time.monotonic() < deadline:
        tab.until(IDLE)
        tab.read("window.logitLab?.stage?.clock.playing && logitLab.stage.clock.toggle()")
        time.sleep(0.7)
        if (now := tab.read(f"{IDLE} && [location.href, {SHOWN}]")) and now == before:
            return now
        before = now
    pytest.fail(f"{before} never settled")


@pytest.mark.parametrize(("name", "view", "pace"), LONG if LONG_ROUNDS else SHORT)
def test_a_new_tab_shows_what_the_walk_has_led_to(request, server, name, view, pace):
    with line_to(server) as line, tab_in(name, request) as tab:
        tab.open(line.url + path_of(view))
        tab.until(IDLE)
        if pace == "slow_processor":
            tab.slow_down(3)
        walker = Walker(tab, line, f"{name} {view} {pace} {SEED}", PACES[pace])
        for _ in range(LONG_ROUNDS or 2):
            walker.walk_a_round()
            url, shown = settled(tab)
            assert not shown["faults"], url
            with tab.another() as witness:
                witness.open(url)
                fresh = settled(witness)[1]
                differing = [(shown[part], fresh[part]) for part in shown if shown[part] != fresh[part]]
                assert not differing, f"{url}: {differing}"


@pytest.mark.parametrize("pace", PACES if LONG_ROUNDS else ["person"])
@pytest.mark.parametrize("content", [STAFF, None], ids=["own", "example"])
def test_a_reload_shows_what_the_walk_through_a_table_has_led_to(request, server, content, pace):
    with tab_in("chromium", request) as tab:
        tab.open(f"{server}/your_data")
        tab.until(IDLE)
        if content:
            file = {"name": "staff.csv", "mimeType": "text/csv", "buffer": content}
            tab.page.set_input_files("input[type=file]", file)
            tab.until("!!document.querySelector('[data-testid=stPageLink]')")
        walker, seen = TableWalker(tab, None, f"{pace} {SEED}", PACES[pace]), [settled(tab)]
        for _ in range(LONG_ROUNDS or 2):
            walker.walk_a_round()
            seen.append(shown := settled(tab))
            assert not shown[1]["faults"]
            tab.reload()
            tab.until(
                f"{IDLE} && document.querySelector('h1').textContent === {json.dumps(shown[1]['heading'][0])}"
            )
            assert settled(tab) == shown
            # A column goes out or in, and back. The last one is refused twice.
            for _ in range(2):
                tab.page.locator("[class*=st-key-terms_ticks] label").last.click()
                settled(tab)
            for dismiss in tab.page.locator(".st-key-dismiss button").all():
                dismiss.click()
            assert settled(tab) == shown
        assert seen[0] != seen[-1], "the walk changed nothing"
