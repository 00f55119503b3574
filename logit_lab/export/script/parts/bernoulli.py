"""Naive Bayes for features that are 0 or 1."""

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.export.script.parts.features import Mask
from logit_lab.export.script.parts.weights import print_rows


def fit_naive_bayes(X: Floats, y: Labels, train: Mask, priors: Floats, smoothing: float) -> Floats:
    groups = [X[train & (y == k)] for k in range(len(priors))]
    chances = np.array([(rows.sum(axis=0) + smoothing) / (len(rows) + 2 * smoothing) for rows in groups])
    joint = priors * np.where(X[:, None, :] == 1, chances, 1 - chances).prod(axis=2)
    with np.errstate(invalid="ignore"):  # 0/0 where a zero count rules out every class.
        f = joint / joint.sum(axis=1, keepdims=True)
    patterns, rows = np.unique(X, axis=0, return_index=True)
    print_rows("probabilities at", patterns.astype(int).tolist(), f[rows])
    return f


def sklearn_naive_bayes(X: Floats, y: Labels, train: Mask, priors: Floats, smoothing: float) -> Floats:
    from sklearn.naive_bayes import BernoulliNB

    # It works with logarithms, so neither number may be exactly 0.
    model = BernoulliNB(alpha=max(smoothing, 1e-10), class_prior=priors.clip(min=1e-300))
    return model.fit(X[train], y[train]).predict_proba(X)
