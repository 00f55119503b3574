"""What a visitor chooses about the model of their table, and a model that they have set aside.

Both are plain values: `dataclasses.asdict` makes JSON of them, and `from_json` reads that.
"""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from math import isfinite
from typing import Any, Self

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.data.reader import Term
from logit_lab.engine.cache import digest
from logit_lab.your_data import figures
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.design import name_of, values_of
from logit_lab.your_data.statistics.forest import forest_of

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
    # The report's own: a new row's cells as typed, which of several classes to show, and the rows to test on.
    new_row: Mapping[str, str] = field(default_factory=dict)
    shown_class: str | None = None
    calibrated_class: str = ""
    measured_on: str = "held_out"

    @property
    def of_the_picture(self) -> dict[str, Any]:
        """All that the picture depends on, beside the table and λ."""
        return {name: getattr(self, name) for name in ("products", "along", "split", "held", "shown_class")}

    def rival(self, classes: tuple[str, ...]) -> int:
        """Which class is compared with the first, counted from 0 among the others."""
        return classes[1:].index(self.shown_class) if self.shown_class in classes[1:] else 0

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
    classes: tuple[str, ...]  # of two, the second is the event
    # Each column's name, whether it has categories, and a digest of what it says about the rows.
    columns: tuple[tuple[str, bool, str], ...]
    products: tuple[tuple[str, str], ...]
    rows: int
    rows_digest: str
    l2: float
    weights: int
    aic: float | None  # None with a penalty
    # Of each class's clearest effects: the class, what is compared, and the log odds ratio with its ends.
    ratios: tuple[tuple[str, str, float | None, float | None, float | None], ...]
    methods: tuple[str | None, ...]
    # Of each measurement that is in no product: its column, what is compared, and by how large a step.
    steps: tuple[tuple[str, str, float], ...]

    @property
    def terms(self) -> list[str]:
        return [*(name for name, _, _ in self.columns), *map(name_of, self.products)]

    @property
    def log_likelihood(self) -> float | None:
        return None if self.aic is None else self.weights - self.aic / 2

    def in_steps_of(self, other: "Pinned") -> Self:
        """Each fit chooses its own round steps, but "age +10" cannot be read against "age +1"."""
        theirs = {column: (effect, step) for column, effect, step in other.steps}
        scaled = {own: (theirs[c][0], theirs[c][1] / step) for c, own, step in self.steps if c in theirs}
        ratios = []
        for rival, own, *logs in self.ratios:
            effect, factor = scaled.get(own, (own, 1))
            ratios.append([rival, effect, *(log and log * factor for log in logs)])
        return replace(self, ratios=_frozen(ratios))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """It raises a TypeError or a ValueError for anything else."""
        return cls(**{name: _frozen(value) for name, value in dict(stored).items()})


def pin(analysis: Analysis) -> Pinned:
    reading, rows, goodness = analysis.reading, analysis.best.rows, analysis.goodness
    forests = [forest_of(analysis, k, crude=False) for k in range(len(rows.class_names) - 1)]
    ratios = [
        (name, figures.compared(tree.effect), *(x if isfinite(x) else None for x in astuple(tree.adjusted)))
        for name, forest in zip(rows.class_names[1:], forests, strict=True)
        for tree in forest.trees
    ]
    measured = [one for one in analysis.ratios.effects if one.category is None and not one.at]
    return Pinned(
        reading.label,
        rows.class_names,
        tuple((term.column, bool(term.categories), _digest(rows.X, term)) for term in reading.terms),
        analysis.products,
        len(rows.y),
        digest(reading.row_numbers.tobytes(), rows.y.tobytes(), reading.grouped),
        analysis.best.l2,
        goodness.weights if goodness else analysis.coefficients.weights.size,
        goodness.aic if goodness else None,
        _frozen([list(ratio) for ratio in ratios]),
        tuple(forest.method for forest in forests),
        tuple((one.column, figures.compared(one), one.step * one.unit) for one in measured),
    )


def _digest(X: Floats, term: Term) -> str:
    """Neither a baseline nor a step changes it, since they change no probability."""
    values = values_of(X, term)
    if term.categories:
        return digest(np.argsort(np.argsort(term.categories))[values.astype(int)].tobytes())
    return digest((values / np.abs(values).max()).astype(np.float32).tobytes())


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
