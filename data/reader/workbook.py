"""From the bytes of a workbook to rows of cells."""

from ..messages import DataError, Message
from .child_process import Lines, run_worker
from .formats import WORKBOOK, format_of
from .limits import HEAD_ROWS, check_size
from .report import listed


def list_sheets(content: bytes) -> tuple[str, ...]:
    """The sheets to choose from, even if one of them cannot be read. Other files have none."""
    try:
        if format_of(content) != WORKBOOK:
            return ()
    except DataError:
        return ()
    lines = _open(content, None)
    try:
        return tuple(next(lines))
    finally:
        lines.close()


def read_sheet(content: bytes, sheet: str | None) -> tuple[tuple[str, ...], str, Lines]:
    """The names of all sheets, the name of the one read, and its rows, which the caller closes."""
    lines = _open(content, sheet)
    try:
        sheets, chosen = tuple(next(lines)), next(lines)
        if chosen not in sheets:
            raise DataError(Message("unknown_sheet", name=chosen, names=listed(sheets, most=20)))
        height, width = next(lines)
        check_size(height - HEAD_ROWS, width)  # the first rows may be titles
    except DataError:
        lines.close()
        raise
    return sheets, chosen, lines


def _open(content: bytes, sheet: str | None) -> Lines:
    """Calamine allocates the whole rectangle around the cells, so a far-off cell can ask for gigabytes."""
    return run_worker("workbook_worker.py", sheet, content, Message("broken_workbook"))
