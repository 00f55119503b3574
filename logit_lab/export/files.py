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
    rows, in_turn = results.rows, results.turn()
    if results.html:
        # Each of its films takes a turn of its own.
        yield File("html_with_rows" if results.is_private else "html", f"{stem}.html", results.html)
    if rows:
        yield File("data", f"{stem}-data.csv", in_turn(lambda: as_csv(tables.data(rows))))
    for name, table in results.tables.items():
        yield File(f"table.{name}", f"{stem}-{name}.csv", in_turn(partial(as_csv, table.items())))


def model_files(results: Results, model: str, stem: str) -> Iterator[File]:
    rows, fit, threshold, stem = results.rows, results.fits[model], results.threshold, f"{stem}-{model}"
    assert rows
    caveat = Words("en", ("export",)).plain(f"caveat.{results.caveat}") if results.caveat else ""
    in_turn = results.turn()
    predictions = in_turn(lambda: as_csv(tables.predictions(rows, fit, threshold)))
    yield File("predictions", f"{stem}-predictions.csv", predictions)
    if isinstance(fit, Descent):
        yield File("history", f"{stem}-history.csv", in_turn(lambda: as_csv(tables.history(fit))))
    script = in_turn(lambda: as_script(rows, fit, threshold, caveat))
    yield File("script", f"{stem.replace('-', '_')}.py", script)
