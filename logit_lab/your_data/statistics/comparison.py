"""Logistic regression beside its rivals, on all the rows or on rows that are held out."""

from dataclasses import dataclass, replace

import numpy as np

from logit_lab.core import fit_bernoulli, roc_auc
from logit_lab.core.arrays import Floats, Labels
from logit_lab.core.links import softmax
from logit_lab.core.model import decide
from logit_lab.core.significance import deviance, score_for_each_class
from logit_lab.data import Dataset
from logit_lab.engine.fits import Gaussians, NaiveBayes, Optimum, gaussians
from logit_lab.engine.words import Problem
from logit_lab.your_data.statistics.calibration import Calibration, calibrate
from logit_lab.your_data.statistics.optimum import optimum

FARTHEST = 1e100  # standard deviations
SMOOTHING = 1.0

Model = Optimum | Gaussians | NaiveBayes


@dataclass(frozen=True)
class Metrics:
    accuracy: float
    loss: float
    # These are NaN unless there are two classes, both with test rows.
    auc: float
    sensitivity: float
    specificity: float


@dataclass(frozen=True, eq=False)
class Comparison:
    results: dict[str, Metrics | Problem]
    # Without their rows, which would be a copy of X. A mixed naive Bayes is two models, and is not here.
    models: dict[str, Model]
    l2: float
    calibration: tuple[Calibration, ...]  # of logistic regression, for each class


def on_all_rows(best: Optimum) -> Comparison:
    return _compare(best, best.rows)


def on_held_out_rows(best: Optimum, test: np.ndarray) -> Comparison:
    logistic, unseen = optimum(best.rows.with_rows(~test), best.l2)[0], best.rows.with_rows(test)
    # A wild test row must not overflow the scores.
    centre, reach = logistic.scaler.centre, FARTHEST * logistic.scaler.scale
    np.clip(unseen.X, centre - reach, centre + reach, out=unseen.X)
    return _compare(logistic, unseen)


def _compare(logistic: Optimum, test: Dataset) -> Comparison:
    train, z = logistic.rows, logistic.model.scores(logistic.scaler.apply(test.X))
    results: dict[str, Metrics | Problem] = {"logistic": _measure(z, test.y)}
    models: dict[str, Model] = {"logistic": logistic}
    is_binary = np.logical_and(*(((X == 0) | (X == 1)).all(axis=0) for X in (train.X, test.X)))
    for name in ("shared", "separate", "naive_bayes" if is_binary.any() else "diagonal"):
        try:
            if name == "naive_bayes":
                scores, model = _naive_bayes(train, test.X, is_binary)
                models |= {name: model} if is_binary.all() else {}
            else:
                models[name] = fit = gaussians(train, name, None, 0.0)
                scores = fit.model.scores(test.X)
            results[name] = _measure(scores, test.y)
        except Problem as problem:
            # A fresh copy, because the one that was raised keeps its frames, and their arrays, alive.
            results[name] = Problem(problem.key.removeprefix("problem."), **problem.values)
    results["majority"] = _measure(np.tile(np.log(train.counts), (len(test.y), 1)), test.y)

    no_rows, f = train.with_rows(np.arange(0)), softmax(score_for_each_class(z))
    return Comparison(
        results,
        {name: replace(model, rows=no_rows) for name, model in models.items()},
        logistic.l2,
        tuple(calibrate(test.y == k, f[:, k]) for k in range(f.shape[1])),
    )


def _naive_bayes(train: Dataset, X: Floats, is_binary: np.ndarray) -> tuple[Floats, NaiveBayes]:
    """Smoothed counts for 0/1 columns, which may have no spread in a class, and Gaussians for the rest."""
    coins = fit_bernoulli(train.X[:, is_binary], train.y, smoothing=SMOOTHING)
    scores = coins.scores(X[:, is_binary])
    if not is_binary.all():
        numbers = gaussians(train.with_features(np.flatnonzero(~is_binary).tolist()), "diagonal", None, 0.0)
        # Both scores include the prior, which must count only once.
        scores = scores + numbers.model.scores(X[:, ~is_binary]) - np.log(coins.priors)
    return scores, NaiveBayes(train, coins, SMOOTHING)


def _measure(z: Floats, y: Labels) -> Metrics:
    """From scores, because a confident model's probabilities round to 0 and 1."""
    each = score_for_each_class(z)
    can_rank = each.shape[1] == 2 and y.min() < y.max()
    right = decide(z) == y
    return Metrics(
        accuracy=float(right.mean()),
        loss=deviance(z, y) / (2 * len(y)),
        auc=roc_auc(y, each[:, 1] - each[:, 0]) if can_rank else np.nan,
        sensitivity=float(right[y == 1].mean()) if can_rank else np.nan,
        specificity=float(right[y == 0].mean()) if can_rank else np.nan,
    )
