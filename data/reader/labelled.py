"""From the bytes of a Stata or SPSS file to rows of cells."""

from contextlib import closing

from ..messages import DataError, Message
from .child_process import Lines, run_worker
from .limits import MAX_CELLS, MAX_ROWS, MAX_TABLE_COLUMNS, check_size


def open_labelled(content: bytes, program: str) -> closing[Lines]:
    request = {"program": program, "max_rows": MAX_ROWS, "max_cells": MAX_CELLS}
    return closing(run_worker("labelled_worker.py", request, content, Message("broken_file", format=program)))


def read_labelled_columns(lines: Lines) -> list[str]:
    """The columns whose codes became their labels. The rows are then left in `lines`, names first."""
    height, width = next(lines)
    if width > MAX_TABLE_COLUMNS:
        raise DataError(Message("too_many_columns", row=1, limit=MAX_TABLE_COLUMNS))
    check_size(height, width)
    return next(lines)
