"""What each function is tried on, what `core` gives there, and what each slip would give."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.losses import SquaredError
from logit_lab.core.objective import Objective, make_objective
from logit_lab.core.training import train

# n, d and K. No two in a row are equal, so that a mixed-up axis shows, and none can be hard-coded.
SIZES = ((5, 2, 3), (7, 3, 4), (13, 4, 5))
# A learning rate and a number of steps for each size.
DESCENTS = ((0.5, 3), (0.3, 5), (0.8, 12))
# Multiplies the weights until some predictions are certain, and wrong.
HUGE = 2000


@dataclass(frozen=True)
class Case:
    arguments: tuple[Any, ...]
    expected: Any
    # What a message calls each array in the result.
    labels: tuple[str, ...]
    # By the key of its words, under `slip.` in practice/coding_notebook.toml.
    slips: dict[str, Any] = field(default_factory=dict)
    # What is special about this case, under `setting.` there.
    setting: str = ""
    # The solution that `descend` is given, so that it answers for its own mistakes alone.
    gradient: str = ""


@dataclass(frozen=True)
class Task:
    form: Literal["number", "array", "pair", "path"]
    cases: list[Case]


@dataclass(frozen=True)
class Problem:
    X: Floats
    y: np.ndarray
    theta: Floats

    @property
    def objective(self) -> Objective:
        return make_objective(self.X, self.y)

    @property
    def is_binary(self) -> bool:
        return bool(self.theta.shape[1] == 1)

    @property
    def scores(self) -> Floats:
        return (self.X @ self.theta[1:] + self.theta[0]).squeeze()

    @property
    def arguments(self) -> tuple[Any, ...]:
        return self.X, self.objective.targets.squeeze(), *_pair(self.theta)

    @property
    def unbiased(self) -> Floats:
        return np.vstack([0 * self.theta[0], self.theta[1:]])


def _problem(n: int, d: int, classes: int) -> Problem:
    random = np.random.default_rng([n, classes])
    theta = random.choice([-0.9, -0.7, -0.4, 0.3, 0.5, 0.8], (d + 1, 1 if classes == 2 else classes))
    return Problem(random.uniform(-2, 2, (n, d)).round(1) + 0, random.permutation(n) % classes, theta)


def _pair(theta: Floats) -> tuple[Floats, Floats]:
    """(w, b) in the notebook's shapes, where a single score has no axis of its own."""
    return theta[1:].squeeze(), theta[0].squeeze()


def _sigmoid(problem: Problem) -> Case:
    z = np.append(problem.scores.round(2), 0)
    return Case((z,), sigmoid(z), ("f",), {"exponent": sigmoid(-z), "brackets": 1 + np.exp(-z)})


def _softmax(problem: Problem) -> Case:
    Z = problem.scores.round(2)
    slips = {
        "columns": softmax(Z.T).T,
        "whole_table": softmax(Z.ravel()).reshape(Z.shape),
        "sigmoids": sigmoid(Z),
        "negated": softmax(-Z),
    }
    return Case((Z,), softmax(Z), ("F",), slips)


def _loss(problem: Problem) -> Case:
    objective, theta, y = problem.objective, problem.theta, problem.y
    J = objective.value(theta)
    slips = {"minus": -J, "sum": J * len(y), "base_10": J / np.log(10), "base_2": J / np.log(2)}
    slips["no_bias"] = objective.value(problem.unbiased)
    if problem.is_binary:
        positives = float(objective.on_rows(np.flatnonzero(y)).value(theta) * y.mean())
        slips |= {"one_term": positives, "labels": objective.value(-theta)}
        slips |= {"one_sign": 2 * positives - J, "other_sign": J - 2 * positives}
    else:
        slips["every_cell"] = J / theta.shape[1]
    return Case(problem.arguments, J, ("J",), slips)


def _gradient(problem: Problem) -> Case:
    dw, db = _pair(problem.objective.gradient(problem.theta))
    squared = make_objective(problem.X, problem.y, SquaredError(sigmoid if problem.is_binary else softmax))
    n = len(problem.X)
    slips = {
        "sign": (-dw, -db),
        "sum": (n * dw, n * db),
        "sum_in_w": (n * dw, db),
        "sum_in_b": (dw, n * db),
        "swapped": (db, dw),
        "no_bias": _pair(problem.objective.gradient(problem.unbiased)),
        "squared": _pair(squared.gradient(problem.theta)),
    }
    links = {"no_link": problem.scores} | ({} if problem.is_binary else {"link": sigmoid(problem.scores)})
    for slip, f in links.items():
        error = f - problem.objective.targets.squeeze()
        slips[slip] = (problem.X.T @ error / n, error.mean(axis=0))
    return Case(problem.arguments, (dw, db), ("dw" if problem.is_binary else "dW", "db"), slips)


def _descend(problem: Problem, rate: float, steps: int) -> Case:
    def path(rate: float, steps: int = steps) -> list[tuple[Floats, Floats]]:
        return [_pair(step) for step in train(problem.objective, problem.theta, rate, steps).path]

    right, first_step = path(rate), rate * problem.objective.gradient(problem.theta)
    last_w, last_b = right[-1]
    slips = {
        "uphill": path(-rate),
        "no_rate": path(1),
        "no_start": right[1:],
        "no_end": right[:-1],
        "extra_step": path(rate, steps + 1),
        "one_step": right[:2],
        "ends_only": [right[0], right[-1]],
        "start_twice": [right[0], *right[:-1]],
        "swapped": [(b, w) for w, b in right],
        "in_place": [(last_w, b) for _, b in right],
        "start_changed": [(last_w, right[0][1]), *right[1:]],
        "b_in_place": [(w, last_b) for w, _ in right],
        "stale": [_pair(problem.theta - k * first_step) for k in range(steps + 1)],
    }
    labels = tuple(f"path[{k}][{part}]" for k in range(steps + 1) for part in (0, 1))
    setting, gradient = ("", "gradient") if problem.is_binary else ("classes", "softmax_gradient")
    return Case((*problem.arguments, rate, steps), right, labels, slips, setting, gradient)


def _far_loss(problem: Problem, setting: str) -> Case:
    far = Problem(problem.X, problem.y, HUGE * problem.theta)
    return Case(far.arguments, far.objective.value(far.theta), ("J",), setting=setting)


def _far_gradient(problem: Problem, setting: str) -> Case:
    far = Problem(problem.X, problem.y, HUGE * problem.theta)
    expected = _pair(far.objective.gradient(far.theta))
    return Case(far.arguments, expected, _gradient(problem).labels, setting=setting)


def tasks() -> dict[str, Task]:
    """By the name of the function, in the notebook's order."""
    two, more = [_problem(n, d, 2) for n, d, _ in SIZES], [_problem(*size) for size in SIZES]
    z, Z = np.array([-1000.0, 1000.0]), np.array([[1000.0, 999.0, 0.0], [-1000.0, -1001.0, -1002.0]])
    descents = [_descend(own[i], *descent) for own in (two, more) for i, descent in enumerate(DESCENTS)]
    return {
        "sigmoid": Task("array", [*map(_sigmoid, two), Case((z,), sigmoid(z), ("f",), {}, "far_sigmoid")]),
        "loss": Task("number", [*map(_loss, two), _far_loss(two[-1], "far_loss")]),
        "gradient": Task("pair", [*map(_gradient, two), _far_gradient(two[-1], "far_sigmoid")]),
        "descend": Task("path", descents),
        "softmax": Task("array", [*map(_softmax, more), Case((Z,), softmax(Z), ("F",), {}, "far_softmax")]),
        "softmax_loss": Task("number", [*map(_loss, more), _far_loss(more[-1], "far_softmax_loss")]),
        "softmax_gradient": Task("pair", [*map(_gradient, more), _far_gradient(more[-1], "far_softmax")]),
    }
