"""Where the table starts, judged from its first rows."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, takewhile, zip_longest

import numpy as np

from .numerals import are_numbers, as_cells, matches
from .spelling import MISSING, MISSING_NUMBER, spelling_key

NO_HEADER = 0

_MOST_ROWS_UNDER_HEADER = 6
_BRACKETED = re.compile(r"\(.*\)|\[.*\]|（.*）|:?-+:?")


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


class _Survey:
    """What the first rows hold in the columns that are numeric further down. One entry for each row."""

    def __init__(self, head: dict[int, list[str]]) -> None:
        self.width = width = usual_extent(list(head.values()))
        self.rows = {n: (cells + [""] * width)[:width] for n, cells in head.items()}
        cells = as_cells(cell for row in self.rows.values() for cell in row)
        is_number = are_numbers(cells).reshape(-1, width)
        is_word = ~is_number & ~matches(cells, f"{MISSING}|{MISSING_NUMBER}").reshape(-1, width)

        is_full = np.array([extent(row) == width for row in self.rows.values()])
        body = np.flatnonzero(is_full)[is_full.sum() // 2 :]
        self.numeric = is_number[body].sum(axis=0) > is_word[body].sum(axis=0)
        self.has_words = is_word[:, self.numeric].sum(axis=1) > 0
        self.has_numbers = is_number[:, self.numeric].sum(axis=1) > 0
        self.is_data = is_full & self.has_numbers & ~self.has_words

    def has_only_words(self, n: int) -> bool:
        """A row of data with a mistyped cell has a word too, but also numbers, or a class that recurs."""
        i, row = list(self.rows).index(n), self.rows[n]
        data = [other for other, is_data in zip(self.rows.values(), self.is_data, strict=True) if is_data]
        texts = [j for j in np.flatnonzero(~self.numeric) if row[j]]
        recurs = bool(texts) and all(any(other[j] == row[j] for other in data) for j in texts)
        return bool(self.has_words[i] and not self.has_numbers[i] and not recurs)


def rows_under_header(head: dict[int, list[str]], header_row: int) -> list[int]:
    """Units, descriptions and tags, between the names and the data."""
    survey = _Survey(head)
    following = [n for n in head if n > header_row][:_MOST_ROWS_UNDER_HEADER]
    below = [row for n, row in survey.rows.items() if n > header_row]
    columns = [Counter(cells) for cells in zip(*below, strict=True)]
    repeating = [j for j, counts in enumerate(columns) if 1 < len(counts) <= 1 + len(below) / 2]

    def is_annotation(n: int) -> bool:
        row = survey.rows[n]
        is_rule = all(_BRACKETED.fullmatch(cell) and not any(map(str.isdigit, cell)) for cell in row if cell)
        are_tags = all(re.fullmatch(r"\{.*\}", cell) for cell in row if cell)  # a survey tool's own JSON
        # Above categories, a description comes only once, and is longer than they are.
        lengths = [(len(row[j]), len(columns[j].most_common(1)[0][0])) for j in repeating if row[j]]
        is_new = len(lengths) > 1 and all(columns[j][row[j]] == 1 for j in repeating if row[j])
        describes = is_new and sum(own - usual for own, usual in lengths) > 0 and not are_numbers(row).any()
        return ((is_rule or are_tags) and extent(row) > 1) or describes or survey.has_only_words(n)

    under = list(takewhile(is_annotation, following))
    # A longer run of words is data in a column that turns numeric later.
    return under if len(under) < _MOST_ROWS_UNDER_HEADER else []


def find_start(head: dict[int, list[str]]) -> Start:
    """A header is a wide row with words where the rows below it have numbers."""
    survey = _Survey(head)
    rows, width, is_data = survey.rows, survey.width, survey.is_data
    has_words, has_numbers = survey.has_words, survey.has_numbers
    worded = _start_without_numbers(rows)
    # R and pandas write no name above the rows' numbers, which may be the only numbers.
    if not is_data.any() or (worded.is_header and not rows[worded.row][0] and not survey.numeric[1:].any()):
        return worded
    first = int(is_data.argmax())
    above = {n: head[n] for i, n in enumerate(islice(rows, first)) if has_words[i]}
    headers = {n: row for n, row in above.items() if _name_count(row) > width / 2 or extent(row) >= width}
    if headers:
        wordy = {n: row for n, row in headers.items() if survey.has_only_words(n)}
        return Start(_best_header(wordy or headers, head, width), is_header=True, is_doubtful=not wordy)

    first_row, *below = list(rows.values())[first:]
    if _looks_like_names(first_row, below, survey.numeric.tolist()):
        return Start(list(rows)[first], is_header=True, is_doubtful=True)
    # No header. Data with a cell missing may come before the first full row; a title has no numbers.
    return Start(list(rows)[int((has_numbers & ~has_words).argmax())], is_header=False)


def _name_count(row: list[str]) -> int:
    return len({cell for cell in row if cell and not _BRACKETED.fullmatch(cell)})


def _is_title(row: list[str]) -> bool:
    """A comment, or a sentence that its commas have split: only its first part has a capital."""
    first, second = row[:2]
    is_wordy = first.count(" ") > 1 or all(" " in cell for cell in row[1:])
    return first.startswith("#") or (first[:1].isupper() and second[:1].islower() and is_wordy)


def _best_header(headers: dict[int, list[str]], head: dict[int, list[str]], width: int) -> int:
    """Titles and group names, above the header, have fewer names. What explains it comes right below it."""

    def merit(n: int) -> tuple[bool, int, bool, bool]:
        row, above = headers[n], headers.get(n - 1, [])
        is_comment = row[0].startswith("#") and row[0] != "#"
        is_below_names = _name_count(above) == sum(map(bool, above)) >= max(2, width - 1) and not _is_title(
            above
        )
        return not is_comment, min(_name_count(row), width), n + 1 in head, not is_below_names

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


def joined_names(above: list[str], header: list[str], below: list[str]) -> list[str]:
    """Merged cells spread names over two rows: a group over its columns, and a lone name in either row."""
    if any(lower and not upper for upper, lower in list(zip_longest(header, below))[1:]):
        return _joined(header, below)
    groups = [cell for cell in above if cell]
    has_merged_cells = "" in above[1 : len(header)] or len(set(groups)) < len(groups)
    return _joined(above, header) if len(set(groups)) > 1 and has_merged_cells else header


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    upper, lower = upper + [""] * (len(lower) - len(upper)), lower + [""] * (len(upper) - len(lower))
    names, group, copies = [], "", Counter(lower)
    for above, name in zip(upper, lower, strict=True):
        group = above or group
        names.append(f"{group} {name}".strip() if name and copies[name] > 1 else name or above)
    return names
