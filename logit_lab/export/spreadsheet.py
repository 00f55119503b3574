"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from logit_lab.engine.work_queue import tracked

# Pairs rather than a mapping, because a visitor's column may have the same name as one of ours.
Columns = Iterable[tuple[str, Any]]

CELLS_AT_A_TIME = 50_000
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
# Where the local separator is a semicolon or a tab, a new cell can start in the middle of ours.
_FORMULA_START = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])')


def as_csv(columns: Columns) -> bytes:
    """The byte-order mark tells Excel that the text is UTF-8."""
    names, values = zip(*columns, strict=True)
    file = io.TextIOWrapper(content := io.BytesIO(), encoding="utf-8-sig", newline="")
    writer = csv.writer(file)
    writer.writerow(map(defused, names))
    writer.writerows(text_rows(values))
    file.flush()
    return content.getvalue()


def text_rows(columns: Sequence[Any]) -> Iterator[tuple[str, ...]]:
    """A few rows are made at a time: as strings, a large table would take ten times the memory."""
    size = max(1, CELLS_AT_A_TIME // len(columns))
    for start in tracked(range(0, len(columns[0]), size)):
        yield from zip(*(_cells(column[start : start + size]) for column in columns), strict=True)


def defused(text: str) -> str:
    """An apostrophe makes a spreadsheet show a formula instead of running it. Numbers need none."""
    return text if _NUMBER.fullmatch(text) else _FORMULA_START.sub("'", text)


def _cells(values: Any) -> list[str]:
    text = lru_cache(defused)
    values = values.tolist() if isinstance(values, np.ndarray) else values
    return [text(value) if isinstance(value, str) else _number(float(value)) for value in values]


def _number(value: float) -> str:
    """Every digit is kept. A spreadsheet has no NaN or infinity, and would run -inf."""
    return repr(value).removesuffix(".0") if -np.inf < value < np.inf else ""
