"""What a column of text holds: numbers or categories, and gaps."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .limits import MAX_MAGNITUDE
from .numerals import as_cells, matches, parse_numbers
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
    numbers = parse_numbers(cells, decimal)
    too_large = np.abs(numbers) > MAX_MAGNITUDE
    numbers[too_large] = np.nan
    missing = matches(cells, MISSING)
    missing_number = missing | too_large | matches(cells, MISSING_NUMBER)

    values = numbers[~np.isnan(numbers)]
    words = cells[np.isnan(numbers) & ~missing_number]
    # A stray word is a typing error, but one that recurs among few values, as in 0, 1, 2, 3+, is a category.
    distinct = len(np.unique(values))
    has_categories = distinct <= FEW_VALUES and words.duplicated().any()
    is_numeric = distinct > 1 and len(values) > len(words) and not has_categories
    return Column(name, cells, numbers, is_numeric, missing_number if is_numeric else missing)


def find_categories(cells: pd.Series, decimal: str) -> Categories:
    """Numbers come first, by value, and then text, alphabetically. 1 and 1.0 are one, as are Yes and yes."""
    spellings = cells.value_counts().index
    groups = defaultdict(list)
    for spelling, number in zip(spellings, parse_numbers(as_cells(spellings), decimal), strict=True):
        key = (np.inf, spelling_key(spelling)) if np.isnan(number) else (number, "")
        groups[key].append(spelling)
    ordered = [groups[key] for key in sorted(groups)]
    code_of = {spelling: code for code, group in enumerate(ordered) for spelling in group}
    return Categories(cells.map(code_of).to_numpy(dtype=np.int64), ordered)
