"""Numbers as people write them: 1.5, 1,5, 1 500, −3, 1e-4, $20, 12 %."""

import unicodedata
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
_SIGNS = "".join(sign for sign in map(chr, range(0x2100)) if unicodedata.category(sign) == "Sc")
_CURRENCY = (
    rf"(?:[A-Z]{{0,2}}[{_SIGNS}]|[元円圓원đ]|zł|Kč|Ft|lei|(?:kr|Rp|Rs|руб|грн|лв)\.?"
    "|USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|VND|VNĐ|SEK|NOK|DKK|PLN|AUD|CAD)"
)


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


def detect_decimal(table: pd.DataFrame, separator: str | None) -> tuple[str, str | None]:
    """The decimal mark and, if nothing settles the matter, a cell that could be read either way."""
    bare = _bare(as_cells(table.to_numpy().ravel()))
    point, comma = (_read_with(bare, mark).reshape(table.shape) for mark in DECIMAL_MARKS)
    votes = np.isnan(comma).sum(axis=0) - np.isnan(point).sum(axis=0)  # above 0 for the point
    is_open = matches(bare, AMBIGUOUS).reshape(table.shape)
    columns = np.flatnonzero(is_open.any(axis=0))
    for j in columns[votes[columns] == 0]:
        # Beside 925, 1.620 is over a thousand.
        as_point, as_comma = np.abs(point[:, j]), np.abs(comma[:, j])
        whole, small = as_point[as_point == as_comma], np.fmin(as_point, as_comma)[is_open[:, j]]
        if max(99, 5 * np.median(small)) < whole.max(initial=0) < 1000:
            votes[j] = np.sign(np.nansum(as_point - as_comma))
    # The mark matters only in the columns that have such cells, so theirs is the first word.
    lead = votes[columns].sum() or votes.sum()
    if lead or not len(columns):
        return ("," if lead < 0 else "."), None
    cell = bare[is_open.ravel()].iloc[0]
    # Spreadsheets separate with semicolons in the countries where the comma is the decimal mark.
    is_doubtful = (
        "," in cell or separator in (";", "\t") or ((point == comma) & (point > 99))[:, columns].any()
    )
    return ("," if separator == ";" and "," in cell else "."), cell if is_doubtful else None


def _bare(cells: pd.Series) -> pd.Series:
    """Without currency and percent signs, and with ordinary digits, spaces and minus signs."""
    cells = cells.str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
    cells = cells.str.replace(f"^([+-]?){_CURRENCY} ?", r"\1", regex=True)
    return cells.str.replace(f" ?(?:%|{_CURRENCY})$", "", regex=True)


def _read_with(cells: pd.Series, decimal: str) -> NDArray[np.float64]:
    grouping = f"[{_OTHER_MARK[decimal]} '’]"
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{grouping}[0-9]{{3}})+)"
    number = f"[+-]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?"
    readable = matches(cells, number)
    values = np.full(len(cells), np.nan)
    ungrouped = cells[readable].str.replace(grouping, "", regex=True)
    values[readable] = ungrouped.str.replace(decimal, ".").astype(float)
    return values
