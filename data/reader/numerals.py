"""Numbers as people write them: 1.5, 1,5, 1 500, −3, 1e-4, $20, 12 %."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

DECIMAL_MARKS = (".", ",")

# 1,500 is either one and a half or fifteen hundred. Only such cells depend on the decimal mark.
AMBIGUOUS = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_TIME = r"([0-9]{1,3})[:：h]([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?(?: ?([AaPp])\.? ?[Mm]\.?)?"
_BOUND = "[<>≤≥＜＞]=? ?"
_OTHER_MARK = {".": ",", ",": "."}


def as_cells(texts: Iterable[str]) -> pd.Series:
    return pd.Series(list(texts), dtype="str")


def matches(cells: pd.Series, pattern: str) -> NDArray[np.bool_]:
    return cells.str.fullmatch(f"(?:{pattern})").to_numpy(dtype=bool)


def parse_numbers(cells: pd.Series, decimal: str) -> NDArray[np.float64]:
    """The value of each cell, or NaN where it is not a number."""
    values = np.full(len(cells), np.nan)
    plain = matches(cells, PLAIN) & (decimal == ".")
    values[plain] = cells[plain].astype(float)
    has_digits = matches(cells, ".*[0-9０-９].*")
    for mark in (decimal, _OTHER_MARK[decimal]):
        unread = has_digits & np.isnan(values)
        if unread.any():
            values[unread] = _read_with(_bare(cells[unread]), mark)
    return values


def parse_times(cells: pd.Series) -> NDArray[np.float64]:
    """15:30, 15h30 and 3:30 PM are 15.5, in hours. NaN where a cell is not a time."""
    values = np.full(len(cells), np.nan)
    is_time = matches(cells, _TIME)
    if is_time.any():
        parts = cells[is_time].str.extract(_TIME)
        hours, minutes, seconds = (parts[j].fillna("0").replace("", "0").astype(float) for j in range(3))
        half = parts[3].fillna("").str.lower()
        values[is_time] = (
            hours.where(half == "", hours % 12 + 12 * (half == "p")) + minutes / 60 + seconds / 3600
        )
    return values


def parse_bounds(cells: pd.Series, decimal: str) -> NDArray[np.float64]:
    """The limit in a cell such as <0.5 or ≥ 90, and NaN in any other."""
    values = np.full(len(cells), np.nan)
    is_bound = matches(cells, f"{_BOUND}.+")
    if is_bound.any():
        values[is_bound] = parse_numbers(cells[is_bound].str.replace(f"^{_BOUND}", "", regex=True), decimal)
    return values


def are_numbers(texts: Iterable[str]) -> NDArray[np.bool_]:
    return ~np.isnan(parse_numbers(as_cells(texts), "."))


def detect_decimal(cells: pd.Series, separator: str | None) -> tuple[str, str | None]:
    """The decimal mark and, if no cell settles the matter, a cell that could be read either way."""
    bare = _bare(cells)
    with_point, with_comma = (~np.isnan(_read_with(bare, mark)) for mark in DECIMAL_MARKS)
    points, commas = (with_point & ~with_comma).sum(), (with_comma & ~with_point).sum()
    doubtful = bare[matches(bare, AMBIGUOUS)]
    if points or commas or doubtful.empty:
        return ("," if commas > points else "."), None
    # Spreadsheets separate with semicolons in the countries where the comma is the decimal mark.
    has_commas = doubtful.str.contains(",").any()
    return ("," if separator == ";" and has_commas else "."), doubtful.iloc[0]


def _bare(cells: pd.Series) -> pd.Series:
    """Without currency and percent signs, and with ordinary digits, spaces and minus signs."""
    cells = cells.str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
    return cells.str.replace("^([+-]?)[$€£¥₹₩] ?", r"\1", regex=True).str.replace(
        " ?[%$€£¥₹₩]$", "", regex=True
    )


def _read_with(cells: pd.Series, decimal: str) -> NDArray[np.float64]:
    grouping = f"[{_OTHER_MARK[decimal]} '’]"
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{grouping}[0-9]{{3}})+)"
    number = f"[+-]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?"
    readable = matches(cells, number)
    values = np.full(len(cells), np.nan)
    ungrouped = cells[readable].str.replace(grouping, "", regex=True)
    values[readable] = ungrouped.str.replace(decimal, ".").astype(float)
    return values
