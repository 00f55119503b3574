"""The first stage: from a file to named columns of text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice

import pandas as pd

from ..messages import DataError, Message
from .formats import TEXT, WORKBOOK, format_of
from .header import NO_HEADER, Start, extent, find_start, joined_names, rows_under_header, usual_extent
from .labelled import Codes, open_labelled, read_labelled
from .limits import HEAD_ROWS, MAX_FILE_MB, MAX_LINES, MAX_TABLE_COLUMNS, MEGABYTE, check_size
from .numerals import DECIMAL_MARKS, detect_decimal
from .report import LeftOutRows, listed
from .spelling import made_unique, spelling_key
from .text import declared_separator, decode, detect_separator, split_rows
from .workbook import open_workbook, read_sheet_names

Row = tuple[int, list[str]]  # its number in the file, and its cells

FORMAT_OPTIONS = ("encoding", "separator", "decimal", "header_row", "sheet")

_BATCH_CELLS = 100_000
_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average|итого|合计|总计|合計|합계):?")


@dataclass(frozen=True, eq=False)
class Table:
    """Cells as text, indexed by their row numbers in the file, and how they were read."""

    cells: pd.DataFrame
    unnamed: frozenset[str]  # the names that the reader made up
    codes: Codes
    encoding: str | None
    separator: str | None  # None unless the file is text
    decimal: str
    header_row: int
    sheets: tuple[str, ...]
    sheet: str | None
    left_out_rows: tuple[LeftOutRows, ...]  # titles and headers are no data, so only the notes name them
    notes: tuple[Message, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.cells.columns)


def read_table(
    content: bytes,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a text, workbook, Stata or SPSS file. An option left as None is detected; rows count from 1."""
    if len(content) > MAX_FILE_MB * MEGABYTE:
        raise DataError(Message("file_too_large", limit=MAX_FILE_MB))
    if decimal not in (None, *DECIMAL_MARKS):
        raise DataError(Message("wrong_decimal", decimal=decimal))

    notes: list[Message] = []
    sheets: tuple[str, ...] = ()
    codes: Codes = {}
    raw_rows: Iterator[list[str]]
    kind = format_of(content)
    with ExitStack() as workers:
        if kind == TEXT:
            sheet = None
            encoding, separator, raw_rows = _text_rows(content, encoding, separator, notes)
        elif kind == WORKBOOK:
            encoding = separator = None
            raw_rows = workers.enter_context(open_workbook(content, sheet))
            sheets, sheet = read_sheet_names(raw_rows)
            if len(sheets) > 1:
                notes.append(Message("sheet_read", sheet=sheet, count=len(sheets)))
        else:
            separator = sheet = None
            decimal, header_row = ".", 1  # such a file leaves neither in doubt
            lines = workers.enter_context(open_labelled(content, kind, encoding))
            codes, raw_rows = read_labelled(lines, encoding)
            if codes:
                notes.append(Message("value_labels", format=kind, columns=listed(list(codes))))
        header_row, names, cells, left_out = _lay_out(_filled_rows(raw_rows), header_row, kind, notes)
    cells, unnamed = _named(cells, names)

    if decimal is None:
        decimal, doubtful = detect_decimal(cells.iloc[:: max(1, cells.size // 20_000)], separator)
        if doubtful:
            notes.append(Message("decimal_doubtful", cell=doubtful, decimal=decimal))

    lost = tuple(LeftOutRows.because(key, rows) for key, rows in left_out.items() if rows)
    how = encoding, separator, decimal, header_row, sheets, sheet
    return Table(cells, unnamed, codes, *how, lost, tuple(notes))


def _text_rows(
    content: bytes, encoding: str | None, separator: str | None, notes: list[Message]
) -> tuple[str, str, Iterator[list[str]]]:
    text, used = decode(content, encoding)
    if encoding is None and not used.startswith(("utf", "ascii")):
        notes.append(Message("encoding_guessed", encoding=used))
    declared = declared_separator(text)
    separator = separator or declared or detect_separator(text)
    rows = split_rows(text, separator)
    return used, separator, chain([[]], islice(rows, 1, None)) if declared else rows


def _lay_out(
    rows: Iterator[Row], header_row: int | None, kind: str, notes: list[Message]
) -> tuple[int, list[str], pd.DataFrame, dict[str, list[int]]]:
    """The header's row, the names, the cells, and the rows left out by reason."""
    head = dict(islice(rows, HEAD_ROWS))
    if not head:
        raise DataError(Message("empty_file"))
    start = _start(head, header_row)
    if start.is_doubtful:
        notes.append(Message("header_doubtful", row=start.row))
    elif not start.is_header:
        notes.append(Message("no_header"))

    header = head[start.row] if start.is_header else []
    under = rows_under_header(head, start.row) if header and kind in (TEXT, WORKBOOK) else []
    body = {n: cells for n, cells in head.items() if n >= start.row + start.is_header and n not in under}
    joined = header and joined_names(head.get(start.row - 1, []), header, head[under[0]] if under else [])
    names = _names(joined, list(body.values()), start.row, is_text=kind == TEXT)
    cells, left_out = _collect(chain(body.items(), rows), header, len(names))
    not_data = {
        "rows_above": [n for n in head if n < start.row],
        "rows_under_header": under,
        "rows_header": left_out.pop("rows_header"),
    }
    notes += [LeftOutRows.because(key, numbers).reason for key, numbers in not_data.items() if numbers]
    return (start.row if start.is_header else NO_HEADER), names, cells, left_out


def _filled_rows(raw_rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, raw in enumerate(raw_rows, start=1):
        if number > MAX_LINES + 1:  # the line break that ends the file starts one more
            raise DataError(Message("too_many_lines", limit=MAX_LINES))
        if any(raw) and any(cells := list(map(str.strip, raw))):
            if any(cells[MAX_TABLE_COLUMNS:]):
                raise DataError(Message("too_many_columns", row=number, limit=MAX_TABLE_COLUMNS))
            yield number, cells[:MAX_TABLE_COLUMNS]


def _start(head: dict[int, list[str]], header_row: int | None) -> Start:
    if header_row is None:
        return find_start(head)
    if header_row == NO_HEADER:
        return Start(min(head), is_header=False)
    if header_row not in head:
        raise DataError(Message("wrong_header_row", row=header_row, last=max(head)))
    return Start(header_row, is_header=True)


def _names(header: list[str], body: list[list[str]], row: int, is_text: bool) -> list[str]:
    """One name for each column, empty where the file gives none."""
    width = usual_extent(body)
    if header[:1] == ["#"] and extent(header) == width + 1:
        return header[1:]  # NumPy writes its header as a comment
    if is_text and header and len(header) < width:
        firsts = [cells[0] for cells in body]
        if len(header) == width - 1 and len(set(firsts)) == len(firsts):
            return ["", *header]  # R writes no name above its row names
        raise DataError(Message("header_too_short", row=row, names=len(header), cells=width))
    # In a sheet, a remark beside the table shifts no other cell. In a text file, an extra cell does.
    width = max(width, extent(header)) if is_text else max(map(len, [header, *body]))
    return (header + [""] * width)[:width]


def _collect(rows: Iterator[Row], header: list[str], width: int) -> tuple[pd.DataFrame, dict[str, list[int]]]:
    """The cells, and the numbers of the rows that are not data, by reason."""
    left_out: dict[str, list[int]] = {"rows_too_long": [], "rows_header": []}
    batches, batch = [], {}
    for count, (number, cells) in enumerate(rows, start=1):
        check_size(count, width)
        if any(cells[width:]):
            left_out["rows_too_long"].append(number)
        elif cells == header and not all(cell.isdigit() for cell in cells):
            left_out["rows_header"].append(number)
        else:
            batch[number] = cells[:width] + [""] * (width - len(cells))
        # A Python string takes 50 bytes more than its text, so few of them are kept at a time.
        if len(batch) * width >= _BATCH_CELLS:
            batches.append(_packed(batch, width))
            batch = {}
    table = pd.concat([*batches, _packed(batch, width)])
    left_out["rows_total"] = totals = _total_rows(table)
    return (table.drop(index=totals) if totals else table), left_out


def _packed(batch: dict[int, list[str]], width: int) -> pd.DataFrame:
    return pd.DataFrame(list(batch.values()), pd.Index(batch, dtype=int), range(width), dtype="str")


def _total_rows(table: pd.DataFrame) -> list[int]:
    """Rows at the foot that begin with a word such as Total, unless that is a value of the column."""
    totals = []
    for number in table.index[-3:]:
        column, word = next((j, cell) for j, cell in enumerate(table.loc[number]) if cell)
        if _TOTAL.fullmatch(spelling_key(word)) and (table[column] == word).sum() == 1:
            totals.append(int(number))
    return totals


def _named(cells: pd.DataFrame, names: list[str]) -> tuple[pd.DataFrame, frozenset[str]]:
    """Drop the margins, and give every other column a name of its own."""
    kept = [j for j, name in enumerate(names) if name or (cells[j] != "").any()]
    # Some code pages keep an accent apart from its letter, as nobody types it.
    given = {j: unicodedata.normalize("NFC", names[j]) for j in kept if names[j]}
    made_up = {j: f"x{position}" for position, j in enumerate(kept, start=1) if not names[j]}
    wanted = given | made_up  # in this order, so that a clash changes the made-up name
    unique = dict(zip(wanted, made_unique(wanted.values()), strict=True))
    return cells[kept].rename(columns=unique), frozenset(unique[j] for j in made_up)
