"""The best logistic model for a table of any size, and whether there is one."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from logit_lab.core import LinearModel, separation
from logit_lab.core.arrays import Floats
from logit_lab.core.features import Scaler, standardiser
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.logistic import minimise
from logit_lab.core.losses import CrossEntropy
from logit_lab.core.objective import Objective, make_objective, weighted
from logit_lab.core.optimisers import newton, solve
from logit_lab.core.significance import score_for_each_class
from logit_lab.data import Dataset
from logit_lab.engine.fits import RESCUE_PENALTY, Optimum
from logit_lab.your_data.memory import costs
from logit_lab.your_data.statistics.separating import Separating, escape_direction

MOST_UNPENALISED_STEPS = 25
SETTLED_SCORES = 1e-3
# A standardised weight below this is rounding error.
ROUNDING = 1e-10
# Stands in for an infinite score: e^−200 changes no sum.
OUT_OF_REACH = 200.0


def optimum(
    rows: Dataset,
    l2: float = 0.0,
    separating: Sequence[Separating] = (),
    counted: tuple[Dataset, Floats | None] | None = None,
) -> tuple[Optimum, str | None]:
    """The fit, and why it has a penalty if it has one: "penalty", "complete", "quasi" or "unsettled".

    With separating categories it is what the fit tends to as their weights grow; their size means nothing.
    `counted` is the same rows without their repeats, and the weights that make up for that.
    """
    scaler, (distinct, weights) = standardiser(rows.X), counted or (rows, None)

    def objective(penalty: float) -> Objective:
        return weighted(make_objective(scaler.apply(distinct.X), distinct.y, l2=penalty), weights)

    reason: str | None = "penalty"
    if not l2:
        theta, reason = _unpenalised(objective(0.0), distinct, scaler, separating)
    if reason:
        l2 = l2 or RESCUE_PENALTY
        penalised = objective(l2)
        theta = minimise(penalised, penalised.zeros())
    theta = np.where(np.abs(theta) < ROUNDING, 0.0, theta)
    link = sigmoid if theta.shape[1] == 1 else softmax
    return Optimum(rows, scaler, LinearModel.from_theta(theta, link), l2), reason


def _unpenalised(
    objective: Objective, rows: Dataset, scaler: Scaler, separating: Sequence[Separating]
) -> tuple[Floats, str | None]:
    """Newton's path usually settles the question of separation, far more cheaply than the exact test."""
    start = _start(rows, scaler, separating)
    for theta in islice(newton(objective, start), MOST_UNPENALISED_STEPS):
        if _splits_every_row(objective, theta):
            return theta, "complete"
    if not _has_settled(objective, theta, rows, separating):
        if separating:
            return theta, "quasi"
        kind = separation(rows.X, rows.y) if costs.can_test_separation(rows) else "unsettled"
        if kind != "overlap":
            return theta, kind
        theta = minimise(objective, theta)
    return (theta - theta.mean(axis=1, keepdims=True) if theta.shape[1] > 1 else theta), None


def _start(rows: Dataset, scaler: Scaler, separating: Sequence[Separating]) -> Floats:
    """θ = 0, but with each absent class already ruled out, so that it no longer pulls on any weight."""
    far = OUT_OF_REACH * escape_direction(separating, 1 + rows.X.shape[1], len(rows.class_names))
    theta = np.vstack([far[0] + scaler.centre @ far[1:], far[1:] * scaler.scale[:, None]])
    return np.diff(theta, axis=1) if theta.shape[1] == 2 else theta


def _splits_every_row(objective: Objective, theta: Floats) -> bool:
    """A loss below ln 2 means that the true class has most of the probability."""
    unweighted = CrossEntropy(objective.loss.link)
    return bool(unweighted.value(objective.inputs @ theta, objective.targets).max() < 0.69)


def _has_settled(
    objective: Objective, theta: Floats, rows: Dataset, separating: Sequence[Separating]
) -> bool:
    """If a Newton step moves no score by as much as ½, the classes overlap, apart from those ruled out.

    The step's linearised probabilities are then all positive, and they make the gradient exactly 0.
    That is the v > 0 with Aᵀv = 0 which `core.separation` searches for.
    """
    step = solve(objective.hessian(theta), objective.gradient(theta))
    moves = score_for_each_class(objective.inputs @ step)
    for category in separating:
        moves[np.ix_(category.holds(rows.X), np.array(category.absent))] = np.nan
    return bool((np.nanmax(moves, axis=1) - np.nanmin(moves, axis=1)).max() < SETTLED_SCORES)
