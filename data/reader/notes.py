"""What the second stage tells of its assumptions, and of what may trouble a fit."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..messages import Message
from .columns import Categories, Column, find_categories
from .limits import MAX_CLASSES
from .numerals import PLAIN, matches
from .report import listed, shortened


def cell_notes(columns: list[Column], rows: NDArray[np.bool_], decimal: str) -> Iterator[Message]:
    """Each column's own note, or one example of a number with more in it than digits and the decimal mark."""
    for column in columns:
        if column.note:
            yield column.note
        elif column.is_numeric:
            unusual = np.flatnonzero(rows & ~matches(column.cells, PLAIN.replace(r"\.", f"[{decimal}]")))
            if len(unusual):
                cell, value = column.cells.iloc[unusual[0]], float(column.numbers[unusual[0]])
                yield Message("number_read_as", column=column.name, cell=shortened(cell), value=value)


def lost_class_notes(label: Column, features: list[Column], decimal: str) -> Iterator[Message]:
    """Name each class that has a gap in every one of its rows, and the column with most of those gaps."""
    complete = np.logical_and.reduce([column.usable for column in features])[label.usable]
    if complete.all():
        return
    classes = find_categories(label.cells[label.usable], decimal)
    names = classes.names
    for lost in np.setdiff1d(np.arange(len(names)), classes.codes[complete])[:MAX_CLASSES]:
        rows = np.flatnonzero(label.usable)[classes.codes == lost]
        cause = min(features, key=lambda column: column.usable[rows].sum())
        yield Message("class_lost", name=names[lost], count=len(rows), column=cause.name)


def spelling_notes(columns: dict[str, Categories]) -> Iterator[Message]:
    for column, categories in columns.items():
        for name, (_, *others) in zip(categories.names, categories.spellings, strict=True):
            if others:
                yield Message("spellings_merged", column=column, name=name, others=listed(others))


def lone_class_notes(classes: Categories) -> Iterator[Message]:
    for name, count in zip(classes.names, np.bincount(classes.codes), strict=True):
        if count == 1:
            yield Message("lone_class", name=name)
