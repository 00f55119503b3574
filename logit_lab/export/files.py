"""The files that a screen offers. Each is made on demand, and waits its turn like any other work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from logit_lab.engine.fits import Descent
from logit_lab.engine.words import Words
from logit_lab.export import tables
from logit_lab.export.results import Results
from logit_lab.export.script import as_script
from logit_lab.export.spreadsheet import as_csv


@dataclass(frozen=True)
class File:
    label: str  # a key of export.toml
    name: str
    make: Callable[[], bytes | str]


def screen_files(results: Results, stem: str) -> Iterator[File]:
    rows = results.rows
    if results.html:
        # Each of its films takes a turn of its own.
        yield File("html_with_rows" if results.is_private else "html", f"{stem}.html", results.html)
    if rows:
        yield _in_turn(results, "data", f"{stem}-data.csv", lambda: as_csv(tables.data(rows)))
    for name, table in results.tables.items():
        yield _in_turn(results, f"table.{name}", f"{stem}-{name}.csv", partial(as_csv, table.items()))


def model_files(results: Results, model: str, stem: str) -> Iterator[File]:
    rows, fit, threshold, stem = results.rows, results.fits[model], results.threshold, f"{stem}-{model}"
    assert rows
    caveat = Words("en", ("export",)).plain(f"caveat.{results.caveat}") if results.caveat else ""
    file = partial(_in_turn, results)
    yield file(
        "predictions", f"{stem}-predictions.csv", lambda: as_csv(tables.predictions(rows, fit, threshold))
    )
    if isinstance(fit, Descent):
        yield file("history", f"{stem}-history.csv", lambda: as_csv(tables.history(fit)))
    yield file("script", f"{stem.replace('-', '_')}.py", lambda: as_script(rows, fit, threshold, caveat))


def _in_turn(results: Results, label: str, name: str, make: Callable[[], bytes]) -> File:
    def wait_and_make() -> bytes:
        with results.turn():
            return make()

    return File(label, name, wait_and_make)
