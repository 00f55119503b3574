"""From the bytes of a Stata or SPSS file to rows of cells."""

from ..messages import DataError, Message
from .child_process import Lines, run_worker
from .limits import MAX_CELLS, MAX_ROWS, MAX_TABLE_COLUMNS, check_size


def read_labelled(content: bytes, program: str) -> tuple[list[str], Lines]:
    """The columns whose codes became their labels, and the rows, names first. The caller closes them."""
    request = {"program": program, "max_rows": MAX_ROWS, "max_cells": MAX_CELLS}
    lines = run_worker("labelled_worker.py", request, content, Message("broken_file", format=program))
    try:
        height, width = next(lines)
        if width > MAX_TABLE_COLUMNS:
            raise DataError(Message("too_many_columns", row=1, limit=MAX_TABLE_COLUMNS))
        check_size(height, width)
        return next(lines), lines
    except DataError:
        lines.close()
        raise
