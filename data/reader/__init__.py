"""Users' files as data sets: `read_table` finds the cells, and `build_dataset` interprets them."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from ..dataset import Dataset
from ..messages import DataError, Message
from . import limits
from .build import Reading, build_dataset
from .header import NO_HEADER
from .label import default_label
from .numerals import DECIMAL_MARKS
from .report import LeftOutRows
from .table import Table, read_table
from .text import ENCODINGS, SEPARATORS
from .workbook import list_sheets

__all__ = [
    "DECIMAL_MARKS",
    "ENCODINGS",
    "NO_HEADER",
    "SEPARATORS",
    "LeftOutRows",
    "Reading",
    "Table",
    "build_dataset",
    "default_label",
    "limits",
    "list_sheets",
    "read_dataset",
    "read_table",
]


def read_dataset(
    path_or_bytes: str | PathLike[str] | bytes,
    *,
    label: str | None = None,
    features: Sequence[str] | None = None,
    positive: str | None = None,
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
    if isinstance(path_or_bytes, str | PathLike):
        content = _read_file(Path(path_or_bytes))
    else:
        content = bytes(path_or_bytes)
    table = read_table(
        content, encoding=encoding, separator=separator, decimal=decimal, header_row=header_row, sheet=sheet
    )
    return build_dataset(table, label=label, features=features, positive=positive).dataset


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.MAX_FILE_MB * limits.MEGABYTE + 1)  # enough to tell that it is too large
    except (OSError, ValueError) as error:
        raise DataError(Message("cannot_open", path=str(path))) from error
