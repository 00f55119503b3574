"""Step 3, the best function. Each optimiser starts from θ and yields the θ after every step."""

from collections.abc import Callable, Iterator
from itertools import count
from math import ceil
from typing import TypeVar

import numpy as np

from .arrays import Floats
from .objective import Differentiable, TwiceDifferentiable

J = TypeVar("J", bound=Differentiable)
Optimiser = Callable[[J, Floats, float], Iterator[Floats]]

BATCH_SIZE = 16
MOMENTUM = 0.9
ADAM_DECAY = 0.999
ADAM_EPSILON = 1e-8
NEWTON_TOLERANCE = 1e-11
MOST_HALVINGS = 100


def batch_descent(objective: Differentiable, theta: Floats, rate: float | Floats) -> Iterator[Floats]:
    """θ ← θ − η ∇J."""
    while True:
        theta = theta - rate * objective.gradient(theta)
        yield theta


def mini_batch_descent(
    objective: Differentiable, theta: Floats, rate: float, seed: int = 0, size: int = BATCH_SIZE
) -> Iterator[Floats]:
    """The same step, with ∇J estimated from at most `size` rows. Each pass takes them in a new order."""
    random = np.random.default_rng(seed)
    batches = ceil(objective.rows / size)
    while True:
        for rows in np.array_split(random.permutation(objective.rows), batches):
            theta = theta - rate * objective.on_rows(rows).gradient(theta)
            yield theta


def momentum(objective: Differentiable, theta: Floats, rate: float) -> Iterator[Floats]:
    """v ← βv + ∇J, then θ ← θ − ηv: gradients that agree add up, and those that alternate cancel."""
    velocity = np.zeros_like(theta)
    while True:
        velocity = MOMENTUM * velocity + objective.gradient(theta)
        theta = theta - rate * velocity
        yield theta


def adam(objective: Differentiable, theta: Floats, rate: float) -> Iterator[Floats]:
    """θ ← θ − η m / √v, where m and v are running means of ∇J and of its square."""
    mean, square = np.zeros_like(theta), np.zeros_like(theta)
    for step in count(1):
        gradient = objective.gradient(theta)
        mean = MOMENTUM * mean + (1 - MOMENTUM) * gradient
        square = ADAM_DECAY * square + (1 - ADAM_DECAY) * gradient**2
        # Both means start from zero; dividing takes out that pull towards zero.
        m, v = mean / (1 - MOMENTUM**step), square / (1 - ADAM_DECAY**step)
        theta = theta - rate * m / (np.sqrt(v) + ADAM_EPSILON)
        yield theta


def newton(objective: TwiceDifferentiable, theta: Floats, rate: float = 1.0) -> Iterator[Floats]:
    """θ ← θ − η H⁻¹∇J, halving the step until J falls. It stops when there is nothing left to gain."""
    value = objective.value(theta)
    while True:
        gradient = objective.gradient(theta)
        step = solve(objective.hessian(theta), gradient)
        promised_gain = (gradient * step).sum(axis=(-2, -1))
        theta, value = step_downhill(objective, theta, value, rate * step)
        yield theta
        if (promised_gain < NEWTON_TOLERANCE).all():
            return


def step_downhill(
    objective: Differentiable, theta: Floats, value: Floats, step: Floats
) -> tuple[Floats, Floats]:
    """θ − step and J there, with the step halved until J is no higher than `value`, which is J(θ)."""
    for _ in range(MOST_HALVINGS):
        new_value = objective.value(theta - step)
        overshot = new_value > value * (1 + 1e-14)  # At the minimum, rounding alone can raise J.
        if not overshot.any():
            break
        step = np.where(overshot[..., None, None], step / 2, step)
    return theta - step, new_value


def solve(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹∇J, in the shape of ∇J."""
    # Collinear columns make H singular. This trace of damping changes the route, not the minimum.
    damping = (1e-12 * hessian + 1e-15) * np.eye(hessian.shape[-1])
    step = np.linalg.solve(hessian + damping, gradient.reshape(*hessian.shape[:-1], 1))
    return np.asarray(step, dtype=float).reshape(gradient.shape)


OPTIMISERS: dict[str, Optimiser[TwiceDifferentiable]] = {
    "batch": batch_descent,
    "mini_batch": mini_batch_descent,
    "momentum": momentum,
    "adam": adam,
    "newton": newton,
}
