"""Step 2, continued: one number J for a whole data set, with its gradient and Hessian."""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from typing import Protocol, Self

import numpy as np

from .arrays import Floats, Labels, by_column, one_hot
from .links import sigmoid, softmax
from .losses import CrossEntropy, Loss, Weighted


class Differentiable(Protocol):
    """All that descent needs to know: J and ∇J, on every row or on a few. The model need not be linear."""

    @property
    def rows(self) -> int: ...
    def value(self, theta: Floats) -> Floats: ...
    def gradient(self, theta: Floats) -> Floats: ...
    def on_rows(self, rows: Labels) -> Self: ...


class TwiceDifferentiable(Differentiable, Protocol):
    """Newton's method also needs H, for a matrix θ flattened row by row."""

    def hessian(self, theta: Floats) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Objective:
    """J(θ) = the mean loss + (λ/2)‖w‖² of a linear model. θ is (1 + d, k), with the bias in its first row.

    Leading axes, on the data or on θ, stack many problems so that NumPy works on them all at once.
    """

    inputs: Floats  # (n, 1 + d): a column of ones, for the bias, and then X
    targets: Floats  # (n, k)
    loss: Loss
    penalty: Floats  # (1 + d, 1): λ for each weight, and 0 for the bias

    def value(self, theta: Floats) -> Floats:
        """J = (1/n) Σ loss + (λ/2)‖w‖²."""
        return self.mean_loss(theta) + 0.5 * (self.penalty * theta**2).sum(axis=(-2, -1))

    def mean_loss(self, theta: Floats) -> Floats:
        """(1/n) Σ loss(z, y)."""
        z = scores(self.inputs, theta)
        return self.loss.value(z, self.targets).sum(axis=-1) / self.rows

    def gradient(self, theta: Floats) -> Floats:
        """∇J = (1/n) Σ slope · x + λw, shaped like θ. For cross-entropy the slope is f − y."""
        X, y, n = self.inputs, self.targets, self.rows
        slope = self.loss.slope(scores(X, theta), y)
        return X.mT @ slope / n + self.penalty * theta

    def hessian(self, theta: Floats) -> Floats:
        """H = (1/n) Σ curvature · x xᵀ + λI. For two classes and cross-entropy the curvature is f(1 − f).

        With k scores there is one such block for each pair of them. H is square, for θ flattened row by row.
        """
        X, n = self.inputs, self.rows
        curvature = self.loss.curvature(scores(X, theta))
        stack, (size, k) = curvature.shape[:-3], theta.shape[-2:]
        H = np.empty((*stack, size, k, size, k))
        for i, j in combinations_with_replacement(range(k), 2):
            block = (curvature[..., i, j, None] * X).mT @ X / n
            if i == j:
                block = block + self.penalty * np.eye(size)
            H[..., :, i, :, j] = H[..., :, j, :, i] = block
        return H.reshape(*stack, size * k, size * k)

    @property
    def rows(self) -> int:
        return self.inputs.shape[-2]

    def zeros(self) -> Floats:
        """θ = 0, the usual start."""
        return np.zeros((*self.inputs.shape[:-2], self.inputs.shape[-1], self.targets.shape[-1]))

    def on_rows(self, rows: Labels) -> Self:
        """The same J, averaged over these rows only."""
        return replace(self, inputs=self.inputs[..., rows, :], targets=self.targets[..., rows, :])


def make_objective(X: Floats, y: Labels, loss: Loss | None = None, l2: float | Floats = 0.0) -> Objective:
    """The default loss is cross-entropy: through a sigmoid for two classes, a softmax for more.

    A sigmoid with more than two classes is one-vs-rest. `l2` is one λ, or one for each feature.
    """
    classes = max(2, int(y.max()) + 1)
    loss = loss or CrossEntropy(sigmoid if classes == 2 else softmax)
    one_score = classes == 2 and loss.link is sigmoid
    targets = y[..., None].astype(float) if one_score else one_hot(y, classes)
    penalty = np.zeros((*np.shape(l2)[:-1], 1 + X.shape[-1]))
    penalty[..., 1:] = l2  # The bias is never penalised.
    return Objective(with_ones(X), targets, loss, penalty[..., None])


def weighted(objective: Objective, weights: Floats | None) -> Objective:
    """The mean loss becomes Σ m · loss / Σ m, so a row with the weight m = 3 counts as three rows."""
    if weights is None:
        return objective
    m = weights / weights.max()  # Only their ratios matter, and now their sum cannot overflow.
    return replace(objective, loss=Weighted(objective.loss, m / m.mean()))


def scores(inputs: Floats, theta: Floats) -> Floats:
    """z = w·x + b for every row: (n, 1 + d) @ (1 + d, k) → (n, k)."""
    return by_column(inputs @ theta)


def with_ones(X: Floats) -> Floats:
    """x → (1, x), so (n, d) → (n, 1 + d): the bias is the weight of a feature that never changes."""
    ones = np.ones((*X.shape[:-1], 1))
    return by_column(np.concatenate([ones, X], axis=-1))


class FixedBias(Objective):
    """The same J, with no pull on the bias: descent then stays on one slice, which can be drawn."""

    def gradient(self, theta: Floats) -> Floats:
        gradient = super().gradient(theta)
        gradient[..., 0, :] = 0
        return gradient
