"""Run an optimiser, record its path, and say how the run ended."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Generic, Literal, TypeVar

import numpy as np

from .arrays import Floats
from .model import LinearModel
from .objective import Differentiable, Objective, TwiceDifferentiable
from .optimisers import J, Optimiser, batch_descent, solve

Status = Literal["converged", "descending", "oscillating", "diverged"]
J_co = TypeVar("J_co", bound=Differentiable, covariant=True)

CONVERGED_WITHIN = 1e-4
RECENT_STEPS = 30
# Far beyond any useful weight, and still small enough to square.
LARGEST_WEIGHT = 1e60


@dataclass(frozen=True, eq=False)
class Run(Generic[J_co]):
    """The path of θ down any J. `status` also needs its Hessian, and `model` a linear model's J."""

    objective: J_co
    path: Floats  # (1 + steps, 1 + d, k): the start, then θ after each step
    diverged: bool = False

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def model(self: "Run[Objective]") -> LinearModel:
        return LinearModel.from_theta(self.path[-1], self.objective.loss.link)

    @cached_property
    def status(self: "Run[TwiceDifferentiable]") -> Status:
        if self.diverged:
            return "diverged"
        if remaining_gain(self.objective, self.path[-1]) < CONVERGED_WITHIN:
            return "converged"
        return "oscillating" if self.overshoots else "descending"

    @property
    def overshoots(self) -> bool:
        """An oscillating loss stays finite, so look for what gives it away: steps that go uphill."""
        recent = self.objective.value(self.path[-RECENT_STEPS - 1 :])
        climbed = np.diff(recent).clip(min=0).sum()
        return bool(climbed > 1e-9 * recent[-1]) or self._bounces()

    def _bounces(self) -> bool:
        """Whether θ jumps to and fro across the valley, which it can do at a constant height."""
        if self.steps < 2:
            return False
        before, last = np.diff(self.path[-3:], axis=0)
        return bool(np.linalg.norm(before + last) < 0.1 * np.linalg.norm(last))


def remaining_gain(objective: TwiceDifferentiable, theta: Floats) -> float:
    """½ ∇Jᵀ H⁻¹ ∇J estimates how far J is above its minimum. Unlike ‖∇J‖, it has no units to mislead."""
    gradient = objective.gradient(theta)
    return float(0.5 * (gradient * solve(objective.hessian(theta), gradient)).sum())


def train(
    objective: J, start: Floats, rate: float, steps: int, optimiser: Optimiser[J] = batch_descent
) -> Run[J]:
    """Take up to `steps` steps. The path ends early if Newton finishes, or if the weights blow up."""
    with np.errstate(over="ignore", invalid="ignore"):
        path = np.array([start, *islice(optimiser(objective, start, rate), steps)])
    sane = (np.abs(path) < LARGEST_WEIGHT).reshape(len(path), -1).all(axis=1)
    if sane.all():
        return Run(objective, path)
    return Run(objective, path[: sane.argmin()], diverged=True)
