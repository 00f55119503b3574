"""The most work that a link can ask for: every data set and option, with every size at its largest."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from urllib.parse import urlencode

from benchmarks.report import milliseconds, parser_with_views, print_row, print_table
from logit_lab import views
from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Choice, Number
from logit_lab.engine.view import View
from logit_lab.engine.words import Problem

SIZES = ("rows", "k", "steps", "degree", "dimensions", "size")


def heavy_queries(view: View) -> Iterator[dict[str, str]]:
    largest = {s.key: f"{s.high:g}" for s in view.settings if isinstance(s, Number) and s.name in SIZES}
    choices = {s.key: [o for o in s.options if o != UPLOAD] for s in view.settings if isinstance(s, Choice)}
    for chosen in product(*choices.values()):
        yield {**largest, "reveal": "on", **dict(zip(choices, chosen, strict=True))}


def processor_seconds(view: View, query: dict[str, str]) -> float:
    start = time.process_time()
    with suppress(Problem):
        FilmRequest(view, query, "en").result()
    return time.process_time() - start


def main() -> None:
    arguments = parser_with_views(__doc__).parse_args()
    print_table(("View", "Default", "Heaviest", "Its link"))
    for name in arguments.views:
        view = views.find(*name.split("/"))
        processor_seconds(view, {})  # The first film also builds the charts.
        usual = processor_seconds(view, {"seed": "1"})
        seconds, link = max(
            (processor_seconds(view, query), urlencode(FilmRequest(view, query, "en").own_query))
            for query in heavy_queries(view)
        )
        print_row(name, milliseconds(usual), milliseconds(seconds), link)


if __name__ == "__main__":
    main()
