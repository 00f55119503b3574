"""The record that every data set becomes, whether generated, bundled or uploaded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .messages import Message


@dataclass(frozen=True, eq=False)
class Dataset:
    """X is (n, d) and finite; y holds 0 … K−1, indexing `class_names`. Of two classes, 1 is the positive."""

    X: NDArray[np.float64]
    y: NDArray[np.int64]
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    notes: tuple[Message, ...] = ()
    # By text column: the category that no feature names.
    baselines: Mapping[str, str] = field(default_factory=dict)

    @property
    def counts(self) -> NDArray[np.int64]:
        return np.bincount(self.y, minlength=len(self.class_names))

    def with_rows(self, rows: NDArray[np.int64] | NDArray[np.bool_]) -> Self:
        return replace(self, X=self.X[rows], y=self.y[rows])

    def with_features(self, columns: Sequence[int]) -> Self:
        names = tuple(self.feature_names[j] for j in columns)
        return replace(self, X=self.X[:, list(columns)], feature_names=names)

    def with_classes(self, classes: Sequence[int]) -> Self:
        """Keep these classes only, numbered again in the order given."""
        numbers = np.full(len(self.class_names), -1)
        numbers[list(classes)] = np.arange(len(classes))
        y = numbers[self.y]
        names = tuple(self.class_names[k] for k in classes)
        return replace(self, X=self.X[y >= 0], y=y[y >= 0], class_names=names)
