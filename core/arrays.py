"""Array types, and the checks that turn a caller's input into them or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.int64]


def as_features(X: ArrayLike, width: int | None = None) -> Floats:
    try:
        features = np.asarray(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must be a rectangular table of numbers: {error}") from error
    if features.ndim != 2 or 0 in features.shape:
        raise ValueError(
            f"X must have shape (rows, features), with at least one of each, not {features.shape}. "
            "For a single feature, use X.reshape(-1, 1)."
        )
    if width is not None and features.shape[1] != width:
        raise ValueError(f"X has {features.shape[1]} features, but the model was fitted on {width}.")
    if not np.isfinite(features).all():
        row, column = np.argwhere(~np.isfinite(features))[0]
        raise ValueError(f"X has NaN or infinity in row {row}, column {column}. Drop the row or fill it in.")
    return features


def as_labels(y: ArrayLike, rows: int) -> Labels:
    given = np.asarray(y)
    if given.shape != (rows,):
        raise ValueError(f"y must have shape ({rows},), one label per row, not {given.shape}.")
    if given.dtype.kind == "f" and not np.isfinite(given).all():
        raise ValueError("y has NaN or infinity. Drop the rows that have no label.")
    if given.dtype.kind not in "biuf" or (given < 0).any() or (given != np.trunc(given)).any():
        raise ValueError("y must hold the integers 0 … K−1. Number the classes from 0.")
    classes = np.unique(given)
    if len(classes) < 2:
        raise ValueError("y has a single class. Classification needs rows of at least two.")
    if classes[-1] != len(classes) - 1:
        missing = np.flatnonzero(classes != np.arange(len(classes)))[0]
        raise ValueError(f"y has no row of class {missing}. Number the classes 0 … K−1, without gaps.")
    return given.astype(np.int64)


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels]:
    features = as_features(X)
    return features, as_labels(y, len(features))


def as_weights(weights: ArrayLike, y: Labels) -> Floats:
    try:
        given = np.asarray(weights, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"weights must be numbers, one per row: {error}") from error
    if given.shape != y.shape:
        raise ValueError(f"weights must have shape {y.shape}, one per row, not {given.shape}.")
    if len(bad := np.flatnonzero(~np.isfinite(given) | (given < 0))):
        raise ValueError(f"weights must be finite and not negative, but row {bad[0]} has {given[bad[0]]}.")
    if len(empty := np.flatnonzero(np.bincount(y, given) == 0)):
        raise ValueError(f"weights are 0 for every row of class {empty[0]}. Each class needs some weight.")
    return given


def as_priors(priors: ArrayLike | None, counts: NDArray[np.number]) -> Floats:
    """The given priors, normalised to add up to 1, or else each class's share of the rows."""
    weights = np.asarray(counts if priors is None else priors, dtype=float)
    if weights.shape != counts.shape:
        raise ValueError(f"priors must have one entry per class: {len(counts)}, not shape {weights.shape}.")
    if not np.isfinite(weights).all() or (weights < 0).any():
        raise ValueError(f"priors must be finite and not negative, not {weights.tolist()}.")
    if not weights.any():
        raise ValueError("priors are all zero. Give at least one class a positive prior.")
    return weights / weights.sum(axis=-1, keepdims=True)


def as_amount(name: str, value: float) -> float:
    if not 0 <= value < np.inf:
        raise ValueError(f"{name} must be finite and not negative, not {value}.")
    return float(value)


def one_hot(y: Labels, classes: int) -> Floats:
    """yₖ = 1 for the true class and 0 for the others: (n,) → (n, classes)."""
    return by_column(np.eye(classes)[y])


def by_column(table: Floats) -> Floats:
    """The same numbers in the same shape. Read `by_column(A)` as A."""
    # Our tables are tall and narrow, and NumPy sums them twice as fast if each column is stored in one piece.
    return np.ascontiguousarray(table.mT).mT
