"""Where the table starts, judged from its first rows."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np

from .numerals import are_numbers, as_cells, matches
from .spelling import MISSING, MISSING_NUMBER, spelling_key

NO_HEADER = 0

_UNIT = re.compile(r"\(.*\)|\[.*\]|-+")


@dataclass(frozen=True)
class Start:
    row: int
    is_header: bool
    is_doubtful: bool = False


def extent(cells: list[str]) -> int:
    """The length of a row without the empty cells at its end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1]), 0)


def usual_extent(rows: list[list[str]]) -> int:
    extents = Counter(map(extent, rows))
    # Titles and notes are one cell wide, and may outnumber the rows of a small table.
    return max(extents, key=lambda width: (width > 1, extents[width], width), default=0)


def find_start(head: dict[int, list[str]]) -> Start:
    """A header is a wide row with words where the rows below it have numbers."""
    width = usual_extent(list(head.values()))
    rows = {n: (cells + [""] * width)[:width] for n, cells in head.items()}
    cells = as_cells(cell for row in rows.values() for cell in row)
    is_number = are_numbers(cells).reshape(-1, width)
    is_word = ~is_number & ~matches(cells, f"{MISSING}|{MISSING_NUMBER}").reshape(-1, width)

    is_full = np.array([extent(row) == width for row in rows.values()])
    body = np.flatnonzero(is_full)[is_full.sum() // 2 :]
    numeric = is_number[body].sum(axis=0) > is_word[body].sum(axis=0)
    has_words = is_word[:, numeric].sum(axis=1) > 0
    has_numbers = is_number[:, numeric].sum(axis=1) > 0
    is_data = is_full & has_numbers & ~has_words

    if not is_data.any():
        return _start_without_numbers(rows)
    first = int(is_data.argmax())
    above = {n: head[n] for i, n in enumerate(islice(rows, first)) if has_words[i]}
    headers = {n: row for n, row in above.items() if _name_count(row) > width / 2 or extent(row) >= width}
    if headers:
        # A row of data with one mistyped cell also has a word, but it has numbers too.
        wordy = {n: row for n, row in headers.items() if not has_numbers[list(rows).index(n)]}
        return Start(_best_header(wordy or headers, head, width), is_header=True, is_doubtful=not wordy)

    first_row, *below = list(rows.values())[first:]
    if _looks_like_names(first_row, below, numeric.tolist()):
        return Start(list(rows)[first], is_header=True, is_doubtful=True)
    # No header. Data with a cell missing may come before the first full row; a title has no numbers.
    return Start(list(rows)[int((has_numbers & ~has_words).argmax())], is_header=False)


def _name_count(row: list[str]) -> int:
    return len({cell for cell in row if cell and not _UNIT.fullmatch(cell)})


def _best_header(headers: dict[int, list[str]], head: dict[int, list[str]], width: int) -> int:
    """Titles and group names, above the header, and units, below it, have fewer or shorter names."""

    def merit(n: int) -> tuple[bool, int, bool, bool]:
        row = headers[n]
        is_comment = row[0].startswith("#") and row[0] != "#"
        looks_like_units = n - 1 in headers and max(map(len, row)) <= 4 < max(map(len, headers[n - 1]))
        return not is_comment, min(_name_count(row), width), n + 1 in head, not looks_like_units

    return max(reversed(headers), key=merit)


def _start_without_numbers(rows: dict[int, list[str]]) -> Start:
    """In a table of words, names are what does not come again further down."""
    first = max(islice(rows, 20), key=lambda n: sum(map(bool, rows[n])) >= max(2, len(rows[n]) - 1))
    below = [row for n, row in rows.items() if n > first]
    recurring = sum(any(row[j] == cell for row in below) for j, cell in enumerate(rows[first]) if cell)
    return Start(first, is_header=recurring < len(rows[first]) / 2)


def _looks_like_names(first: list[str], below: list[list[str]], numeric: list[bool]) -> bool:
    """Names can be numbers: 0,1,2 as pandas writes them, or years beside a named column of classes."""
    names = [cell for cell in first if cell]
    if len(names) >= 3 and names == [str(j) for j in range(len(names))]:
        return True
    columns = [Counter(spelling_key(row[j]) for row in below) for j in range(len(first))]
    is_new = [
        spelling_key(cell) not in counts
        for cell, counts, is_numeric in zip(first, columns, numeric, strict=True)
        if not is_numeric and min(counts.values(), default=0) >= 3
    ]
    return bool(is_new) and all(is_new) and not any("." in cell for cell in first)
