"""A script that workbook.py runs with limited memory.

In: a request as one line of JSON, then the workbook. Out, as lines of JSON: the sheets' names, the
name of the chosen sheet, then its rows.
"""

import io
import json
import re
import sys
from collections.abc import Iterator

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def limit_memory(size: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the data on disk
        resource.setrlimit(resource.RLIMIT_DATA, (size, size))


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A stored 1.234 must not pass for a thousand and more if the sheet's text has decimal commas.
    return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


def amount_of_data(sheet: CalamineSheet) -> float:
    """Judged by the top of the sheet. Words count for little, since notes are made of them."""
    cells = [str(cell) for row in sheet.to_python(nrows=50) for cell in row if cell != ""]
    return sum(1 if cell.lstrip("-")[:1].isdigit() else 0.2 for cell in cells)


def first_sheet_with_data(workbook: CalamineWorkbook, names: list[str]) -> str:
    shown = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
    names = [name for name in names if name in shown] or names
    if len(names) == 1:
        return names[0]
    amounts = {name: amount_of_data(workbook.get_sheet_by_name(name)) for name in names}
    return next(name for name in names if amounts[name] >= max(amounts.values()) / 2)


def answer(workbook: CalamineWorkbook, wanted: str | None, names_only: bool) -> Iterator[object]:
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    yield names
    if names_only:
        return
    name = first_sheet_with_data(workbook, names) if wanted is None else wanted
    yield name
    if name in names and (sheet := workbook.get_sheet_by_name(name)).start is not None:
        yield from ([as_text(value) for value in row] for row in sheet.iter_rows())


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    limit_memory(request["max_memory"])
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    written = 0
    for line in answer(workbook, request["sheet"], request["names_only"]):
        written += sys.stdout.write(json.dumps(line) + "\n")
        if written > request["max_output"]:
            raise MemoryError


if __name__ == "__main__":
    main()
