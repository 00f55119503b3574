"""From a link to the first picture, for a visitor with an empty browser cache, on a warm server."""

from statistics import median

from benchmarks.browser import STAGE, chromium, new_visitor, open_until
from benchmarks.floor import FLOOR_TEXT, serve_floor
from benchmarks.report import DEFAULT_VIEWS, milliseconds, parser_with_views, path_of, print_table
from benchmarks.servers import serve


def main() -> None:
    parser = parser_with_views(__doc__, DEFAULT_VIEWS)
    parser.add_argument("--visits", type=int, default=7, help="for each view")
    arguments = parser.parse_args()
    with serve() as app, serve_floor() as empty, chromium() as browser:
        links = {"floor": (empty.url, FLOOR_TEXT)}
        links |= {view: (app.url + path_of(view), STAGE) for view in arguments.views}

        def visit(name: str) -> float:
            with new_visitor(browser) as page:
                return open_until(page, *links[name])

        # The first round warms the servers. Taking turns exposes all to the same noise.
        _, *rounds = [{name: visit(name) for name in links} for _ in range(1 + arguments.visits)]
    times = {name: [visits[name] for visits in rounds] for name in links}
    floor = median(times["floor"])
    print_table(
        ("View", "Median", "× floor", "Fastest", "Slowest"),
        (
            (
                name,
                milliseconds(median(own)),
                f"{median(own) / floor:.2f}",
                *map(milliseconds, (min(own), max(own))),
            )
            for name, own in times.items()
        ),
    )


if __name__ == "__main__":
    main()
