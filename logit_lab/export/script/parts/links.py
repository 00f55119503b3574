"""Step 1: from scores z to probabilities f. Both have a row for each example and a column for each score."""

from collections.abc import Callable

import numpy as np

from logit_lab.core.arrays import Floats

Link = Callable[[Floats], Floats]
Derivative = Callable[[Floats], Floats]


def sigmoid(z: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -z))  # 1 / (1 + exp(-z)), without overflow


def softmax(z: Floats) -> Floats:
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def both_classes(z: Floats) -> Floats:
    """The probabilities 1 - f and f."""
    return sigmoid(np.hstack([-z, z]))


def normalised_sigmoids(z: Floats) -> Floats:
    """Separate classifiers need not add up to 1, so divide by their sum."""
    return sigmoid(z) / sigmoid(z).sum(axis=1, keepdims=True)


def sigmoid_derivative(f: Floats) -> Floats:
    """df/dz = f (1 - f), as a diagonal matrix for each row."""
    return (f * (1 - f))[:, :, None] * np.eye(f.shape[1])


def softmax_derivative(f: Floats) -> Floats:
    """df/dz, a matrix for each row."""
    return f[:, :, None] * (np.eye(f.shape[1]) - f[:, None, :])
