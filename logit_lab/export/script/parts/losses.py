"""Step 2: the loss of each row, and the objective J with its derivatives."""

from collections.abc import Callable

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.export.script.parts.links import Derivative, Link

Loss = Callable[[Floats, Floats], Floats]
Slope = Callable[[Floats, Floats], Floats]
# These take theta, inputs and targets.
Objective = Callable[[Floats, Floats, Floats], float]
Gradient = Callable[[Floats, Floats, Floats], Floats]


def sigmoid_cross_entropy(z: Floats, targets: Floats) -> Floats:
    """-[y ln f + (1 - y) ln(1 - f)] for each row, from its scores z."""
    return np.logaddexp(0, (1 - 2 * targets) * z).sum(axis=1)


def softmax_cross_entropy(z: Floats, targets: Floats) -> Floats:
    """-ln f of the true class for each row, from its scores z."""
    log_f = z - np.logaddexp.reduce(z, axis=1, keepdims=True)
    return -(targets * log_f).sum(axis=1)


def squared_error(z: Floats, targets: Floats, link: Link) -> Floats:
    """(f - y)^2 / 2 for each row, from its scores z."""
    return 0.5 * ((link(z) - targets) ** 2).sum(axis=1)


def cross_entropy_slope(f: Floats, targets: Floats) -> Floats:
    """d loss / dz."""
    return f - targets


def squared_sigmoid_slope(f: Floats, targets: Floats) -> Floats:
    """d loss / dz."""
    return (f - targets) * f * (1 - f)


def squared_softmax_slope(f: Floats, targets: Floats) -> Floats:
    """d loss / dz."""
    return f * (f - targets - (f * (f - targets)).sum(axis=1, keepdims=True))


def squared_error_curvature(f: Floats, derivative: Derivative) -> Floats:
    """The Gauss-Newton part only. The true curvature can be negative, and send Newton uphill."""
    return derivative(f) @ derivative(f)


def penalised_loss(theta: Floats, inputs: Floats, targets: Floats, loss: Loss, penalty: float) -> float:
    return loss(inputs @ theta, targets).mean() + penalty / 2 * (theta[1:] ** 2).sum()


def loss_gradient(
    theta: Floats, inputs: Floats, targets: Floats, link: Link, slope: Slope, penalty: float
) -> Floats:
    """Of the mean loss + penalty / 2 * |w|^2. The first row of theta is the bias, the rest is w."""
    g = inputs.T @ slope(link(inputs @ theta), targets) / len(inputs)
    g[1:] += penalty * theta[1:]
    return g


def with_fixed_bias(theta: Floats, inputs: Floats, targets: Floats, full_gradient: Gradient) -> Floats:
    g = full_gradient(theta, inputs, targets)
    g[0] = 0  # The bias is held still, as in the picture.
    return g


def loss_hessian(theta: Floats, inputs: Floats, link: Link, curvature: Derivative, penalty: float) -> Floats:
    """The second derivatives, with one block for each pair of scores."""
    bend, k = curvature(link(inputs @ theta)), theta.shape[1]
    H = np.block([[inputs.T * bend[:, i, j] @ inputs for j in range(k)] for i in range(k)])
    H = H / len(inputs) + penalty * np.diag(np.tile(np.arange(len(theta)) > 0, k))
    return H + np.diag(1e-12 * H.diagonal() + 1e-15)  # A trace of damping, in case H is singular.


def hessian_with_fixed_bias(
    theta: Floats, inputs: Floats, full_hessian: Callable[[Floats, Floats], Floats]
) -> Floats:
    """The bias is cut loose from the weights, so that Newton's step leaves it alone."""
    H = full_hessian(theta, inputs)
    is_bias = np.arange(len(H)) % len(theta) == 0
    return np.where(is_bias[:, None] == is_bias, H, 0)
