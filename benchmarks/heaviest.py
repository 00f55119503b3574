"""The most work that a link can ask for: every data set and option, with every size at its largest.

Then every export of each view's heaviest link, with built-in data and with the largest upload, from a real
server on which a bystander moves a slider.
"""

import asyncio
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from urllib.parse import urlencode

import numpy as np

from benchmarks.exporting import ExportingTab
from benchmarks.report import milliseconds, parser_with_views, print_row, print_table
from benchmarks.servers import serve
from benchmarks.tab import new_tab
from benchmarks.upload import CROWDS, PATIENCE_SECONDS, bystand, invented_csv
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


def heaviest_link(name: str) -> dict[str, str]:
    view = views.find(*name.split("/"))
    processor_seconds(view, {})  # The first film also builds the charts.
    usual = processor_seconds(view, {"seed": "1"})
    timed = [(processor_seconds(view, query), query) for query in heavy_queries(view)]
    most, query = max(timed, key=lambda pair: pair[0])
    query = FilmRequest(view, query, "en").own_query
    print_row(name, milliseconds(usual), milliseconds(most), urlencode(query))
    return query


async def export_from(tab: ExportingTab, name: str, path: str, waits: list[float]) -> list[float]:
    """Prints a row, and gives the bystander's waits during the exports."""
    await tab.open(path)
    before, seconds = len(waits), await tab.export_everything()
    slowest, meanwhile = max(seconds, key=seconds.__getitem__), waits[before:]
    script = max((taken for label, taken in seconds.items() if label.startswith("Python")), default=0)
    times = (milliseconds(taken) if taken else "" for taken in (script, max(meanwhile, default=0)))
    print_row(name, len(seconds) - 1, f"{slowest}: {milliseconds(seconds[slowest])}", *times)
    return meanwhile


async def exports(url: str, links: Mapping[str, Mapping[str, str]]) -> None:
    def path(name: str, **more: str) -> str:
        return f"/{name.replace('/', '?view=')}&{urlencode({**links[name], **more})}"

    alone, waits, meanwhile = list[float](), list[float](), list[float]()
    await bystand(url, alone, moves=10)
    bystander = asyncio.create_task(bystand(url, waits))
    print_table(("Exports of", "Files", "Slowest", "Python script", "Bystander's worst"))
    async with new_tab(url, PATIENCE_SECONDS) as plain:
        tab = ExportingTab(url, plain.socket, PATIENCE_SECONDS)
        for name in links:
            meanwhile += await export_from(tab, name, path(name), waits)
        await tab.open("/your_data")
        await tab.upload("largest.csv", await asyncio.to_thread(invented_csv, *CROWDS["largest"][1:3], 0))
        meanwhile += await export_from(tab, "your_data, upload", "/your_data", waits)
        for name in links:
            options = views.find(*name.split("/")).data_options
            if options and UPLOAD in options.sets:
                meanwhile += await export_from(tab, f"{name}, upload", path(name, data=UPLOAD), waits)
    if bystander.done():
        bystander.result()
    bystander.cancel()
    usual, during = (milliseconds(float(np.percentile(times, 95))) for times in (alone, meanwhile))
    print(f"\nThe bystander's p95: {usual} alone, and {during} over {len(meanwhile)} moves during exports.")


def main() -> None:
    arguments = parser_with_views(__doc__).parse_args()
    print_table(("View", "Default", "Heaviest", "Its link"))
    links = {name: heaviest_link(name) for name in arguments.views}
    print()
    with serve() as server:
        asyncio.run(exports(server.url, links))


if __name__ == "__main__":
    main()
