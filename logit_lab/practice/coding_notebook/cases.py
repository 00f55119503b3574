"""What each function is tried on, what `core` gives there, and what each slip would give."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.losses import SquaredError
from logit_lab.core.objective import Objective, make_objective
from logit_lab.core.training import train

# No two of n, d and K are equal, so that a mixed-up axis shows.
X = np.array([[0.5, -1.0], [2.0, 0.3], [-1.2, 0.8], [0.1, 1.5], [-0.7, -0.4]])
TWO, THREE = np.array([1, 0, 1, 1, 0]), np.array([2, 0, 1, 1, 0])
THETA = np.array([[0.4, -0.3, 0.1], [0.8, -0.5, 0.2], [-0.6, 0.9, 0.3]])
# Multiplies the weights until some predictions are certain, and wrong.
HUGE = 2000
RATE, STEPS = 0.5, 3


@dataclass(frozen=True)
class Case:
    arguments: tuple[Any, ...]
    expected: Any
    # By the key of its words, under `slip.` in practice/coding_notebook.toml.
    slips: dict[str, Any] = field(default_factory=dict)
    # The key of what to say about any other wrong result.
    otherwise: str = "differs"


def _pair(theta: Floats) -> tuple[Floats, Floats]:
    """(w, b) in the notebook's shapes, where a single score has no axis of its own."""
    return theta[1:].squeeze(), theta[0].squeeze()


def _arguments(objective: Objective, theta: Floats) -> tuple[Any, ...]:
    return X, objective.targets.squeeze(), *_pair(theta)


def _without_bias(theta: Floats) -> Floats:
    return np.vstack([0 * theta[0], theta[1:]])


def _sigmoid() -> list[Case]:
    z, far = np.array([-2.0, 0.0, 0.5, 3.0]), np.array([-1000.0, 1000.0])
    return [Case((z,), sigmoid(z), {"exponent": sigmoid(-z)}), Case((far,), sigmoid(far), {}, "far_sigmoid")]


def _softmax() -> list[Case]:
    Z, far = X @ THETA[1:], np.array([[1000.0, 999.0, 0.0], [-1000.0, -1001.0, -1002.0]])
    slips = {
        "columns": softmax(Z.T).T,
        "whole_table": softmax(Z.ravel()).reshape(Z.shape),
        "sigmoids": sigmoid(Z),
    }
    return [Case((Z,), softmax(Z), slips), Case((far,), softmax(far), {}, "far_softmax")]


def _loss(objective: Objective, theta: Floats, far: str, **own_slips: float) -> list[Case]:
    J = objective.value(theta)
    slips = {"minus": -J, "sum": J * len(X), "base_10": J / np.log(10), "base_2": J / np.log(2)}
    slips["no_bias"] = objective.value(_without_bias(theta))
    return [
        Case(_arguments(objective, theta), J, slips | own_slips),
        Case(_arguments(objective, HUGE * theta), objective.value(HUGE * theta), {}, far),
    ]


def _gradient(objective: Objective, theta: Floats, squared: Objective) -> list[Case]:
    dw, db = _pair(objective.gradient(theta))
    n = len(X)
    slips = {
        "sign": (-dw, -db),
        "sum": (n * dw, n * db),
        "sum_in_w": (n * dw, db),
        "sum_in_b": (dw, n * db),
        "swapped": (db, dw),
        "no_bias": _pair(objective.gradient(_without_bias(theta))),
        "squared": _pair(squared.gradient(theta)),
    }
    return [Case(_arguments(objective, theta), (dw, db), slips)]


def _descend(objective: Objective, theta: Floats) -> list[Case]:
    def path(rate: float) -> list[tuple[Floats, Floats]]:
        return [_pair(step) for step in train(objective, theta, rate, STEPS).path]

    right, first_step = path(RATE), RATE * objective.gradient(theta)
    slips = {
        "uphill": path(-RATE),
        "no_rate": path(1),
        "no_start": right[1:],
        "only_the_end": right[-1],
        "in_place": [(right[-1][0], b) for _, b in right],
        "stale": [_pair(theta - k * first_step) for k in range(STEPS + 1)],
    }
    return [Case((*_arguments(objective, theta), RATE, STEPS), right, slips)]


def cases() -> dict[str, list[Case]]:
    """By the name of the function."""
    two, three, theta = make_objective(X, TWO), make_objective(X, THREE), THETA[:, :1]
    only_positives = two.on_rows(np.flatnonzero(TWO)).value(theta) * TWO.mean()
    every_cell = three.value(THETA) / THETA.shape[1]
    return {
        "sigmoid": _sigmoid(),
        "loss": _loss(two, theta, "far_loss", one_term=float(only_positives)),
        "gradient": _gradient(two, theta, make_objective(X, TWO, SquaredError())),
        "descend": _descend(two, theta),
        "softmax": _softmax(),
        "softmax_loss": _loss(three, THETA, "far_softmax_loss", every_cell=float(every_cell)),
        "softmax_gradient": _gradient(three, THETA, make_objective(X, THREE, SquaredError(softmax))),
    }
