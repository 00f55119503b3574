"""How the picture follows a held slider and an arrow key, on settings that the server has not computed."""

from itertools import count
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from benchmarks.browser import STAGE, chromium, new_visitor, open_until, wait_for_the_rest
from benchmarks.floor import FLOOR_TEXT, serve_floor
from benchmarks.report import DEFAULT_VIEWS, milliseconds, parser_with_views, path_of, print_row, print_table
from benchmarks.servers import serve

FOLLOW = Path(__file__).with_name("follow.js").read_text("utf-8")
# A slider with few notches is swept in less time, or it could not ask for enough pictures.
LONGEST_SECONDS, NOTCHES_A_SECOND = 2, 20
KEY_PRESSES = 5
BOXES = """(thumb) => {
  thumb.scrollIntoView({ block: "nearest" });
  return [thumb, thumb.parentNode].map((node) => node.getBoundingClientRect().toJSON());
}"""

_seeds = count(1)


class Slider:
    """One of Streamlit's own. Its notches are counted from 0 to `last`."""

    def __init__(self, widget: Locator) -> None:
        self.page, self.input = widget.page, widget.locator("input")
        self.thumb = self.input.locator("../..")
        self.name = self.input.get_attribute("aria-label") or ""
        self.last: int = self.input.evaluate("({ min, max, step }) => Math.round((max - min) / step)")


def sliders(page: Page) -> list[Slider]:
    wait_for_the_rest(page)
    widgets = page.get_by_test_id("stSlider").filter(has=page.locator("input:enabled"))
    return [Slider(widget) for widget in widgets.all()]


def fresh(page: Page, url: str, view: str) -> list[Slider]:
    open_until(page, f"{url}{path_of(view)}&seed={next(_seeds)}", STAGE)
    return sliders(page)


def sweep(slider: Slider) -> tuple[object, ...]:
    """From its left end to its right, by the mouse."""
    page = slider.page
    slider.input.press("Home")
    slider.input.blur()
    page.wait_for_timeout(1500)
    thumb, track = slider.thumb.evaluate(BOXES)
    height = thumb["y"] + thumb["height"] / 2
    page.mouse.move(thumb["x"] + thumb["width"] / 2, height)
    page.wait_for_timeout(300)
    page.mouse.down()
    seconds = min(LONGEST_SECONDS, slider.last / NOTCHES_A_SECOND)
    script = f"(input, given) => {{ {FOLLOW.replace('export ', '')} return follow(input, ...given); }}"
    seen = slider.input.evaluate(script, [track | {"y": height}, seconds])
    page.mouse.up()
    return f"{seen['notches']:.0f}", f"{seen['pictures']:.0f}", f"{1000 * seen['behind']:,.0f} ms"


def key_press(slider: Slider, picture: str, focused_seconds: float) -> float:
    page = slider.page
    wait_for_the_rest(page)
    page.evaluate("(picture) => stopwatch.arm(picture)", picture)
    slider.input.focus()
    page.wait_for_timeout(1000 * focused_seconds)
    page.keyboard.press("ArrowRight", delay=80)
    return page.evaluate("stopwatch.repaint")


def key_times(browser: Browser, url: str, floor_url: str, view: str) -> tuple[object, ...]:
    times: dict[str, list[float]] = {"floor": [], "focused": [], "cold": []}
    with new_visitor(browser) as page, new_visitor(browser) as floor_page:
        open_until(floor_page, floor_url, FLOOR_TEXT)
        for _ in range(KEY_PRESSES):
            for name, seconds in (("focused", 1), ("cold", 0)):
                slider = fresh(page, url, view)[0]
                page.wait_for_timeout(500)
                times[name].append(key_press(slider, STAGE, seconds))
                times["floor"].append(key_press(sliders(floor_page)[0], FLOOR_TEXT, 0.3))
    floor, *others = map(median, times.values())
    return milliseconds(floor), *(f"{milliseconds(own)}, {own / floor:.1f}×" for own in others)


def main() -> None:
    views = parser_with_views(__doc__, [*DEFAULT_VIEWS[:4], "binary/function"]).parse_args().views
    with serve() as app, serve_floor() as empty, chromium() as browser:
        print_table(("View", "Slider", "Notches a second", "Pictures a second", "Furthest behind"))
        for view in views:
            with new_visitor(browser) as page:
                for place in range(len(fresh(page, app.url, view))):
                    slider = fresh(page, app.url, view)[place]
                    print_row(view, slider.name, *sweep(slider))
        print()
        print_table(("View", "The empty app's key", "After a second's focus", "Cold"))
        for view in views:
            print_row(view, *key_times(browser, app.url, empty.url, view))


if __name__ == "__main__":
    main()
