"""The command line and the table that the benchmarks share."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence

from logit_lab.views import PAGES

VIEWS = [f"{page}/{name}" for page, names in PAGES.items() for name in names]
DEFAULT_VIEWS = [f"{page}/{names[0]}" for page, names in PAGES.items()]


def parser_with_views(description: str | None, default: Sequence[str] = VIEWS) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=default, metavar="PAGE/VIEW")
    return parser


def path_of(view: str) -> str:
    # Naive Bayes has nothing to play until its verdicts are revealed.
    return "/" + view.replace("/", "?view=") + "&reveal=on" * view.endswith("naive_bayes")


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.01 else f"{seconds * 1000:.2f} ms"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]] = ()) -> None:
    """Rows are printed as they come, so a generator shows progress."""
    print_row(*headings)
    print_row(*["---"] * len(headings))
    for row in rows:
        print_row(*row)
