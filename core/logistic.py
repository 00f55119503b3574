"""Logistic regression in one call: the three steps, carried through to the optimum."""

from collections import deque
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_amount, as_examples
from .features import Scaler, standardiser
from .links import softmax
from .losses import Loss
from .model import LinearModel
from .objective import Objective, make_objective
from .optimisers import newton

MOST_NEWTON_STEPS = 100


def fit_logistic(X: ArrayLike, y: ArrayLike, *, l2: float = 0.0) -> LinearModel:
    """Minimise the mean cross-entropy + (l2/2)‖w‖², in X's own units.

    Separable classes have no finite optimum without a penalty (see `separation`). The weights
    returned are then large and arbitrary in size, but their predictions can be used.
    """
    return fit_stack(*as_examples(X, y), l2=as_amount("l2", l2))


def fit_stack(X: Floats, y: Labels, *, l2: float = 0.0, loss: Loss | None = None) -> LinearModel:
    """Fit one problem, or a whole stack in the same few NumPy calls: X is (…, n, d) and y is (…, n)."""
    # Standardising keeps the arithmetic accurate in any units. The penalty stays on the original w, so
    # it becomes λ / scale². A scale of at least √λ keeps that from overflowing in tiny units.
    standard = standardiser(X)
    scaler = Scaler(standard.centre, np.maximum(standard.scale, np.sqrt(l2)))
    objective = make_objective(X, y, loss, l2 / scaler.scale / scaler.scale)
    # In place, because one more copy of a large table costs as much as three Newton steps.
    objective.inputs[..., 1:] -= scaler.centre[..., None, :]
    objective.inputs[..., 1:] /= scaler.scale[..., None, :]
    theta = minimise(objective, head_start(objective))
    return scaler.in_original_units(LinearModel.from_theta(theta, objective.loss.link))


def head_start(objective: Objective) -> Floats:
    """With many rows, a few cheap steps on a tenth of them save most of the expensive ones."""
    zeros = objective.zeros()
    if objective.rows < max(2000, 200 * zeros.shape[-2] * zeros.shape[-1]):
        return zeros
    tenth = np.random.default_rng(0).integers(objective.rows, size=objective.rows // 10)
    *_, rough = islice(newton(objective.on_rows(tenth), zeros), 4)
    return rough


def minimise(objective: Objective, start: Floats) -> Floats:
    (theta,) = deque(islice(newton(objective, start), MOST_NEWTON_STEPS), maxlen=1)
    if objective.loss.link is softmax:
        # Adding the same amount to every score changes nothing, so choose the scores that add up to 0.
        return theta - theta.mean(axis=-1, keepdims=True)
    return theta


def with_new_prior(model: LinearModel, old: float, new: float | Floats) -> LinearModel:
    """Correct a binary model for a changed P(C₁), without training: add ln of the odds ratio to b."""
    shift = np.log(np.asarray(new / (1 - new)) / (old / (1 - old)))
    return LinearModel(np.broadcast_to(model.w, shift.shape + model.w.shape), model.b + shift[..., None])
