"""Examples that share their features can be counted, and fitted as one row. `counts` ends in (no, yes)."""

import numpy as np

from .arrays import Floats
from .links import log_sigmoid, sigmoid
from .logistic import minimise
from .losses import CrossEntropy, Weighted
from .objective import Objective, with_ones


class CrossEntropyOfShares(CrossEntropy):
    """The target y may lie between 0 and 1. The slope is still f − y."""

    def value(self, z: Floats, y: Floats) -> Floats:
        """−[y ln f + (1 − y) ln(1 − f)]."""
        return -(y * log_sigmoid(z) + (1 - y) * log_sigmoid(-z)).sum(axis=-1)


def fit_counts(X: Floats, counts: Floats) -> Floats:
    """θ for X (m, d) in units of about 1, and a stack of counts (…, m, 2): (…, 1 + d), the bias first.

    A row's target is its share of yeses, and its weight is its number of examples.
    """
    n = counts.sum(axis=-1)
    shares = counts[..., 1] / np.where(n > 0, n, 1)
    loss = Weighted(CrossEntropyOfShares(), n / n.mean(axis=-1, keepdims=True))
    objective = Objective(with_ones(X), shares[..., None], loss, np.zeros((1 + X.shape[1], 1)))
    return minimise(objective, np.zeros((*n.shape[:-1], 1 + X.shape[1], 1)))[..., 0]


def deviance_of_counts(z: Floats, counts: Floats) -> Floats:
    """D = 2 Σ count · ln(share / f): how far scores z (…, m) fall short of each row's own share."""
    shares = np.divide(counts, counts.sum(axis=-1, keepdims=True), np.ones(counts.shape), where=counts > 0)
    log_f = log_sigmoid(np.stack([-z, z], axis=-1))
    return np.maximum(0, 2 * (counts * (np.log(shares) - log_f)).sum(axis=(-2, -1)))


@np.errstate(divide="ignore", invalid="ignore")
def common_log_odds_ratio(tables: Floats) -> tuple[Floats, Floats, Floats]:
    """w in z = b_group + w·x, its standard error, and the deviance, for counts (…, groups, x, 2).

    With one group, eʷ is the table's own odds ratio. Empty cells can make w infinite, or leave it NaN.
    """
    groups = tables.shape[-3]
    X = np.column_stack([np.tile([0, 1], groups), np.repeat(np.eye(groups)[:, 1:], 2, axis=0)])
    counts = tables.reshape(*tables.shape[:-3], 2 * groups, 2)
    theta = fit_counts(X, counts)
    z = theta @ with_ones(X).T
    # A table speaks for w > 0 if its diagonal is filled, and for w < 0 if its other two cells are.
    speaks_for = (tables[..., 0, 0] * tables[..., 1, 1]).any(axis=-1)
    speaks_against = (tables[..., 0, 1] * tables[..., 1, 0]).any(axis=-1)
    # Within a group the variances 1 / (n f (1 − f)) add up. Across the groups, their inverses do.
    variances = (1 / (counts.sum(axis=-1) * sigmoid(z) * sigmoid(-z))).reshape(tables.shape[:-1])
    error = (1 / variances.sum(axis=-1)).sum(axis=-1) ** -0.5
    return theta[..., 1] + np.log(speaks_for / speaks_against), error, deviance_of_counts(z, counts)
