"""From the bytes of a Stata or SPSS file to rows of cells."""

from collections.abc import Iterator
from contextlib import closing

from ..messages import DataError, Message
from .child_process import Lines, run_worker
from .limits import MAX_CELLS, MAX_ROWS, MAX_TABLE_COLUMNS, check_size
from .text import decoded

Codes = dict[str, dict[str, float]]  # for each column that shows labels, the code behind each


def open_labelled(content: bytes, program: str, encoding: str | None) -> closing[Lines]:
    request = {"program": program, "as_bytes": bool(encoding), "max_rows": MAX_ROWS, "max_cells": MAX_CELLS}
    return closing(run_worker("labelled_worker.py", request, content, Message("broken_file", format=program)))


def read_labelled(lines: Lines, encoding: str | None) -> tuple[Codes, Iterator[list[str]]]:
    """The codes, and the rows with the names first."""

    def text(cell: str) -> str:
        return (decoded(cell.encode("latin_1"), encoding) if encoding else cell).strip()

    height, width = next(lines)
    if width > MAX_TABLE_COLUMNS:
        raise DataError(Message("too_many_columns", row=1, limit=MAX_TABLE_COLUMNS))
    check_size(height, width)
    codes = {text(name): {text(label): code for code, label in pairs} for name, pairs in next(lines).items()}
    return codes, (list(map(text, row)) for row in lines)
