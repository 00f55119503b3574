"""Invented data sets. Each draws the two features of every row, given the row's class."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .dataset import Dataset

Points = NDArray[np.float64]
Classes = NDArray[np.int64]

FEWEST_PER_CLASS = 2


def gaussians(y: Classes, scatter: Points, random: Generator) -> Points:
    return (2 * y[:, None] - 1) * [1.0, 0.7] + scatter @ [[0.95, -0.2], [0.0, 0.8]]


def unequal(y: Classes, scatter: Points, random: Generator) -> Points:
    narrow = [1.0, 0.5] + scatter @ [[0.4, 0.25], [0.0, 0.45]]
    wide = [-0.9, -0.3] + scatter @ [[1.25, -0.5], [0.0, 1.3]]
    return np.where(y[:, None] == 1, narrow, wide)


def blobs(y: Classes, scatter: Points, random: Generator) -> Points:
    classes = y.max() + 1
    return (1.2 + 0.3 * classes) * _direction(2 * np.pi * y / classes + 0.5) + 0.85 * scatter


def xor(y: Classes, scatter: Points, random: Generator) -> Points:
    side = 2 * (np.arange(len(y)) % 2) - 1
    return np.column_stack([side, side * (1 - 2 * y)]) + 0.38 * scatter


def circles(y: Classes, scatter: Points, random: Generator) -> Points:
    return (
        np.where(y == 1, 0.7, 2.0)[:, None] * _direction(random.uniform(0, 2 * np.pi, len(y)))
        + 0.28 * scatter
    )


def moons(y: Classes, scatter: Points, random: Generator) -> Points:
    arc = _direction(random.uniform(0, np.pi, len(y))) - [0.5, 0.25]
    return (1 - 2 * y[:, None]) * arc + 0.22 * scatter


def exams(y: Classes, scatter: Points, random: Generator) -> Points:
    # Passing depends on the total, so candidates spread freely along the line of equal totals.
    total = (2 * y - 1) * 0.72 + 0.55 * scatter[:, 0]
    lean = random.uniform(-1.5, 1.5, len(y))
    return np.round(65 + 35 * np.tanh(0.5 * np.column_stack([total + lean, total - lean])), 1)


GENERATORS: dict[str, Callable[[Classes, Points, Generator], Points]] = {
    shape.__name__: shape for shape in (exams, gaussians, unequal, blobs, moons, circles, xor)
}


def generate(
    name: str, *, rows: int = 200, noise: float = 1.0, priors: Sequence[float] = (0.5, 0.5), seed: int = 0
) -> Dataset:
    """`noise` scales the scatter and `priors` sets the class mix. Only blobs take more than two classes."""
    if len(priors) != 2 and name != "blobs":
        raise ValueError(f"{name} has two classes, so it needs two priors, not {len(priors)}.")
    y = np.repeat(np.arange(len(priors)), class_sizes(rows, priors))
    random = np.random.default_rng(seed)
    X = GENERATORS[name](y, noise * random.standard_normal((rows, 2)), random)
    if name == "exams":
        return Dataset(X, y, ("exam_1", "exam_2"), ("fail", "pass"))
    return Dataset(X, y, ("x1", "x2"), tuple("ABCDEFGHIJ"[: len(priors)]))


def from_counts(counts: Sequence[int]) -> Dataset:
    """Two yes-or-no features. The counts are of (1, 1), (1, 0), (0, 1) and (0, 0): in C₁, then in C₂."""
    X = np.repeat([[1.0, 1.0], [1.0, 0.0], [0.0, 1.0], [0.0, 0.0]] * 2, counts, axis=0)
    return Dataset(X, np.repeat([1] * 4 + [0] * 4, counts), ("x1", "x2"), ("class_2", "class_1"))


def class_sizes(rows: int, priors: Sequence[float]) -> Classes:
    """Share out the rows as the priors say, but leave no class too small to train on."""
    weights = np.asarray(priors, dtype=float)
    if not np.isfinite(weights).all() or (weights < 0).any() or not weights.any():
        raise ValueError(f"priors must be finite, not negative and not all zero, unlike {list(priors)}.")
    if rows < FEWEST_PER_CLASS * len(weights):
        raise ValueError(f"{len(weights)} classes need at least {FEWEST_PER_CLASS * len(weights)} rows.")
    edges = np.round(rows * weights.cumsum() / weights.sum()).astype(np.int64)
    sizes = np.diff(edges, prepend=0).clip(min=FEWEST_PER_CLASS)
    while sizes.sum() > rows:
        sizes[sizes.argmax()] -= 1
    return sizes


def _direction(angle: Points) -> Points:
    return np.column_stack([np.cos(angle), np.sin(angle)])
