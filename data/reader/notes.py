"""What the second stage tells of its assumptions, and of what may trouble a fit."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..messages import Message
from .columns import FEW_VALUES, Categories, Column
from .limits import MAX_FEATURES
from .numerals import PLAIN, matches
from .report import listed, shortened


def cell_notes(columns: list[Column], rows: NDArray[np.bool_]) -> Iterator[Message]:
    """Each column's own note, or one example of a number with more in it than digits and the decimal mark."""
    for column in columns:
        if column.note:
            yield column.note
        elif column.is_numeric:
            plain = PLAIN.replace(r"\.", f"[{column.decimal}]")
            if len(unusual := np.flatnonzero(rows & ~matches(column.cells, plain))):
                cell, value = column.cells.iloc[unusual[0]], float(column.numbers[unusual[0]])
                yield Message("number_read_as", column=column.name, cell=shortened(cell), value=value)


def lost_groups(column: Column, kept: NDArray[np.bool_], share: float) -> tuple[list[str], NDArray[np.bool_]]:
    """The values that lose over `share` of their rows, unlike some other value; and all their rows."""
    rows = column.usable.copy()
    if kept[rows].all() or column.cells[rows].nunique() > (FEW_VALUES if column.is_numeric else MAX_FEATURES):
        return [], rows
    groups = column.categories(rows)
    sizes, lost = np.bincount(groups.codes), np.bincount(groups.codes, ~kept[rows])
    is_lost = (lost > share * sizes) & (lost / sizes > (lost / sizes).min() + 1 / 3) & (sizes > 1)
    rows[column.usable] = is_lost[groups.codes]
    return [name for name, is_so in zip(groups.names, is_lost, strict=True) if is_so], rows


def spelling_notes(columns: dict[str, Categories]) -> Iterator[Message]:
    for column, categories in columns.items():
        for name, (_, *others) in zip(categories.names, categories.spellings, strict=True):
            if others:
                yield Message("spellings_merged", column=column, name=name, others=listed(others))


def lone_class_notes(classes: Categories) -> Iterator[Message]:
    for name, count in zip(classes.names, np.bincount(classes.codes), strict=True):
        if count == 1:
            yield Message("lone_class", name=name)
