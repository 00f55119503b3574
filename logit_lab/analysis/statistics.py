"""The numbers that the page reports: the fit on every row, and each model's results on held-out rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logit_lab.analysis.optimum import optimum
from logit_lab.core import roc_auc
from logit_lab.core.arrays import Floats, Labels
from logit_lab.core.inference import Z_95, against_first_class, standard_errors
from logit_lab.core.links import log_softmax
from logit_lab.core.model import decide
from logit_lab.data.reader import Reading
from logit_lab.data.sampling import held_out
from logit_lab.engine.fits import Fit, Optimum, gaussians
from logit_lab.engine.words import Problem

COVARIANCES = ("shared", "separate", "diagonal")
FARTHEST = 1e100  # standard deviations


@dataclass(frozen=True, eq=False)
class Coefficients:
    """Log odds of each other class against the first, in the user's units. All are (1 + d, K − 1)."""

    weights: Floats
    errors: Floats | None
    withheld: str | None  # why there are no errors
    generative: Floats | None  # from Gaussians with a shared Σ

    @property
    def interval(self) -> tuple[Floats, Floats] | None:
        if self.errors is None:
            return None
        return self.weights - Z_95 * self.errors, self.weights + Z_95 * self.errors


@dataclass(frozen=True)
class Metrics:
    accuracy: float
    loss: float
    auc: float  # NaN unless there are two classes, both with test rows


@dataclass(frozen=True, eq=False)
class Analysis:
    best: Optimum
    coefficients: Coefficients
    test: NDArray[np.bool_]
    # These are trained without the test rows. All three are empty if no row can be spared.
    fits: dict[str, Fit]
    metrics: dict[str, Metrics]
    problems: dict[str, Problem]


def analyse(reading: Reading, l2: float = 0.0) -> Analysis:
    dataset = reading.dataset
    best, reason = optimum(dataset, l2)
    analysis = Analysis(best, _coefficients(best, reason), held_out(dataset.y), {}, {}, {})
    if not analysis.test.any():
        return analysis

    train, test = dataset.with_rows(~analysis.test), dataset.with_rows(analysis.test)
    analysis.fits["logistic"] = logistic = optimum(train, best.l2)[0]
    # A wild test row must not overflow the scores.
    centre, reach = logistic.scaler.centre, FARTHEST * logistic.scaler.scale
    np.clip(test.X, centre - reach, centre + reach, out=test.X)
    analysis.metrics["logistic"] = _measure(logistic.model.scores(logistic.scaler.apply(test.X)), test.y)
    for covariance in COVARIANCES:
        try:
            analysis.fits[covariance] = fit = gaussians(train, covariance, None, 0.0)
        except Problem as problem:
            # A fresh copy, because the one that was raised keeps its frames, and their arrays, alive.
            analysis.problems[covariance] = Problem(problem.key.removeprefix("problem."), **problem.values)
        else:
            analysis.metrics[covariance] = _measure(fit.model.scores(test.X), test.y)
    analysis.metrics["majority"] = _measure(np.tile(np.log(train.counts), (len(test.y), 1)), test.y)
    return analysis


def _coefficients(best: Optimum, withheld: str | None) -> Coefficients:
    rows, model = best.rows, best.scaler.in_original_units(best.model)
    errors = None
    if not withheld:
        try:
            errors = standard_errors(model, rows.X, rows.y)
        except ValueError:
            withheld = "collinear"
    try:
        generative = against_first_class(gaussians(rows, "shared", None, 0.0).model.linear_model())
    except Problem:
        generative = None
    return Coefficients(against_first_class(model), errors, withheld, generative)


def _measure(z: Floats, y: Labels) -> Metrics:
    """From scores, because a confident model's probabilities round to 0 and 1."""
    each = np.hstack([np.zeros_like(z), z]) if z.shape[1] == 1 else z
    can_rank = each.shape[1] == 2 and y.min() < y.max()
    return Metrics(
        accuracy=float(np.mean(decide(z) == y)),
        loss=float(-log_softmax(each)[np.arange(len(y)), y].mean()),
        auc=roc_auc(y, each[:, 1] - each[:, 0]) if can_rank else np.nan,
    )
