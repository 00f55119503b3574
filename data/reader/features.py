"""Which columns make good features."""

import re

import numpy as np
from numpy.typing import NDArray

from ..messages import Message
from .columns import FEW_VALUES, Column
from .limits import MAX_FEATURES
from .numerals import matches
from .report import listed, shortened
from .table import Table
from .words import phrase

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|#|no\.?|nr\.?|index|idx|row\W?(names?|number)?|unnamed: 0|编号|序号|学号)"
    r"|.*[a-z](Id|ID)"
)
_DATE_NAME = re.compile(r"\b(date|dob|fecha|ngày|дата)\b|datum|日期|日付")
_ROWS_TO_SUSPECT_A_COUNTER = 30  # in a textbook's small table, x = 1, 2, 3, … is a real feature
_BLOCK_CELLS = 100_000


def reason_to_skip(column: Column, table: Table) -> Message | None:
    """Why this column is no feature unless the user asks for it."""
    gaps = int((~column.usable).sum())
    if gaps > len(column.cells) / 3:
        return Message("column_gaps", column=column.name, count=gaps, total=len(column.cells))
    cells = column.cells[column.usable]
    distinct = cells.nunique()
    if _is_identifier(column, table, distinct):
        return Message("column_id", column=column.name)
    if column.is_numeric:
        return Message("column_serial_dates", column=column.name) if holds_serial_dates(column) else None
    if distinct == len(cells) >= 5 or distinct > max(FEW_VALUES, len(cells) / 2):
        return Message(
            "column_free_text", column=column.name, count=distinct, example=shortened(cells.iloc[0])
        )
    if distinct > MAX_FEATURES:
        return Message("column_many_values", column=column.name, count=distinct, limit=MAX_FEATURES)
    return None


def holds_serial_dates(column: Column) -> bool:
    """A spreadsheet counts days from 1900. Without a telling name, they must lie between 2000 and 2035."""
    days = column.numbers[column.usable]
    if len(days) and _DATE_NAME.search(phrase(column.name)):
        return bool(days.min() > 5_000 and days.max() < 60_000)
    is_recent = len(days) >= FEW_VALUES and days.min() > 36_525 and days.max() < 49_310
    return bool(is_recent and (days % 10).any() and matches(column.cells[column.usable], "[0-9]+").all())


def _is_identifier(column: Column, table: Table, distinct: int) -> bool:
    values = column.numbers[column.usable]
    if column.is_numeric and (values % 1 != 0).any():
        return False
    if ID_NAME.fullmatch(column.name):
        return distinct > max(2, len(values) / 2)
    if not column.is_numeric or column.name != table.names[0] or len(table.names) <= 2:
        return False
    is_unnamed = column.name in table.unnamed
    if is_unnamed and len(table.unnamed) < len(table.names):
        return distinct == len(values)  # the index that pandas and R write, perhaps shuffled
    enough_rows = FEW_VALUES if is_unnamed else _ROWS_TO_SUSPECT_A_COUNTER
    return len(values) >= enough_rows and bool((np.diff(values) == 1).all())


def collinearity_notes(X: NDArray[np.float64], names: list[str]) -> list[Message]:
    """Name each feature that is a linear function of earlier ones: its weight is then not unique."""
    n, d = X.shape
    mean, ranges, products = X.mean(axis=0), np.ptp(X, axis=0), np.zeros((d, d))
    for block in np.array_split(X, 1 + X.size // _BLOCK_CELLS):  # so that X is never copied whole
        Z = (block - mean) / ranges  # before squaring, which tiny values would not survive
        products += Z.T @ Z
    lengths = np.sqrt(products.diagonal())
    correlation = products / np.outer(lengths, lengths)

    notes = [Message("few_rows", rows=n, columns=d)] if n <= d else []
    independent = [0]
    for j in range(1, d):
        if len(independent) >= n - 1:
            break  # with so few rows, every further feature follows from these
        shared = correlation[independent, j]
        weights = np.linalg.solve(correlation[np.ix_(independent, independent)], shared)
        if 1 - shared @ weights > 1e-10:
            independent.append(j)
        else:
            others = [names[i] for i, weight in zip(independent, weights, strict=True) if abs(weight) > 1e-4]
            notes.append(Message("collinear", column=names[j], others=listed(others)))
    return notes
