"""From the release of a slider to the repainted picture, for settings that the server has not seen."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator, Page

from benchmarks.browser import STAGE, chromium, new_visitor, open_until, wait_for_the_rest
from benchmarks.floor import FLOOR_TEXT, serve_floor
from benchmarks.report import milliseconds, parser_with_views, path_of, print_table
from benchmarks.servers import serve

FLOOR_MOVES_PER_VIEW = 4
# Long enough for the slider's own drawing to be over before the release.
PAUSE_MS = 100
BOXES = """(thumb) => {
  thumb.scrollIntoView({ block: "nearest" });
  return [thumb, thumb.parentNode].map((node) => node.getBoundingClientRect().toJSON());
}"""


class Slider:
    """A native slider, moved by the mouse. Positions are counted in stops from its left end."""

    def __init__(self, widget: Locator) -> None:
        self.page, self.input = widget.page, widget.locator("input")
        self.thumb = self.input.locator("../..")
        self.name = self.input.get_attribute("aria-label") or ""
        self.last, self.default = self._stops_to("max"), self._stops_to("value")

    def _stops_to(self, end: str) -> int:
        return self.input.evaluate("(input, end) => Math.round((input[end] - input.min) / input.step)", end)

    def nearest(self, count: int) -> list[int]:
        return sorted(range(self.last + 1), key=lambda stop: abs(stop - self.default))[1 : count + 1]

    def move(self, stop: int, picture: str) -> float:
        """Seconds until the picture shows it."""
        wait_for_the_rest(self.page)
        thumb, track = self.thumb.evaluate(BOXES)
        self.page.mouse.move(thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + track["width"] * stop / self.last, track["y"] + track["height"] / 2)
        self.page.evaluate("(picture) => stopwatch.arm(picture)", picture)
        self.page.wait_for_timeout(PAUSE_MS)
        self.page.mouse.up()
        return self.page.evaluate("stopwatch.repaint")


def sliders(page: Page) -> list[Slider]:
    wait_for_the_rest(page)
    widgets = page.get_by_test_id("stSlider").filter(has=page.locator("input:enabled"))
    return [Slider(widget) for widget in widgets.all()]


def film_identity(page: Page) -> str:
    return page.evaluate("logitLab.stage.message.identity")


def uncached_times(page: Page, moves: int) -> dict[str, list[float]]:
    """Each slider visits the stops nearest its default, and goes back. Only a new film counts."""
    seen = {film_identity(page)}
    times: dict[str, list[float]] = {}
    in_sight = sliders(page)
    for slider in in_sight:
        for stop in slider.nearest(max(2, moves // len(in_sight))):
            seconds = slider.move(stop, STAGE)
            if film_identity(page) not in seen:
                times.setdefault(slider.name, []).append(seconds)
            seen.add(film_identity(page))
        slider.move(slider.default, STAGE)
        seen.add(film_identity(page))
    return times


def floor_times(slider: Slider) -> list[float]:
    stops = [*slider.nearest(FLOOR_MOVES_PER_VIEW - 1), slider.default]
    return [slider.move(stop, FLOOR_TEXT) for stop in stops]


def rows(floor: list[float], views: dict[str, dict[str, list[float]]]) -> Iterator[tuple[object, ...]]:
    def figures(times: list[float]) -> tuple[object, ...]:
        return len(times), milliseconds(median(times)), f"{median(times) / median(floor):.1f}"

    yield "floor", *figures(floor), ""
    for view, times in views.items():
        if not times:
            yield view, 0, "", "", "no slider needs a new film"
            continue
        slowest, name = max((median(seconds), name) for name, seconds in times.items())
        pooled = [seconds for own in times.values() for seconds in own]
        yield view, *figures(pooled), f"{name}, {milliseconds(slowest)}"


def main() -> None:
    parser = parser_with_views(__doc__)
    parser.add_argument("--moves", type=int, default=10, help="for each view, shared among its sliders")
    arguments = parser.parse_args()
    floor: list[float] = []
    views = {}
    with serve() as app, serve_floor() as empty, chromium() as browser, new_visitor(browser) as floor_page:
        open_until(floor_page, empty.url, FLOOR_TEXT)
        floor_slider = sliders(floor_page)[0]
        floor_times(floor_slider)
        for view in arguments.views:
            with new_visitor(browser) as page:
                open_until(page, app.url + path_of(view), STAGE)
                views[view] = uncached_times(page, arguments.moves)
            # Taking turns exposes both to the same noise.
            floor += floor_times(floor_slider)
    print_table(("View", "Moves", "Median", "× floor", "Slowest slider"), rows(floor, views))


if __name__ == "__main__":
    main()
