"""Frames drawn each second while a film plays or something is dragged, and the server's part in it."""

from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Locator, Page, WebSocket

from benchmarks.browser import STAGE, chromium, new_visitor, open_until, wait_for_the_rest
from benchmarks.floor import FLOOR_TEXT, serve_floor
from benchmarks.report import parser_with_views, path_of, print_row, print_table
from benchmarks.servers import serve

QUIET_MS = 200
FILM_SECONDS = 6


class Watch:
    """Measures one page, and counts its WebSocket messages, in both directions, while it does."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.sent = self.received = self.meanwhile = 0
        page.on("websocket", self._listen)

    def _listen(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda _: setattr(self, "sent", self.sent + 1))
        socket.on("framereceived", lambda _: setattr(self, "received", self.received + 1))

    def settle(self) -> None:
        """Wait for the answer to the last release, which is no part of what comes next."""
        self.page.wait_for_timeout(QUIET_MS)
        wait_for_the_rest(self.page)

    def _counting(self, measure: Callable[[], float]) -> float:
        before = self.sent + self.received
        rate = measure()
        self.meanwhile += self.sent + self.received - before
        return rate

    def play(self, seconds: float) -> float | None:
        button = self.page.locator(f"{STAGE} button.play")
        if not button.count():
            return None
        if button.get_attribute("aria-label") == "Play":
            button.click()
        rate = self._counting(lambda: self.page.evaluate("(s) => stopwatch.playingRate(s)", seconds))
        button.click()
        self.settle()
        return rate

    def drag(self, target: Locator, seconds: float) -> float:
        # Handles may overlap, so the target is pressed directly. It can only capture a mouse that is down.
        self.page.mouse.move(0, 0)
        self.page.mouse.down()
        box = target.evaluate("(node) => node.getBoundingClientRect().toJSON()")
        centre = {"clientX": box["x"] + box["width"] / 2, "clientY": box["y"] + box["height"] / 2}
        target.dispatch_event("pointerdown", {"pointerId": 1, **centre})
        rate = self._counting(
            partial(target.evaluate, "(node, s) => stopwatch.draggingRate(node, s)", seconds)
        )
        target.dispatch_event("change")
        self.page.mouse.up()
        self.settle()
        return rate


def draggables(page: Page) -> Iterator[tuple[str, Locator]]:
    stage = page.locator(STAGE)
    for dial in stage.locator("input[type=range]").all():
        yield dial.get_attribute("aria-label") or "", dial
    # A data point has a handle once it is selected.
    for next_point in stage.locator(".for-keyboard").all()[:1]:
        next_point.dispatch_event("click")
    for handle in stage.locator("[data-handle]:visible").all():
        yield handle.get_attribute("data-handle") or "", handle


def measure(page: Page, url: str, play_seconds: float, drag_seconds: float) -> tuple[object, ...]:
    watch = Watch(page)
    open_until(page, url, STAGE)
    watch.settle()
    opening = watch.sent
    playing = watch.play(play_seconds)
    drags = [(watch.drag(target, drag_seconds), name) for name, target in draggables(page)]
    return (
        "" if playing is None else f"{playing:.0f}",
        len(drags),
        "{:.0f} ({})".format(*min(drags)) if drags else "",
        watch.meanwhile,
        watch.sent - opening,
    )


def main() -> None:
    parser = parser_with_views(__doc__)
    parser.add_argument("--play", type=float, default=2, help="seconds of each film")
    parser.add_argument("--drag", type=float, default=2, help="seconds for each handle and dial")
    arguments = parser.parse_args()
    if arguments.play >= FILM_SECONDS:
        parser.error(f"A film ends after {FILM_SECONDS} seconds.")
    with serve() as app, serve_floor() as empty, chromium() as browser:
        print_table(
            (
                "View",
                "Playing, frames/s",
                "Drags",
                "Slowest drag, frames/s",
                "Messages meanwhile",
                "Sent on release",
            )
        )
        with new_visitor(browser) as page:
            open_until(page, empty.url, FLOOR_TEXT)
            wait_for_the_rest(page)
            idle = page.evaluate("(s) => stopwatch.idleRate(s)", arguments.play)
            print_row("floor, drawing nothing", f"{idle:.0f}", *[""] * 4)
        for view in arguments.views:
            with new_visitor(browser) as page:
                print_row(view, *measure(page, app.url + path_of(view), arguments.play, arguments.drag))


if __name__ == "__main__":
    main()
