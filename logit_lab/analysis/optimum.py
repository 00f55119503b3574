"""The best logistic model for a table of any size, and whether there is one."""

from itertools import islice

import numpy as np

from logit_lab.analysis import budget
from logit_lab.core import LinearModel, separation
from logit_lab.core.arrays import Floats
from logit_lab.core.features import standardiser
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.logistic import minimise
from logit_lab.core.objective import Objective, make_objective
from logit_lab.core.optimisers import newton, solve
from logit_lab.data import Dataset
from logit_lab.engine.fits import RESCUE_PENALTY, Optimum

MOST_UNPENALISED_STEPS = 25
SETTLED_SCORES = 1e-3
# A standardised weight below this is rounding error.
ROUNDING = 1e-10


def optimum(rows: Dataset, l2: float = 0.0) -> tuple[Optimum, str | None]:
    """The fit, and why it has a penalty if it has one: "penalty", "complete", "quasi" or "unsettled"."""
    scaler = standardiser(rows.X)
    reason: str | None = "penalty"
    if not l2:
        objective = make_objective(scaler.apply(rows.X), rows.y)
        theta, reason = _unpenalised(objective, rows)
        del objective  # It holds a copy of X.
    if reason:
        l2 = l2 or RESCUE_PENALTY
        objective = make_objective(scaler.apply(rows.X), rows.y, l2=l2)
        theta = minimise(objective, objective.zeros())
    theta = np.where(np.abs(theta) < ROUNDING, 0.0, theta)
    link = sigmoid if theta.shape[1] == 1 else softmax
    return Optimum(rows, scaler, LinearModel.from_theta(theta, link), l2), reason


def _unpenalised(objective: Objective, rows: Dataset) -> tuple[Floats, str | None]:
    """Newton's path usually settles the question of separation, far more cheaply than the exact test."""
    for theta in islice(newton(objective, objective.zeros()), MOST_UNPENALISED_STEPS):
        if _splits_every_row(objective, theta):
            return theta, "complete"
    if not _has_settled(objective, theta):
        kind = separation(rows.X, rows.y) if budget.can_test_separation(rows) else "unsettled"
        if kind != "overlap":
            return theta, kind
        theta = minimise(objective, theta)
    return (theta - theta.mean(axis=1, keepdims=True) if theta.shape[1] > 1 else theta), None


def _splits_every_row(objective: Objective, theta: Floats) -> bool:
    """A loss below ln 2 means that the true class has most of the probability."""
    return bool(objective.loss.value(objective.inputs @ theta, objective.targets).max() < 0.69)


def _has_settled(objective: Objective, theta: Floats) -> bool:
    """If a Newton step moves no score by as much as ½, the classes overlap.

    The step's linearised probabilities are then all positive, and they make the gradient exactly 0.
    That is the v > 0 with Aᵀv = 0 which `core.separation` searches for.
    """
    moves = objective.inputs @ solve(objective.hessian(theta), objective.gradient(theta))
    spread = np.ptp(moves, axis=1) if moves.shape[1] > 1 else np.abs(moves)
    return bool(spread.max() < SETTLED_SCORES)
