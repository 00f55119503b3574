"""What a visitor chooses about the model of their table, and a model that they have set aside.

Both are plain values: `dataclasses.asdict` makes JSON of them, and `from_json` reads that.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from logit_lab.your_data.statistics.analysis import Analysis

NO_SPLIT = ""


@dataclass(frozen=True)
class ModelChoices:
    """Columns and classes go by their names. A choice that does not suit the table is passed over."""

    # An interaction of two columns, or a column twice for its square.
    products: tuple[tuple[str, str], ...] = ()
    l2: float = 0.0
    # The picture's horizontal axis, and the column that gives it several curves. None is the best one.
    along: str | None = None
    split: str | None = None
    # A category, or a number in the table's own units, in place of the column's typical value.
    held: Mapping[str, float | str] = field(default_factory=dict)
    # The report's own: the cells of a new row as typed, one of several classes, and the rows to measure on.
    new_row: Mapping[str, str] = field(default_factory=dict)
    shown_class: str | None = None
    measured_on: str = "held_out"

    def changed(self, **fields: Any) -> Self:
        """`held` and `new_row` change only in the columns given, and None takes a column out."""
        for name in fields.keys() & {"held", "new_row"}:
            merged = {**getattr(self, name), **fields[name]}
            fields[name] = {column: value for column, value in merged.items() if value is not None}
        return replace(self, **fields)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """It raises a TypeError or a ValueError for anything else."""
        found = cls(**stored)
        products = tuple((str(first), str(second)) for first, second in found.products)
        return replace(
            found, products=products, l2=float(found.l2), held=dict(found.held), new_row=dict(found.new_row)
        )


@dataclass(frozen=True)
class Pinned:
    label: str
    classes: tuple[str, ...]
    columns: tuple[str, ...]
    products: tuple[tuple[str, str], ...]
    rows: int

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """It raises a TypeError or a ValueError for anything else."""
        return cls(**{name: _frozen(value) for name, value in dict(stored).items()})


def pin(analysis: Analysis) -> Pinned:
    reading = analysis.reading
    return Pinned(reading.label, reading.dataset.class_names, reading.features, (), len(reading.dataset.y))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
