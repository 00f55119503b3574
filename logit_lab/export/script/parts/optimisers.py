"""Step 3: each optimiser takes a starting theta and returns the last one."""

from collections.abc import Callable

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.optimisers import ADAM_DECAY, ADAM_EPSILON, MOMENTUM, NEWTON_TOLERANCE
from logit_lab.export.script.parts.losses import Gradient, Objective

Optimiser = Callable[[Floats, Floats, Floats], Floats]


def batch_descent(
    theta: Floats, inputs: Floats, targets: Floats, gradient: Gradient, steps: int, learning_rate: float
) -> Floats:
    for _ in range(steps):
        theta = theta - learning_rate * gradient(theta, inputs, targets)
    return theta


def mini_batch_descent(
    theta: Floats,
    inputs: Floats,
    targets: Floats,
    gradient: Gradient,
    steps: int,
    learning_rate: float,
    batch_size: int,
) -> Floats:
    random, batches_per_pass = np.random.default_rng(0), int(np.ceil(len(inputs) / batch_size))
    for step in range(steps):
        if step % batches_per_pass == 0:  # Each pass takes the rows in a new order.
            batches = np.array_split(random.permutation(len(inputs)), batches_per_pass)
        rows = batches[step % batches_per_pass]
        theta = theta - learning_rate * gradient(theta, inputs[rows], targets[rows])
    return theta


def momentum(
    theta: Floats, inputs: Floats, targets: Floats, gradient: Gradient, steps: int, learning_rate: float
) -> Floats:
    velocity = np.zeros_like(theta)
    for _ in range(steps):
        velocity = MOMENTUM * velocity + gradient(theta, inputs, targets)
        theta = theta - learning_rate * velocity
    return theta


def adam(
    theta: Floats, inputs: Floats, targets: Floats, gradient: Gradient, steps: int, learning_rate: float
) -> Floats:
    mean, square = np.zeros_like(theta), np.zeros_like(theta)
    for step in range(1, steps + 1):
        g = gradient(theta, inputs, targets)
        mean = MOMENTUM * mean + (1 - MOMENTUM) * g
        square = ADAM_DECAY * square + (1 - ADAM_DECAY) * g**2
        m, v = mean / (1 - MOMENTUM**step), square / (1 - ADAM_DECAY**step)
        theta = theta - learning_rate * m / (np.sqrt(v) + ADAM_EPSILON)
    return theta


def newton(
    theta: Floats,
    inputs: Floats,
    targets: Floats,
    objective: Objective,
    gradient: Gradient,
    hessian: Callable[[Floats, Floats], Floats],
    steps: int,
) -> Floats:
    """Each step is halved until it goes downhill."""
    for _ in range(steps):
        g, height = gradient(theta, inputs, targets), objective(theta, inputs, targets)
        step = np.linalg.solve(hessian(theta, inputs), g.T.ravel()).reshape(g.T.shape).T
        promised_gain = (g * step).sum()
        while objective(theta - step, inputs, targets) > height * (1 + 1e-14):
            step = step / 2
        theta = theta - step
        if promised_gain < NEWTON_TOLERANCE:
            break
    return theta


def no_training(theta: Floats, inputs: Floats, targets: Floats) -> Floats:
    """The line stays where it starts."""
    return theta
