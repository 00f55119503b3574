"""Ways to judge a classifier. For two classes, 1 is the positive one."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_labels


def accuracy(y: Labels, predicted: Labels) -> Floats:
    return (predicted == y).mean(axis=-1)


def confusion(y: Labels, predicted: Labels, classes: int) -> Labels:
    """Counts, with a row for each true class and a column for each predicted class."""
    return np.bincount(y * classes + predicted, minlength=classes**2).reshape(classes, classes)


def precision(matrix: Labels) -> Floats:
    """Of the rows called positive, the share that are. NaN if none was called positive."""
    return share(matrix[..., 1, 1], matrix[..., :, 1].sum(axis=-1))


def recall(matrix: Labels) -> Floats:
    """Of the positive rows, the share that were found."""
    return share(matrix[..., 1, 1], matrix[..., 1, :].sum(axis=-1))


def false_positive_rate(matrix: Labels) -> Floats:
    return share(matrix[..., 0, 1], matrix[..., 0, :].sum(axis=-1))


def confusion_at_each_score(y: Labels, scores: Floats) -> Labels:
    """The 2×2 confusion matrix as the threshold falls from above every score to the lowest one."""
    order = np.argsort(-scores)
    # Tied rows cross the threshold together, so their order cannot matter.
    last_of_tie = np.append(scores[order][1:] != scores[order][:-1], True)
    called = np.stack([np.append(0, np.cumsum(y[order] == k)[last_of_tie]) for k in (0, 1)], axis=-1)
    return np.stack([called[-1] - called, called], axis=-1)


def roc_curve(y: Labels, scores: Floats) -> tuple[Floats, Floats]:
    matrices = confusion_at_each_score(y, scores)
    return false_positive_rate(matrices), recall(matrices)


def roc_auc(y: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a random positive row outscores a random negative one; a tie counts as half.

    Pass z rather than f if you can: large scores all round to f = 1, and would tie.
    """
    ranked = np.asarray(scores, dtype=float)
    if ranked.ndim != 1:
        raise ValueError(f"scores must have shape (rows,), one for each row, not {ranked.shape}.")
    if np.isnan(ranked).any():
        raise ValueError("scores has NaN, which cannot be ranked. Drop those rows.")
    labels = as_labels(y, len(ranked))
    if labels.max() > 1:
        raise ValueError("ROC needs two classes, 0 and 1. For more, compare one class with the rest.")
    false_rate, true_rate = roc_curve(labels, ranked)
    return float(np.trapezoid(true_rate, false_rate))


def calibration(y: Labels, f: Floats, bins: int = 10) -> tuple[Floats, Floats, Labels]:
    """For each occupied bin of f: the mean prediction, the share of rows that are positive, the count."""
    which = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], f)
    counts = np.bincount(which)
    used = counts > 0
    return (
        np.bincount(which, f)[used] / counts[used],
        np.bincount(which, y)[used] / counts[used],
        counts[used],
    )


def share(part: Labels, whole: Labels) -> Floats:
    return part / np.where(whole > 0, whole, np.nan)
