"""From the bytes of a workbook to rows of cells."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ..messages import DataError, Message
from .limits import MAX_UNPACKED_MB, MAX_WORKBOOK_MEMORY_MB, MAX_WORKBOOK_SECONDS, MEGABYTE
from .report import listed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def list_sheets(content: bytes) -> tuple[str, ...]:
    """The sheets to choose from, even if one of them cannot be read. A text file has none."""
    return tuple(json.loads(_run_worker(content, names_only=True))) if is_workbook(content) else ()


def read_sheet(content: bytes, sheet: str | None) -> tuple[tuple[str, ...], str, Iterator[list[str]]]:
    """The names of all sheets, the name of the one read, and its rows."""
    lines = map(json.loads, io.BytesIO(_run_worker(content, sheet=sheet)))
    sheets, chosen = tuple(next(lines)), next(lines)
    if chosen not in sheets:
        raise DataError(Message("unknown_sheet", name=chosen, names=listed(sheets, most=20)))
    return sheets, chosen, lines


def _run_worker(content: bytes, *, sheet: str | None = None, names_only: bool = False) -> bytes:
    """Calamine runs in a process of its own, because it aborts when memory runs out.

    It allocates the whole rectangle around a sheet's cells, so one far-off cell can ask for gigabytes.
    """
    if content.startswith(_ZIP):
        _check_unpacked_size(content)
    request = {
        "sheet": sheet,
        "names_only": names_only,
        "max_memory": MAX_WORKBOOK_MEMORY_MB * MEGABYTE,
        "max_output": MAX_UNPACKED_MB * MEGABYTE,
    }
    try:
        worker = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("workbook_worker.py")],
            input=json.dumps(request).encode() + b"\n" + content,
            capture_output=True,
            timeout=MAX_WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise DataError(Message("workbook_too_slow", limit=MAX_WORKBOOK_SECONDS)) from error
    if worker.returncode == 0:
        return worker.stdout
    if b"MemoryError" in worker.stderr or b"memory allocation" in worker.stderr:
        raise DataError(Message("workbook_too_large", limit=MAX_WORKBOOK_MEMORY_MB))
    raise DataError(Message("broken_workbook"))


def _check_unpacked_size(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise DataError(Message("broken_workbook")) from error
    if size > MAX_UNPACKED_MB * MEGABYTE:
        raise DataError(Message("unpacked_too_large", limit=MAX_UNPACKED_MB))
