"""Logistic regression in one call: the three steps, carried through to the optimum."""

from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_amount, as_examples, as_weights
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
    returned are then large and arbitrary in size, but their predictions can be used.
    """
    X, y = as_examples(X, y)
    l2 = as_amount("l2", l2)
    if weights is None:
        return fit_stack(X, y, l2=l2)
    m = as_weights(weights, y)
    return fit_stack(X[m > 0], y[m > 0], l2=l2, weights=m[m > 0])


def fit_stack(
    X: Floats, y: Labels, *, l2: float = 0.0, loss: Loss | None = None, weights: Floats | None = None
) -> LinearModel:
    """Fit one problem, or a whole stack in the same few NumPy calls: X is (…, n, d) and y is (…, n)."""
    # Standardising keeps the arithmetic accurate in any units. The penalty stays on the original w, so
    # it becomes λ / scale². A scale of at least √λ keeps that from overflowing in tiny units.
    standard = standardiser(X)
    scaler = Scaler(standard.centre, np.maximum(standard.scale, np.sqrt(l2)))
    objective = make_objective(scaler.apply(X), y, loss, l2 / scaler.scale / scaler.scale)
    theta = minimise(weighted(objective, weights), objective.zeros())
    return scaler.in_original_units(LinearModel.from_theta(theta, objective.loss.link))


def minimise(objective: Objective, start: Floats) -> Floats:
    """θ* = argmin J(θ), by Newton's method."""
    path = list(islice(newton(objective, start), MOST_NEWTON_STEPS))
    theta = path[-1]
    if objective.loss.link is softmax:
        # Adding the same amount to every score changes nothing, so choose the scores that add up to 0.
        return theta - theta.mean(axis=-1, keepdims=True)
    return theta


def with_new_prior(model: LinearModel, old: float, new: float | Floats) -> LinearModel:
    """b′ = b + ln(new odds / old odds) corrects a binary model for a changed P(C₁), without training.

    Several new priors give a stack of models.
    """
    old_odds, new_odds = old / (1 - old), np.asarray(new / (1 - new))
    shift = np.log(new_odds / old_odds)
    same_w = np.broadcast_to(model.w, shift.shape + model.w.shape)
    return LinearModel(same_w, model.b + shift[..., None])
