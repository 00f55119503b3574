"""From the bytes of a workbook to rows of cells."""

from contextlib import closing, suppress

from ..messages import DataError, Message
from .child_process import Lines, run_worker
from .formats import WORKBOOK, format_of
from .limits import HEAD_ROWS, check_size
from .report import listed


def list_sheets(content: bytes) -> tuple[str, ...]:
    """The sheets to choose from, even if one of them cannot be read. Other files have none."""
    with suppress(DataError):
        if format_of(content) == WORKBOOK:
            with open_workbook(content, None) as lines:
                return tuple(next(lines))
    return ()


def open_workbook(content: bytes, sheet: str | None) -> closing[Lines]:
    """Calamine allocates the whole rectangle around the cells, so a far-off cell can ask for gigabytes."""
    return closing(run_worker("workbook_worker.py", sheet, content, Message("broken_workbook")))


def read_sheet_names(lines: Lines) -> tuple[tuple[str, ...], str]:
    """The names of all sheets, and of the one whose rows are then left in `lines`."""
    sheets, chosen = tuple(next(lines)), next(lines)
    if chosen not in sheets:
        raise DataError(Message("unknown_sheet", name=chosen, names=listed(sheets, most=20)))
    height, width = next(lines)
    check_size(height - HEAD_ROWS, width)  # the first rows may be titles
    return sheets, chosen
