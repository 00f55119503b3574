"""What a column of text holds: numbers or categories, and gaps."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..messages import DataError, Message
from .gaps import given_codes, marks_among_numbers, marks_among_words
from .limits import MAX_MAGNITUDE
from .numerals import as_cells, matches, parse_bounds, parse_numbers, parse_times
from .report import shortened
from .spelling import MISSING, find_name, natural_key, spelling_key
from .table import Table

FEW_VALUES = 10
KINDS = ("number", "categories")

_CODE = r".*[A-Za-z].*[0-9].*|[0-9]{3,}[-/]?[A-Z]|[0-9]+[-/][0-9]+[-/0-9]*"
_REPEATED_LETTERS = re.compile(r"(?:([a-z])/?\1+ ?)+")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pd.Series
    numbers: NDArray[np.float64]  # NaN where a cell is not a number
    is_numeric: bool
    missing: NDArray[np.bool_]
    note: Message | None = None

    @property
    def usable(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.numbers) if self.is_numeric else ~self.missing


@dataclass(frozen=True, eq=False)
class Categories:
    """The values of a column, in order. `codes` gives each row's position among them."""

    codes: NDArray[np.int64]
    spellings: list[list[str]]  # for each value, the commonest first

    @property
    def names(self) -> list[str]:
        return [unicodedata.normalize("NFC", spellings[0]) for spellings in self.spellings]

    def position(self, name: str, decimal: str, refusal: str) -> int:
        wanted, *values = parse_numbers(as_cells([name, *self.names]), decimal)
        return values.index(wanted) if wanted in values else find_name(name, self.names, refusal)

    def starting_with(self, first: int) -> "Categories":
        return self._in_order(sorted(range(len(self.spellings)), key=lambda k: k != first))

    def in_natural_order(self, decimal: str) -> "Categories":
        names = self.names
        numbers = parse_numbers(as_cells(names), decimal)
        keys = [
            natural_key(name) if np.isnan(number) else (["", number, " "], 0)
            for name, number in zip(names, numbers, strict=True)
        ]
        return self._in_order(sorted(range(len(names)), key=keys.__getitem__))

    def _in_order(self, order: list[int]) -> "Categories":
        return Categories(np.argsort(order)[self.codes], [self.spellings[k] for k in order])


def read_column(
    table: Table, name: str, kind: str | None = None, missing_codes: Sequence[float | str] = ()
) -> Column:
    if kind is not None and kind not in KINDS:
        raise DataError(Message("wrong_kind", column=name, kind=kind))
    # Each different text is examined once, however many rows hold it.
    cells = table.cells[name]
    codes, different = cells.factorize()
    texts, counts = pd.Series(different), np.bincount(codes)
    numbers = parse_numbers(texts, table.decimal)
    given = given_codes(texts, numbers, missing_codes, table.decimal)
    gaps = given | (np.abs(numbers) > MAX_MAGNITUDE) | marks_among_numbers(texts, np.isnan(numbers))
    numbers[gaps] = np.nan

    measured, note = numbers, None
    if kind != "categories" and (np.isnan(numbers) & ~gaps).any():
        measured, note = _with_times_or_bounds(
            name, texts.mask(gaps, ""), counts, numbers, table.decimal, kind
        )
    if kind == "number" and np.isnan(measured).all():
        raise DataError(Message("no_numbers", column=name))
    if kind == "number" or (kind is None and _is_numeric(texts, counts, measured, gaps)):
        return Column(name, cells, measured[codes], True, gaps[codes], note)

    note = None
    if not (~gaps & np.isnan(numbers)).any() and len(np.unique(numbers[~gaps])) > 1:
        return Column(name, cells, numbers[codes], False, gaps[codes])  # categories coded as numbers
    marks = marks_among_words(texts, counts, table)
    if (kept := matches(texts, MISSING) & ~marks & ~given).any():
        note = Message("mark_is_value", column=name, cell=texts[kept].iloc[0])
    return Column(name, cells, numbers[codes], False, (marks | given)[codes], note)


def _with_times_or_bounds(
    name: str,
    texts: pd.Series,
    counts: NDArray[np.int64],
    numbers: NDArray[np.float64],
    decimal: str,
    kind: str | None,
) -> tuple[NDArray[np.float64], Message | None]:
    """Among few values, 08:00 or >2 names a category. Among many, it is a measurement."""
    times, bounds = parse_times(texts), parse_bounds(texts, decimal)
    is_time, is_bound = ~np.isnan(times), np.abs(bounds) <= MAX_MAGNITUDE
    plain = numbers[~np.isnan(numbers)]
    if is_time.sum() > max(len(plain), 0 if kind else FEW_VALUES):
        cell, value = texts[is_time].iloc[0], float(times[is_time][0])
        return times, Message("times_read", column=name, cell=cell, value=value)
    if is_bound.any() and (kind or len(plain) > FEW_VALUES or (plain % 1 != 0).sum() > 2):
        cell, value, count = shortened(texts[is_bound].iloc[0]), float(bounds[is_bound][0]), counts[is_bound]
        note = Message("bounds_read", column=name, cell=cell, value=value, count=int(count.sum()))
        return np.where(is_bound, bounds, numbers), note
    return numbers, None


def _is_numeric(
    texts: pd.Series, counts: NDArray[np.int64], numbers: NDArray[np.float64], gaps: NDArray[np.bool_]
) -> bool:
    is_number = ~np.isnan(numbers)
    is_word = ~is_number & ~gaps
    distinct = np.unique(numbers[is_number])
    # A stray word is a typing error, but one that recurs among few values, as in 0, 1, 2, 3+, is a category.
    if len(distinct) <= FEW_VALUES and (counts[is_word] > 1).any():
        return False
    # Beside cells such as A/5 21171, those that are all digits are codes too.
    coded = counts[is_word][matches(texts[is_word], _CODE)]
    if len(coded) >= 3 and coded.sum() > counts.sum() / 20 and (distinct % 1 == 0).all():
        return False
    return bool(len(distinct) > 1 and counts[is_number].sum() > counts[is_word].sum())


def find_categories(cells: pd.Series, decimal: str) -> Categories:
    """Numbers come first, by value, and then text, alphabetically. 1 and 1.0 are one, as are Yes and yes."""
    codes, different = cells.factorize()
    texts, numbers = list(map(str, different.tolist())), parse_numbers(pd.Series(different), decimal)
    keys = [spelling_key(text) for text in texts]
    if _case_matters(set(keys), texts):
        keys = ["".join(text.split()) for text in texts]
    groups = defaultdict(list)
    for i in np.argsort(-np.bincount(codes), kind="stable"):
        groups[(np.inf, keys[i]) if np.isnan(numbers[i]) else (numbers[i], "")].append(i)
    ordered = [groups[key] for key in sorted(groups)]
    category_of = np.empty(len(texts), dtype=np.int64)
    for category, group in enumerate(ordered):
        category_of[group] = category
    return Categories(category_of[codes], [[texts[i] for i in group] for group in ordered])


def _case_matters(keys: set[str], texts: list[str]) -> bool:
    """In genotypes such as AA, Aa and aa, and where one letter's case is all that varies."""
    if len(keys) == 1 and len(min(keys)) == 1:
        return min(keys).isalpha()
    has_mixed_case = any(not text.isupper() and not text.islower() for text in texts)
    return (has_mixed_case or len(keys) == 1) and all(_REPEATED_LETTERS.fullmatch(key) for key in keys)
