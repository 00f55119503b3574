"""A script that workbook.py runs in a child process.

In: the wanted sheet as one line of JSON, then the workbook. Out, as lines of JSON: the sheets' names,
the name of the chosen sheet, the number of its filled rows and its width, then its rows.
"""

import io
import json
import re
import sys
from collections.abc import Iterator

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A stored 1.234 must not pass for a thousand and more if the sheet's text has decimal commas.
    return text + "0" if LIKE_THOUSANDS.fullmatch(text) else text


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


def answer(wanted: str | None, content: bytes) -> Iterator[object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    yield names
    name = first_sheet_with_data(workbook, names) if wanted is None else wanted
    yield name
    sheet = workbook.get_sheet_by_name(name)
    if sheet.start is None:
        yield 0, 0
        return
    yield sum(row.count("") < len(row) for row in sheet.iter_rows()), sheet.width
    yield from (list(map(as_text, row)) for row in sheet.iter_rows())


if __name__ == "__main__":
    for line in answer(json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()):
        print(json.dumps(line, separators=(",", ":")), flush=True)
