"""From the release of a slider to the repainted picture, for settings that the server has not seen."""

from statistics import median

from playwright.sync_api import Locator, Page

from benchmarks.browser import STAGE, chromium, new_visitor, open_until, wait_for_the_rest
from benchmarks.floor import FLOOR_TEXT, serve_floor
from benchmarks.report import milliseconds, parser_with_views, path_of, print_row, print_table
from benchmarks.servers import serve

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


def uncached_times(page: Page, floor: Slider, moves: int) -> tuple[dict[str, list[float]], list[float]]:
    """Each slider visits the stops nearest its default, and goes back. Only a new film counts.

    The floor's slider moves just as often, in turn, so that both pages are as warm and meet the same noise.
    """
    seen = {film_identity(page)}
    times: dict[str, list[float]] = {}
    floor_times, floor_stops = [], iter(floor.nearest(floor.last))
    in_sight = sliders(page)
    for slider in in_sight:
        for stop in [*slider.nearest(max(2, moves // len(in_sight))), slider.default]:
            floor_times.append(floor.move(next(floor_stops), FLOOR_TEXT))
            seconds = slider.move(stop, STAGE)
            wait_for_the_rest(page)
            if film_identity(page) not in seen:
                times.setdefault(slider.name, []).append(seconds)
            seen.add(film_identity(page))
    return times, floor_times


def figures(times: dict[str, list[float]], floor: list[float]) -> tuple[object, ...]:
    if not times:
        return 0, "", "", "", "no slider needs a new film"
    slowest, name = max((median(seconds), name) for name, seconds in times.items())
    pooled = [seconds for own in times.values() for seconds in own]
    medians = median(pooled), median(floor)
    ratio = f"{medians[0] / medians[1]:.1f}"
    return len(pooled), *map(milliseconds, medians), ratio, f"{name}, {milliseconds(slowest)}"


def main() -> None:
    parser = parser_with_views(__doc__)
    parser.add_argument("--moves", type=int, default=20, help="for each view, shared among its sliders")
    arguments = parser.parse_args()
    with serve() as app, serve_floor() as empty, chromium() as browser:
        print_table(("View", "Moves", "Median", "Floor", "× floor", "Slowest slider"))
        for view in arguments.views:
            with new_visitor(browser) as page, new_visitor(browser) as floor_page:
                open_until(floor_page, empty.url, FLOOR_TEXT)
                open_until(page, app.url + path_of(view), STAGE)
                print_row(view, *figures(*uncached_times(page, sliders(floor_page)[0], arguments.moves)))


if __name__ == "__main__":
    main()
