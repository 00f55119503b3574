"""What a column of text holds: numbers or categories, and gaps."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .limits import MAX_MAGNITUDE
from .numerals import matches, parse_numbers
from .spelling import MISSING, MISSING_NUMBER, spelling_key

FEW_VALUES = 10


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pd.Series
    numbers: NDArray[np.float64]  # NaN where a cell is not a number
    is_numeric: bool
    missing: NDArray[np.bool_]

    @property
    def usable(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.numbers) if self.is_numeric else ~self.missing


@dataclass(frozen=True, eq=False)
class Categories:
    """The values of a column in their natural order. `codes` gives each row's position among them."""

    codes: NDArray[np.int64]
    spellings: list[list[str]]  # for each value, the commonest first

    @property
    def names(self) -> list[str]:
        return [unicodedata.normalize("NFC", spellings[0]) for spellings in self.spellings]


def read_column(name: str, cells: pd.Series, decimal: str) -> Column:
    # Each different text is examined once, however many rows hold it.
    codes, different = cells.factorize()
    texts, counts = pd.Series(different), np.bincount(codes)
    numbers = parse_numbers(texts, decimal)
    too_large = np.abs(numbers) > MAX_MAGNITUDE
    numbers[too_large] = np.nan
    missing = matches(texts, MISSING)
    missing_number = missing | too_large | matches(texts, MISSING_NUMBER)

    is_number = ~np.isnan(numbers)
    word_counts = counts[~is_number & ~missing_number]
    distinct = len(np.unique(numbers[is_number]))
    # A stray word is a typing error, but one that recurs among few values, as in 0, 1, 2, 3+, is a category.
    has_categories = distinct <= FEW_VALUES and (word_counts > 1).any()
    is_numeric = bool(distinct > 1 and counts[is_number].sum() > word_counts.sum() and not has_categories)
    return Column(name, cells, numbers[codes], is_numeric, (missing_number if is_numeric else missing)[codes])


def find_categories(cells: pd.Series, decimal: str) -> Categories:
    """Numbers come first, by value, and then text, alphabetically. 1 and 1.0 are one, as are Yes and yes."""
    codes, different = cells.factorize()
    texts, numbers = different.tolist(), parse_numbers(pd.Series(different), decimal)
    groups = defaultdict(list)
    for i in np.argsort(-np.bincount(codes), kind="stable"):
        key = (np.inf, spelling_key(texts[i])) if np.isnan(numbers[i]) else (numbers[i], "")
        groups[key].append(i)
    ordered = [groups[key] for key in sorted(groups)]
    category_of = np.empty(len(texts), dtype=np.int64)
    for category, group in enumerate(ordered):
        category_of[group] = category
    return Categories(category_of[codes], [[texts[i] for i in group] for group in ordered])
