"""The most work that a link can ask for: every data set and option, with every size at its largest."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from urllib.parse import urlencode

from benchmarks.report import milliseconds, parser_with_views, print_row, print_table
from ui import views
from ui.offers import UPLOAD
from ui.production import Production
from ui.settings import Choice, Number
from ui.text import Problem
from ui.view import View

SIZES = ("rows", "k", "steps", "degree", "dimensions", "size")


def heavy_queries(view: View) -> Iterator[dict[str, str]]:
    largest = {s.key: f"{s.high:g}" for s in view.settings if isinstance(s, Number) and s.name in SIZES}
    choices = {s.key: [o for o in s.options if o != UPLOAD] for s in view.settings if isinstance(s, Choice)}
    for chosen in product(*choices.values()):
        yield {**largest, "reveal": "on", **dict(zip(choices, chosen, strict=True))}


def processor_seconds(view: View, query: dict[str, str]) -> float:
    start = time.process_time()
    with suppress(Problem):
        Production(view, query, "en").show()
    return time.process_time() - start


def main() -> None:
    arguments = parser_with_views(__doc__).parse_args()
    print_table(("View", "Default", "Heaviest", "Its link"))
    for name in arguments.views:
        view = views.find(*name.split("/"))
        processor_seconds(view, {})  # The first film also builds the charts.
        usual = processor_seconds(view, {"seed": "1"})
        seconds, link = max(
            (processor_seconds(view, query), urlencode(Production(view, query, "en").own_query))
            for query in heavy_queries(view)
        )
        print_row(name, milliseconds(usual), milliseconds(seconds), link)


if __name__ == "__main__":
    main()
