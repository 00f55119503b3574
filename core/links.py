"""A link turns scores z, shaped (…, k), into probabilities f of the same shape."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats

Link = Callable[[Floats], Floats]


# Far below zero e^−z overflows to infinity, and 1/∞ = 0 is the right answer.
@np.errstate(over="ignore")
def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e^−z), for each score on its own."""
    return 1.0 / (1.0 + np.exp(-z))


def softmax(z: Floats) -> Floats:
    """fₖ = e^zₖ / Σⱼ e^zⱼ."""
    # Subtracting a constant changes nothing, and subtracting the largest score prevents overflow.
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def log_sigmoid(z: Floats) -> Floats:
    """ln σ(z), exact even where σ(z) itself would round to 0 or 1."""
    return np.minimum(z, 0) - np.log1p(np.exp(-np.abs(z)))


def log_softmax(z: Floats) -> Floats:
    """ln fₖ = zₖ − ln Σⱼ e^zⱼ."""
    shifted = z - z.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
