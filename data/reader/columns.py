"""What a column of text holds: numbers or categories, and gaps."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..messages import DataError, Message
from .gaps import given_codes, marks_among_numbers, marks_among_words
from .limits import MAX_MAGNITUDE
from .numerals import as_cells, matches, parse_bounds, parse_numbers, parse_times
from .report import shortened
from .spelling import MISSING, find_name, natural_key, spelling_key, unified
from .table import Table

Counts = NDArray[np.int64]
Numbers = NDArray[np.float64]

FEW_VALUES = 10
KINDS = ("number", "categories")

_CODE = r".*[A-Za-z].*[0-9].*|[0-9]{3,}[-/]?[A-Z]|[0-9]+[-/][0-9]+[-/0-9]*"
_UNIT = r"^[+−-]?[0-9][0-9.,]*( [^0-9]{1,8}|[^0-9A-Z .,+][^0-9]{0,7})$"
_UNIT_LETTER = re.compile(r"(?<![A-Za-z])m(?=[A-Z])|(?<=[kMG])b\b")  # mW is not MW, nor Mb MB
_REPEATED_LETTERS = re.compile(r"(?:([a-z])/?\1+ ?)+")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pd.Series
    decimal: str
    numbers: NDArray[np.float64]  # NaN where a cell is not a number
    is_numeric: bool
    missing: NDArray[np.bool_]
    note: Message | None = None
    codes: Mapping[str, float] = field(default_factory=dict)  # behind the labels of SPSS and Stata

    @property
    def usable(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.numbers) if self.is_numeric else ~self.missing

    def categories(self, rows: NDArray[np.bool_], is_natural: bool = False) -> "Categories":
        """In the order of their codes, if they have any. In natural order, 5 mg comes before 10 mg."""
        found = find_categories(self.cells[rows], self.decimal)
        if self.codes:
            return found.sorted_by([self.codes.get(spellings[0], np.inf) for spellings in found.spellings])
        if not is_natural:
            return found
        pairs = zip(found.names, parse_numbers(as_cells(found.names), self.decimal), strict=True)
        return found.sorted_by([natural_key(name) if np.isnan(x) else (["", x, " "], 0) for name, x in pairs])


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
        return self.sorted_by([k != first for k in range(len(self.spellings))])

    def sorted_by(self, keys: Sequence[Any]) -> "Categories":
        order = sorted(range(len(keys)), key=keys.__getitem__)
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
    numbers, column = parse_numbers(texts, table.decimal), partial(Column, name, cells, table.decimal)
    given = given_codes(texts, numbers, missing_codes, table.decimal)
    gaps = given | (np.abs(numbers) > MAX_MAGNITUDE) | marks_among_numbers(texts, np.isnan(numbers))
    numbers[gaps] = np.nan

    measured, note = numbers, None
    if kind != "categories" and (np.isnan(numbers) & ~gaps).any():
        measured, note = _measurements(name, texts.mask(gaps, ""), counts, numbers, table.decimal, kind)
    if kind == "number" and np.isnan(measured).all():
        raise DataError(Message("no_numbers", column=name))
    if kind == "number" or (kind is None and _is_numeric(texts, counts, measured, gaps)):
        return column(measured[codes], True, gaps[codes], note)

    note = None
    if not (~gaps & np.isnan(numbers)).any() and len(np.unique(numbers[~gaps])) > 1:
        return column(numbers[codes], False, gaps[codes])  # categories coded as numbers
    marks = marks_among_words(texts, counts, table)
    if (kept := matches(texts, MISSING) & ~marks & ~given).any():
        note = Message("mark_is_value", column=name, cell=texts[kept].iloc[0])
    return column(numbers[codes], False, (marks | given)[codes], note, table.codes.get(name, {}))


def _measurements(
    name: str, texts: pd.Series, counts: Counts, numbers: Numbers, decimal: str, kind: str | None
) -> tuple[Numbers, Message | None]:
    """Among few values, 08:00, >2 or 5 mg names a category. Among many, it is a measurement."""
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
    words = texts[np.isnan(numbers) & (texts != "")]
    units = words.head(1000).str.extract(_UNIT)[0].str.strip()
    if len(words) > max(len(plain), 0 if kind else FEW_VALUES) and (units == units.iloc[0]).all():
        return parse_numbers(texts.str.removesuffix(units.iloc[0]).str.strip(), decimal), None
    return numbers, None


def _is_numeric(texts: pd.Series, counts: Counts, numbers: Numbers, gaps: NDArray[np.bool_]) -> bool:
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
    keys = ["".join(t.split()) for t in texts] if _case_matters(set(keys), texts) else unified(keys)
    groups = defaultdict(list)
    for i in np.argsort(-np.bincount(codes), kind="stable"):
        groups[(np.inf, keys[i]) if np.isnan(numbers[i]) else (numbers[i], "")].append(i)
    ordered = [groups[key] for key in sorted(groups)]
    category_of = np.empty(len(texts), dtype=np.int64)
    for category, group in enumerate(ordered):
        category_of[group] = category
    return Categories(category_of[codes], [[texts[i] for i in group] for group in ordered])


def _case_matters(keys: set[str], texts: list[str]) -> bool:
    """In genotypes such as AA, Aa and aa, in units, and where one letter's case is all that varies."""
    if {_UNIT_LETTER.sub(lambda m: m[0].upper(), t) for t in texts if _UNIT_LETTER.search(t)} & set(texts):
        return True
    if len(keys) == 1 and len(min(keys)) == 1:
        return min(keys).isalpha()
    has_mixed_case = any(not text.isupper() and not text.islower() for text in texts)
    return (has_mixed_case or len(keys) == 1) and all(_REPEATED_LETTERS.fullmatch(key) for key in keys)
