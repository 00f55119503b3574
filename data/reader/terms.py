"""How the chosen columns of a table become the matrix X."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..messages import DataError, Message
from .columns import Categories
from .limits import MAX_CELLS, MAX_FEATURES, MAX_MAGNITUDE
from .numerals import as_cells, parse_numbers, parse_times
from .spelling import find_name, made_unique

Values = NDArray[np.float64] | Categories


@dataclass(frozen=True)
class Term:
    """One column of the table, and the columns of X that it became."""

    column: str
    indices: tuple[int, ...]
    categories: tuple[str, ...] | None  # the baseline first; None for a number
    step: float = 1.0

    def encode(self, value: float | str) -> list[float]:
        """The entries of X at `indices`, for a category's name or a number in the table's own units."""
        if self.categories is not None:
            name = value if isinstance(value, str) else f"{value:.15g}"
            position = find_name(name, self.categories, "unknown_category")
            return [float(position == k) for k in range(1, len(self.categories))]
        cells = as_cells([str(value).strip()])
        number = float(np.fmax(parse_numbers(cells, "."), parse_times(cells))[0])
        if not abs(number) <= MAX_MAGNITUDE:
            raise DataError(Message("not_a_number", column=self.column, cell=value))
        return [number / self.step]

    @property
    def feature_names(self) -> list[str]:
        if self.categories is not None:
            return [f"{self.column} = {category}" for category in self.categories[1:]]
        return [self.column if self.step == 1 else f"{self.column} (per {self.step:,.15g})"]


def find_terms(features: Mapping[str, Values], steps: Mapping[str, float]) -> tuple[Term, ...]:
    """Every category but the first, the baseline, gets a column of 0s and 1s."""
    terms, width = [], 0
    for name, values in features.items():
        if isinstance(values, Categories):
            term = Term(name, tuple(range(width, width + len(values.spellings) - 1)), tuple(values.names))
        else:
            term = Term(name, (width,), None, _checked_step(name, steps.get(name, 1), values))
        terms.append(term)
        width += len(term.indices)
    if width > MAX_FEATURES:
        raise DataError(Message("too_many_features", count=width, limit=MAX_FEATURES))
    return tuple(terms)


def _checked_step(column: str, step: object, values: NDArray[np.float64]) -> float:
    is_number = isinstance(step, int | float | np.integer | np.floating)
    size = float(step) if is_number else 0.0  # type: ignore[arg-type]
    if not (0 < size <= MAX_MAGNITUDE and np.abs(values).max() <= size * MAX_MAGNITUDE):
        raise DataError(Message("wrong_step", column=column, step=step))
    return size


def encode(
    terms: Sequence[Term], features: Mapping[str, Values], repeats: NDArray[np.int64]
) -> tuple[NDArray[np.float64], list[str]]:
    """X, with each row as often as it occurred, and the names of its columns."""
    names = made_unique(name for term in terms for name in term.feature_names)
    height = int(repeats.sum())
    if height * len(names) > MAX_CELLS:
        raise DataError(Message("matrix_too_large", rows=height, columns=len(names), limit=MAX_CELLS))
    X = np.empty((height, len(names)))
    for term in terms:
        values, block = features[term.column], X[:, term.indices[0] : term.indices[-1] + 1]
        if isinstance(values, Categories):
            block[:] = np.repeat(values.codes, repeats)[:, None] == np.arange(1, len(values.spellings))
        else:
            block[:, 0] = np.repeat(values, repeats) / term.step
    return X, names
