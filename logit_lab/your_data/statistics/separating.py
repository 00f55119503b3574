"""Categories in which some class never occurs. Its odds there are best put at 0, which no weight gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.data import Dataset
from logit_lab.data.reader import Term


@dataclass(frozen=True, eq=False)
class Separating:
    column: str
    category: str
    rows: int
    absent: tuple[int, ...]  # classes
    indicator: Floats  # (1 + d,): its product with (1, x) is 1 in the category, and 0 outside it

    @property
    def name(self) -> str:
        return f"{self.column} = {self.category}"

    def holds(self, X: Floats) -> np.ndarray:
        return _holds(self.indicator, X)


def find_separating(dataset: Dataset, terms: Sequence[Term]) -> tuple[Separating, ...]:
    found = []
    for term in terms:
        for category, indicator in _categories(dataset.X, term):
            counts = np.bincount(dataset.y[_holds(indicator, dataset.X)], minlength=len(dataset.class_names))
            if counts.any() and not counts.all():
                absent = tuple(np.flatnonzero(counts == 0).tolist())
                found.append(Separating(term.column, category, int(counts.sum()), absent, indicator))
    return tuple(found)


def escape_direction(separating: Sequence[Separating], size: int, classes: int) -> Floats:
    """The θ, (1 + d, K), that lowers each absent class's score by 1 in its category, and moves no other."""
    direction = np.zeros((size, classes))
    for category in separating:
        direction[:, list(category.absent)] -= category.indicator[:, None]
    return direction


def two_values(column: Floats) -> tuple[float, float] | None:
    low, high = column.min(), column.max()
    return (low, high) if low < high and ((column == low) | (column == high)).all() else None


def _categories(X: Floats, term: Term) -> Iterator[tuple[str, Floats]]:
    """A number with only two values is a pair of categories in all but name."""
    one, columns = np.zeros(1 + X.shape[1]), np.zeros((len(term.indices), 1 + X.shape[1]))
    one[0] = columns[np.arange(len(columns)), 1 + np.array(term.indices)] = 1
    if term.categories:
        yield from zip(term.categories, [one - columns.sum(axis=0), *columns], strict=True)
    elif values := two_values(X[:, term.indices[0]]):
        low, high = values
        is_high = (columns[0] - low * one) / (high - low)
        yield f"{low * term.step:g}", one - is_high
        yield f"{high * term.step:g}", is_high


def _holds(indicator: Floats, X: Floats) -> np.ndarray:
    used = np.flatnonzero(indicator[1:])
    return indicator[0] + X[:, used] @ indicator[1 + used] > 0.5
