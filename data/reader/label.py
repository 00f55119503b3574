"""From the label column to classes."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ..messages import DataError, Message
from .columns import Categories, Column
from .limits import MAX_CLASSES
from .table import Table


def default_label(table: Table, taken: Collection[str] = ()) -> str:
    """The last column that has no other role, not counting remarks beside the table."""
    free = [name for name in table.names if name not in taken] or table.names
    for name in reversed(free):
        if name not in table.unnamed or (table.cells[name] != "").mean() > 0.5:
            return name
    return free[-1]


def check_label(label: Column) -> None:
    """Refuse a label that has no values, or that measures something rather than naming a class."""
    if not label.usable.any():
        raise DataError(Message("label_empty", column=label.name))
    if label.is_numeric:
        values = label.numbers[label.usable]
        distinct = np.unique(values)
        has_fractions = (distinct % 1 != 0).any()
        rarely_repeats = len(distinct) > max(5, len(values) / (4 if has_fractions else 2))
        never_repeats = has_fractions and len(distinct) == len(values) > 2
        if len(distinct) > MAX_CLASSES or rarely_repeats or never_repeats:
            refusal = Message("label_continuous", column=label.name, count=len(distinct), limit=MAX_CLASSES)
            raise DataError(refusal)


def find_classes(label: Column, rows: NDArray[np.bool_]) -> Categories:
    classes = label.categories(rows)
    count = len(classes.names)
    if count > MAX_CLASSES:
        raise DataError(Message("too_many_classes", column=label.name, count=count, limit=MAX_CLASSES))
    if count == 1:
        all_rows_agree = len(label.categories(label.usable).names) == 1
        key = "single_class" if all_rows_agree else "single_class_left"
        raise DataError(Message(key, column=label.name, name=classes.names[0]))
    return classes


def with_positive(classes: Categories, positive: str | None, label: Column) -> Categories:
    if positive is None:
        return classes
    if len(classes.names) > 2:
        raise DataError(Message("positive_needs_two", column=label.name, count=len(classes.names)))
    return classes.starting_with(1 - classes.position(str(positive), label.decimal, "unknown_class"))
