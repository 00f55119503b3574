"""Cross-validation: judge a way of fitting on examples that it has not seen, and spare the test set."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats, Labels
from .losses import CrossEntropy

# Learns from (X, y), and gives the scores z of other examples: (n, 1), or a stack for several models.
Learner = Callable[[Floats, Labels, Floats], Floats]


def deal_folds(y: Labels, folds: int) -> Labels:
    """The fold of each example. Dealing class by class, like cards, gives every fold the same class mix."""
    fold = np.empty_like(y)
    fold[np.argsort(y, kind="stable")] = np.arange(len(y)) % folds
    return fold


def cross_validate(learn: Learner, X: Floats, y: Labels, fold: Labels) -> Floats:
    """The mean cross-entropy, with each example scored by a model that learned from the other folds."""
    losses = []
    for k in np.unique(fold):
        held = fold == k
        z = learn(X[~held], y[~held], X[held])
        losses.append(CrossEntropy().value(z, y[held, None].astype(float)))
    return np.concatenate(losses, axis=-1).mean(axis=-1)
