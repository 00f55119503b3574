"""Logistic regression in one call: the three steps, carried through to the optimum."""

import warnings
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_amount, as_examples, as_weights
from .convergence import (
    CAUSES,
    NO_OPTIMUM,
    UNFINISHED,
    ConvergenceWarning,
    SeparationWarning,
    separation_at_the_end,
)
from .features import Scaler, standardiser
from .links import softmax
from .losses import Loss
from .model import LinearModel
from .objective import Objective, make_objective, weighted
from .optimisers import newton

MOST_NEWTON_STEPS = 100


def fit_logistic(
    X: ArrayLike, y: ArrayLike, *, l2: float = 0.0, weights: ArrayLike | None = None
) -> LinearModel:
    """Minimise the mean cross-entropy + (l2/2)‖w‖², in X's own units.

    `weights` has a number for each row: one with weight 3 counts as three rows, and one with 0 as none.

    Separable classes have no finite optimum without a penalty (see `separation`). The w and b
    returned are then arbitrary in size, and come with a `SeparationWarning`. A fit that runs out
    of steps gives a `ConvergenceWarning`.
    """
    X, y = as_examples(X, y)
    l2 = as_amount("l2", l2)
    m = None if weights is None else as_weights(weights, y)
    if m is not None:
        X, y, m = X[m > 0], y[m > 0], m[m > 0]
    scaler, objective = standardised(X, y, l2)
    objective = weighted(objective, m)
    theta, steps = newton_to_the_end(objective, objective.zeros())
    if l2 == 0 and (kind := separation_at_the_end(objective, theta, y)) != "overlap":
        warnings.warn(NO_OPTIMUM.format(cause=CAUSES[kind]), SeparationWarning, stacklevel=2)
    elif steps == MOST_NEWTON_STEPS:
        warnings.warn(UNFINISHED.format(steps=steps), ConvergenceWarning, stacklevel=2)
    return scaler.in_original_units(LinearModel.from_theta(theta, objective.loss.link))


def fit_stack(
    X: Floats, y: Labels, *, l2: float = 0.0, loss: Loss | None = None, weights: Floats | None = None
) -> LinearModel:
    """Fit one problem, or a whole stack in the same few NumPy calls: X is (…, n, d) and y is (…, n).

    It checks nothing and never warns, so it suits a caller that fits separable rows on purpose.
    """
    scaler, objective = standardised(X, y, l2, loss)
    theta = minimise(weighted(objective, weights), objective.zeros())
    return scaler.in_original_units(LinearModel.from_theta(theta, objective.loss.link))


def standardised(X: Floats, y: Labels, l2: float, loss: Loss | None = None) -> tuple[Scaler, Objective]:
    """The same problem in units of about 1, and the scaler that leads there."""
    # Standardising keeps the arithmetic accurate in any units. The penalty stays on the original w, so
    # it becomes λ / scale². A scale of at least √λ keeps that from overflowing in tiny units.
    standard = standardiser(X)
    scaler = Scaler(standard.centre, np.maximum(standard.scale, np.sqrt(l2)))
    return scaler, make_objective(scaler.apply(X), y, loss, l2 / scaler.scale / scaler.scale)


def minimise(objective: Objective, start: Floats) -> Floats:
    """θ* = argmin J(θ), by Newton's method."""
    return newton_to_the_end(objective, start)[0]


def newton_to_the_end(objective: Objective, start: Floats) -> tuple[Floats, int]:
    """The last θ, and the number of steps that led to it."""
    path = list(islice(newton(objective, start), MOST_NEWTON_STEPS))
    theta = path[-1]
    if objective.loss.link is softmax:
        # Adding the same amount to every score changes nothing, so choose the scores that add up to 0.
        theta = theta - theta.mean(axis=-1, keepdims=True)
    return theta, len(path)


def with_new_prior(model: LinearModel, old: float, new: float | Floats) -> LinearModel:
    """b′ = b + ln(new odds / old odds) corrects a binary model for a changed P(C₁), without training.

    Several new priors give a stack of models.
    """
    old_odds, new_odds = old / (1 - old), np.asarray(new / (1 - new))
    shift = np.log(new_odds / old_odds)
    same_w = np.broadcast_to(model.w, shift.shape + model.w.shape)
    return LinearModel(same_w, model.b + shift[..., None])
