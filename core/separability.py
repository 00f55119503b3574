"""Can a straight boundary be drawn with no row on its wrong side? Then no finite weights are best."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Labels, as_examples, one_hot
from .features import standardiser
from .objective import with_ones

Separation = Literal["overlap", "quasi", "complete"]


def separation(X: ArrayLike, y: ArrayLike) -> Separation:
    """Say whether the classes overlap, are completely separable, or quasi-separable.

    Let Aθ list each row's margin over each rival class. The classes are "complete" if some θ makes
    every margin positive, and "quasi" if some θ makes some positive and none negative. Either way,
    stretching θ lowers the loss for ever. The size of the fitted weights cannot tell us this.
    """
    A = whiten(margin_matrix(*as_examples(X, y)))
    # Stiemke's theorem: no such θ exists exactly when Aᵀv = 0 for some v > 0. Scale v so that v ≥ 1.
    # Because A is whitened, the distance is either 0 or at least 1.
    if distance_to_cone(A, -A.sum(axis=0)) < 0.5:
        return "overlap"
    # Gordan's theorem: every margin can be positive unless Aᵀv = 0 for some v ≥ 0 that adds up to 1.
    rows = with_ones(A / np.linalg.norm(A, axis=1, keepdims=True))
    return "quasi" if distance_to_cone(rows, np.eye(rows.shape[1])[0]) < 1e-9 else "complete"


def margin_matrix(X: Floats, y: Labels) -> Floats:
    """One row for each example and rival class. Only differences matter, so class 0 keeps the score 0."""
    classes = int(y.max()) + 1
    inputs = with_ones(standardiser(X).apply(X))
    blocks = []
    for offset in range(1, classes):
        signs = (one_hot(y, classes) - one_hot((y + offset) % classes, classes))[:, 1:]
        blocks.append((signs[:, :, None] * inputs[:, None, :]).reshape(len(y), -1))
    return np.concatenate(blocks)


def whiten(A: Floats) -> Floats:
    """The same margins in other coordinates: orthonormal columns, without the redundant ones."""
    variances, axes = np.linalg.eigh(A.T @ A)
    real = variances > 1e-13 * variances[-1]
    return A @ (axes[:, real] / np.sqrt(variances[real]))


def distance_to_cone(rows: Floats, target: Floats) -> float:
    """The least ‖Σ vᵢ rowsᵢ − target‖ over v ≥ 0, by Lawson and Hanson's non-negative least squares."""
    used, residual = np.empty(0, dtype=np.int64), target
    v: NDArray[np.floating] = np.empty(0)
    negligible = 1e-13 * max(1.0, float(np.linalg.norm(target)))
    while (distance := float(np.linalg.norm(residual))) > negligible:
        helpfulness = rows @ residual
        helpfulness[used] = 0
        if helpfulness.max() <= 1e-11 * distance:
            break
        used, v = np.append(used, helpfulness.argmax()), np.append(v, 0.0)
        while ((best := np.linalg.lstsq(rows[used].T, target)[0]) < 0).any():
            # Walk towards the unconstrained answer until a coefficient reaches 0, and drop that row.
            reach = np.divide(v, v - best, out=np.full(len(v), np.inf), where=best < 0)
            v = np.delete(v + reach.min() * (best - v), reach.argmin())
            used = np.delete(used, reach.argmin())
        v, residual = best, target - best @ rows[used]
        if np.linalg.norm(residual) >= distance:  # Only rounding error is left to chase.
            break
    return distance
