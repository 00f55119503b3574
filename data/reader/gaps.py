"""What an empty cell means, and which other texts stand for a missing value."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .numerals import PLAIN, as_cells, matches, parse_numbers
from .spelling import MISSING, MISSING_NUMBER, spelling_key
from .table import Table
from .words import means

_MOST_WORDS_AMONG_NUMBERS = 50
# NA is also a market and a country, among codes like it, and Na is an element.
_LOOKALIKES = {"NA": "[A-Z]{2}", "Na": "[A-Z][a-z]?"}


def with_blanks_filled(table: Table, fill_down: Sequence[str], blanks: Mapping[str, str]) -> Table:
    cells = table.cells.copy(deep=False)
    for name in fill_down:
        cells[name] = cells[name].mask(cells[name] == "").ffill().fillna("")
    for name, value in blanks.items():
        cells[name] = cells[name].replace("", str(value))
    return replace(table, cells=cells)


def given_codes(
    texts: pd.Series, numbers: NDArray[np.float64], codes: Sequence[float | str], decimal: str
) -> NDArray[np.bool_]:
    """The user's own codes. A number matches however it is written."""
    listed = [codes] if isinstance(codes, str | int | float) else list(codes)
    if not listed:
        return np.zeros(len(texts), dtype=bool)
    words = [code for code in listed if isinstance(code, str)]
    values = [*parse_numbers(as_cells(words), decimal), *(code for code in listed if code not in words)]
    keys = set(map(spelling_key, words))
    is_word = np.array([spelling_key(text) in keys for text in texts]) if keys else False
    return np.isin(numbers, values) | is_word


def marks_among_numbers(texts: pd.Series, is_word: NDArray[np.bool_]) -> NDArray[np.bool_]:
    marks = np.zeros(len(texts), dtype=bool)
    words = texts[is_word]
    marks[is_word] = matches(words, f"{MISSING}|{MISSING_NUMBER}")
    if len(words) <= _MOST_WORDS_AMONG_NUMBERS:
        marks[is_word] |= np.array([means(word, "missing") for word in words], dtype=bool)
    return marks


def marks_among_words(texts: pd.Series, counts: NDArray[np.int64], table: Table) -> NDArray[np.bool_]:
    marks = matches(texts, MISSING).copy()
    values, usual_count = texts[~marks], counts[~marks].mean() if not marks.all() else 0
    for mark, shape in _LOOKALIKES.items():
        is_mark = (texts == mark).to_numpy(dtype=bool)
        if is_mark.any() and 0 < len(values) <= 300:
            has_regions = mark == "NA" and any(means(value, "region") for value in values)
            are_alike = matches(values, shape).all() and counts[is_mark][0] >= usual_count / 2
            are_answers = any(means(value, "no") for value in values) and len(values) <= 2
            if has_regions or (are_alike and not are_answers and not _marks_numbers(mark, table)):
                marks[is_mark] = False
    return marks


def _marks_numbers(mark: str, table: Table) -> bool:
    """A file that writes NA among numbers means the same by it among words."""
    return any(
        (cells == mark).any() and matches(cells.head(200), PLAIN).any() for _, cells in table.cells.items()
    )
