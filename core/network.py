"""A network with one hidden layer: logistic regression on features that are logistic regressions too.

    h = σ(Wx + b)      m hidden units, each with a line of its own
    f = σ(v·h + c)     the output unit

θ holds every weight in one row, so that any optimiser can train it: b and W, then c and v.
Leading axes on θ stack several networks. Tables have a row for each example.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .arrays import Floats, Labels
from .links import sigmoid
from .losses import CrossEntropy


def layers(theta: Floats, features: int) -> tuple[Floats, Floats]:
    """The hidden layer, (1 + d, m), and the output unit, (1 + m, 1). Each has its bias in the first row."""
    units = (theta.shape[-1] - 1) // (features + 2)
    hidden, output = theta[..., : -1 - units], theta[..., -1 - units :]
    return hidden.reshape(*theta.shape[:-1], 1 + features, units), output[..., None]


def as_theta(*parts: Floats) -> Floats:
    return np.concatenate([part.reshape(*part.shape[:-2], -1) for part in parts], axis=-1)


def random_start(features: int, units: int, seed: int) -> Floats:
    """Units that start alike get the same gradient and stay alike, so the weights cannot start at 0."""
    random = np.random.default_rng(seed)
    hidden, output = random.standard_normal((1 + features, units)), random.standard_normal((1 + units, 1))
    hidden[0] = output[0] = 0
    return as_theta(hidden, output)


def score(inputs: Floats, layer: Floats) -> Floats:
    """z = w·x + b, for each example and each unit of a layer."""
    b, w = layer[..., :1, :], layer[..., 1:, :]
    return (w.mT @ inputs.mT).mT + b  # inputs @ w + b, stored column by column, which is quicker


def forward(X: Floats, theta: Floats) -> tuple[Floats, Floats]:
    """Step 1, twice: the hidden units h, (n, m), and the output's score z, (n, 1)."""
    hidden, output = layers(theta, X.shape[1])
    h = sigmoid(score(X, hidden))
    return h, score(h, output)


@dataclass(frozen=True, eq=False)
class Network:
    """J(θ), the mean cross-entropy of the network on these examples."""

    X: Floats  # (n, d)
    y: Labels  # (n,)

    def value(self, theta: Floats) -> Floats:
        """Step 2, unchanged."""
        _, z = forward(self.X, theta)
        return CrossEntropy().value(z, self.y[:, None].astype(float)).mean(axis=-1)

    def gradient(self, theta: Floats) -> Floats:
        """Step 3, twice: in each layer, ∇J is the mean of error × input. This is backpropagation."""
        X, ones = self.X, np.ones((1, self.rows))  # A bias's input is 1.
        v = layers(theta, X.shape[1])[1][..., 1:, :]
        h, z = forward(X, theta)
        error = sigmoid(z) - self.y[:, None]  # f − y, as in logistic regression
        hidden_error = h * (1 - h) * v.mT * error  # passed back through v, and through σ′ = h(1 − h)
        return as_theta(ones @ hidden_error, X.mT @ hidden_error, ones @ error, h.mT @ error) / self.rows

    @property
    def rows(self) -> int:
        return len(self.y)

    def on_rows(self, rows: Labels) -> Self:
        return replace(self, X=self.X[rows], y=self.y[rows])
