"""Step 2, continued: one number J for a whole data set, with its gradient and Hessian."""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from .arrays import Floats, Labels, identity, one_hot
from .links import sigmoid, softmax
from .losses import CrossEntropy, Loss


@dataclass(frozen=True, eq=False)
class Objective:
    """J(θ) = the mean loss + (λ/2)‖w‖², where θ is (1 + d, k) with the bias in its first row.

    Leading axes, on the data or on θ, stack many problems so that NumPy works on them all at once.
    """

    inputs: Floats  # (n, 1 + d): a column of ones, for the bias, and then X
    targets: Floats  # (n, k)
    loss: Loss
    penalty: Floats  # (1 + d, 1): λ for each weight, and 0 for the bias

    def value(self, theta: Floats) -> Floats:
        return self.mean_loss(theta) + 0.5 * (self.penalty * theta**2).sum(axis=(-2, -1))

    def mean_loss(self, theta: Floats) -> Floats:
        return self.loss.value(scores(self.inputs, theta), self.targets).sum(axis=-1) / self.rows

    def gradient(self, theta: Floats) -> Floats:
        """∇J = (1/n) Σ slope · x + λw. For cross-entropy the slope is f − y."""
        slopes = self.loss.slope(scores(self.inputs, theta), self.targets)
        return self.inputs.mT @ slopes / self.rows + self.penalty * theta

    def hessian(self, theta: Floats) -> Floats:
        """(1/n) Σ curvature · x xᵀ + λI, for θ flattened row by row."""
        curvature = self.loss.curvature(scores(self.inputs, theta))
        stack, (size, k) = curvature.shape[:-3], theta.shape[-2:]
        blocks = np.empty((*stack, size, k, size, k))
        for i, j in combinations_with_replacement(range(k), 2):
            block = weighted_products(self.inputs, curvature[..., i, j]) / self.rows
            if i == j:
                block += self.penalty * identity(size)
            blocks[..., :, i, :, j] = blocks[..., :, j, :, i] = block
        return blocks.reshape(*stack, size * k, size * k)

    @property
    def rows(self) -> int:
        return self.inputs.shape[-2]

    def zeros(self) -> Floats:
        return np.zeros((*self.inputs.shape[:-2], self.inputs.shape[-1], self.targets.shape[-1]))

    def on_rows(self, rows: Labels) -> Self:
        return replace(self, inputs=self.inputs[..., rows, :], targets=self.targets[..., rows, :])


def make_objective(X: Floats, y: Labels, loss: Loss | None = None, l2: float | Floats = 0.0) -> Objective:
    """The default loss is cross-entropy: through a sigmoid for two classes, a softmax for more.

    A sigmoid with more than two classes is one-vs-rest. `l2` is one λ, or one for each feature.
    """
    classes = max(2, int(y.max()) + 1)
    loss = loss or CrossEntropy(sigmoid if classes == 2 else softmax)
    targets = y[..., None].astype(float) if classes == 2 and loss.link is sigmoid else one_hot(y, classes)
    penalty = np.zeros((*np.shape(l2)[:-1], 1 + X.shape[-1]))
    penalty[..., 1:] = l2
    return Objective(with_ones(X), targets, loss, penalty[..., None])


def scores(inputs: Floats, theta: Floats) -> Floats:
    """z = inputs @ θ, shaped (n, k)."""
    # Transposing twice stores each class's scores in one piece, which halves the cost of a softmax.
    return (theta.mT @ inputs.mT).mT


def weighted_products(inputs: Floats, weights: Floats) -> Floats:
    """Σ weight · x xᵀ over the rows."""
    half = inputs.shape[-2] // 2
    if half < 2000:
        return (inputs.mT * weights[..., None, :]) @ inputs
    # A large table is taken in halves, until the weighted copy fits in the processor's cache.
    first = weighted_products(inputs[..., :half, :], weights[..., :half])
    return first + weighted_products(inputs[..., half:, :], weights[..., half:])


def with_ones(X: Floats) -> Floats:
    """Put a constant 1 before each row: the bias is the weight of a feature that never changes."""
    # Each feature is stored in one piece, which more than doubles the speed of the sums over rows.
    columns = np.ones((*X.shape[:-2], 1 + X.shape[-1], X.shape[-2]))
    columns[..., 1:, :] = X.mT
    return columns.mT


class FixedBias(Objective):
    """The same J, with no pull on the bias: descent then stays on one slice, which can be drawn."""

    def gradient(self, theta: Floats) -> Floats:
        gradient = super().gradient(theta)
        gradient[..., 0, :] = 0
        return gradient
