"""Users' files as data sets: `read_table` finds the cells, and `build_dataset` interprets them."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..dataset import Dataset
from ..messages import DataError, Message
from . import limits
from .build import Reading, build_dataset
from .encodings import encoding_question
from .guesses import Guess, guess, merged
from .header import NO_HEADER
from .label import default_label
from .numerals import DECIMAL_MARKS
from .table import Table, read_table
from .terms import Term
from .text import ENCODINGS, SEPARATORS
from .workbook import list_sheets

__all__ = [
    "DECIMAL_MARKS",
    "ENCODINGS",
    "NO_HEADER",
    "SEPARATORS",
    "Guess",
    "Reading",
    "Table",
    "Term",
    "build_dataset",
    "default_label",
    "encoding_question",
    "guess",
    "limits",
    "list_sheets",
    "merged",
    "read_dataset",
    "read_table",
    "readings",
    "suggest_options",
]


def read_dataset(
    path_or_bytes: str | PathLike[str] | bytes,
    *,
    label: str | None = None,
    features: Sequence[str] | None = None,
    positive: str | None = None,
    count: str | None = None,
    trials: str | None = None,
    failures: str | None = None,
    kinds: Mapping[str, str] | None = None,
    baselines: Mapping[str, str] | None = None,
    steps: Mapping[str, float] | None = None,
    missing: Mapping[str, Sequence[float | str]] | None = None,
    leave_out: Sequence[str] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read a CSV, TSV, text or Excel file, or raise a DataError that says why not.

    The label defaults to the last column, and whatever else is left as None is detected. `header_row`
    counts from 1, and 0 means that there is no header. `dataset.notes` tells what was assumed or left out.
    """
    table = read_table(
        _content(path_or_bytes),
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        header_row=header_row,
        sheet=sheet,
    )
    return build_dataset(
        table,
        label=label,
        features=features,
        positive=positive,
        count=count,
        trials=trials,
        failures=failures,
        kinds=kinds,
        baselines=baselines,
        steps=steps,
        missing=missing,
        leave_out=leave_out,
    ).dataset


def suggest_options(source: str | PathLike[str] | bytes, **format_options: Any) -> dict[str, Any]:
    """Options for `read_dataset` that read the file as its owner probably means it.

    `format_options` are those of `read_table`. They are part of the result, which therefore stands alone.
    """
    return merged(guess(read_table(_content(source), **format_options)), format_options)


def readings(source: str | PathLike[str] | bytes) -> list[dict[str, Any]]:
    """Options for `read_dataset`: those of `suggest_options`, then each that is one answer away."""
    return [suggest_options(source)]


def _content(source: str | PathLike[str] | bytes) -> bytes:
    if not isinstance(source, str | PathLike):
        return bytes(source)
    try:
        with Path(source).open("rb") as file:
            return file.read(limits.MAX_FILE_MB * limits.MEGABYTE + 1)  # enough to tell that it is too large
    except (OSError, ValueError) as error:
        raise DataError(Message("cannot_open", path=str(source))) from error
