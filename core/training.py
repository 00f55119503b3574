"""Run an optimiser, record its path, and notice when it overshoots."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

import numpy as np

from .arrays import Floats
from .model import LinearModel
from .objective import Differentiable, Objective
from .optimisers import J, Optimiser, batch_descent

J_co = TypeVar("J_co", bound=Differentiable, covariant=True)

# A difference in J that is too small to matter.
NEGLIGIBLE = 1e-4
STEPS_AT_ONCE = 200
# Far beyond any useful weight, and still small enough to square.
LARGEST_WEIGHT = 1e60


@dataclass(frozen=True, eq=False)
class Run(Generic[J_co]):
    """The path of θ down any J. `model` needs a linear model's J."""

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
    def heights(self) -> Floats:
        """J at every step. It is worked out in pieces, to keep memory small."""
        pieces = np.array_split(self.path, 1 + self.steps // STEPS_AT_ONCE)
        return np.concatenate([self.objective.value(piece) for piece in pieces])

    @property
    def late_heights(self) -> Floats:
        """J over the second half of the run. Spikes can be hundreds of steps apart."""
        return self.heights[self.steps // 2 :]

    @property
    def late_rise(self) -> float:
        """The furthest that J climbed in the second half."""
        return float((self.late_heights - np.minimum.accumulate(self.late_heights)).max())

    @property
    def overshoots(self) -> bool:
        """An oscillating loss stays finite, so look for what gives it away: steps that go uphill."""
        return self.late_rise > NEGLIGIBLE or self._bounces()

    def _bounces(self) -> bool:
        """Whether θ jumps to and fro across the valley, which it can do at a constant height."""
        if self.steps < 2:
            return False
        before, last = np.diff(self.path[-3:], axis=0)
        turns_back = np.linalg.norm(before + last) < 0.1 * np.linalg.norm(last)
        return bool(
            turns_back and self.heights[-1] - self.objective.value(self.path[-1] - last / 2) > NEGLIGIBLE
        )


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
