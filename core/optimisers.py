"""Step 3, the best function. Each optimiser starts from θ and yields the θ after every step."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from .arrays import Floats
from .objective import Objective

Optimiser = Callable[[Objective, Floats, float], Iterator[Floats]]

BATCH_SIZE = 16
MOMENTUM = 0.9
ADAM_DECAY = 0.999
ADAM_EPSILON = 1e-8
NEWTON_TOLERANCE = 1e-11


def batch_descent(objective: Objective, theta: Floats, rate: float | Floats) -> Iterator[Floats]:
    """θ ← θ − η ∇J."""
    while True:
        theta = theta - rate * objective.gradient(theta)
        yield theta


def mini_batch_descent(objective: Objective, theta: Floats, rate: float, seed: int = 0) -> Iterator[Floats]:
    """The same step, with ∇J estimated from a few rows. Each pass takes the rows in a new order."""
    random = np.random.default_rng(seed)
    while True:
        for rows in np.array_split(random.permutation(objective.rows), -(-objective.rows // BATCH_SIZE)):
            theta = theta - rate * objective.on_rows(rows).gradient(theta)
            yield theta


def momentum(objective: Objective, theta: Floats, rate: float) -> Iterator[Floats]:
    """v ← βv + ∇J, then θ ← θ − ηv: gradients that agree add up, and those that alternate cancel."""
    velocity = np.zeros_like(theta)
    while True:
        velocity = MOMENTUM * velocity + objective.gradient(theta)
        theta = theta - rate * velocity
        yield theta


def adam(objective: Objective, theta: Floats, rate: float) -> Iterator[Floats]:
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


def newton(objective: Objective, theta: Floats, rate: float = 1.0) -> Iterator[Floats]:
    """θ ← θ − η H⁻¹∇J, halving the step until J falls. It stops when there is nothing left to gain."""
    value = objective.value(theta)
    while True:
        gradient = objective.gradient(theta)
        step = solve(objective.hessian(theta), gradient)
        promised_gain = (gradient * step).sum(axis=(-2, -1))
        step = rate * step
        for _ in range(100):
            new_value = objective.value(theta - step)
            overshot = new_value > value * (1 + 1e-14)
            if not overshot.any():
                break
            step = np.where(overshot[..., None, None], step / 2, step)
        theta, value = theta - step, new_value
        yield theta
        if (promised_gain < NEWTON_TOLERANCE).all():
            return


def solve(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹∇J, in the shape of ∇J."""
    # Collinear columns make H singular. This trace of damping changes the route, not the minimum.
    damping = (1e-12 * hessian + 1e-15) * np.eye(hessian.shape[-1])
    step = np.linalg.solve(hessian + damping, gradient.reshape(*hessian.shape[:-1], 1))
    return np.asarray(step, dtype=float).reshape(gradient.shape)


OPTIMISERS: dict[str, Optimiser] = {
    "batch": batch_descent,
    "mini_batch": mini_batch_descent,
    "momentum": momentum,
    "adam": adam,
    "newton": newton,
}
