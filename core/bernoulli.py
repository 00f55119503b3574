"""Naive Bayes for yes-or-no features: within a class, each feature is an independent coin."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_amount, as_examples, as_features, as_priors, one_hot
from .links import softmax


@dataclass(frozen=True, eq=False)
class BernoulliModel:
    priors: Floats  # (K,)
    chances: Floats  # (K, d): P(xⱼ = 1 given Cₖ)

    def scores(self, X: ArrayLike) -> Floats:
        """ln P(Cₖ) + Σⱼ ln P(xⱼ given Cₖ), shaped (n, K). It is −∞ for a row that a class cannot produce."""
        yes = as_binary(as_features(X, self.chances.shape[1])) == 1
        with np.errstate(divide="ignore"):
            each = [np.where(yes, np.log(p), np.log1p(-p)).sum(axis=1) for p in self.chances]
            return np.log(self.priors) + np.column_stack(each)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A row that no class can produce has the posterior 0/0. That is undefined, and comes back as NaN."""
        with np.errstate(invalid="ignore"):
            return softmax(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        z = self.scores(X)
        impossible = np.flatnonzero(np.isinf(z).all(axis=1))
        if len(impossible):
            raise ValueError(
                f"The class of row {impossible[0]} is undefined: a zero count rules out every class. "
                "Fit with smoothing above 0."
            )
        return z.argmax(axis=1)


def fit_bernoulli(
    X: ArrayLike, y: ArrayLike, *, smoothing: float = 0.0, priors: ArrayLike | None = None
) -> BernoulliModel:
    """P(xⱼ = 1 given Cₖ) = (yeses + α) / (nₖ + 2α), where α is the smoothing."""
    X, y = as_examples(X, y)
    smoothing = as_amount("smoothing", smoothing)
    counts = np.bincount(y)
    yeses = one_hot(y, len(counts)).T @ as_binary(X)
    return BernoulliModel(as_priors(priors, counts), (yeses + smoothing) / (counts[:, None] + 2 * smoothing))


def exact_factors(X: Floats, y: Labels, x: Floats, smoothing: Fraction) -> list[list[Fraction]]:
    """P(xⱼ given Cₖ) for one row x, as fractions, so that Bayes' rule can be checked by hand."""
    classes = [X[y == k] for k in range(y.max() + 1)]
    return [
        [(int(matches) + smoothing) / (len(rows) + 2 * smoothing) for matches in (rows == x).sum(axis=0)]
        for rows in classes
    ]


def as_binary(X: Floats) -> Floats:
    if not np.isin(X, (0, 1)).all():
        raise ValueError("Bernoulli naive Bayes needs features that are 0 or 1. Threshold them first.")
    return X
