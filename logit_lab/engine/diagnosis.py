"""How a training run ended, and what would help. Advice is given only after it has been tried."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np

from logit_lab.core import separation
from logit_lab.core.arrays import Floats
from logit_lab.core.logistic import fit_stack
from logit_lab.core.metrics import accuracy
from logit_lab.core.optimisers import BATCH_SIZE, solve
from logit_lab.core.training import NEGLIGIBLE
from logit_lab.engine import work_queue
from logit_lab.engine.fits import Descent, accuracy_on, is_futile, make_design
from logit_lab.engine.initial_weights import wrong_start
from logit_lab.engine.lazy import lazy
from logit_lab.engine.settings import ITERATIONS, LEARNING_RATE, PENALTY

Unrest = Literal["diverged", "oscillating", "bouncing", "jittering"]
Arrived = Literal["converged", "futile", "held_back"]
OnTheWay = Literal["descending", "descending_with_penalty", "crawling"]
Separable = Literal["complete", "quasi", "separable_crawling"]
Ending = Unrest | Arrived | OnTheWay | Separable
Remedy = Literal["lower_rate", "higher_rate", "more_steps", "calmer_penalty", "lower_penalty", "standardise"]

# A change in the loss can be seen on its curve if it is this share of the starting loss.
VISIBLE = 0.02
# A run crawls when it has far to go and its last step covered little. Both are shares of the way down.
FAR, LITTLE = 0.05, 0.002
# A remedy for a slow run must cover this share of what is left.
WORTHWHILE = 0.1
SETTLED_STEPS = 10
# All the trials of one diagnosis get about a second: this many steps, on a small table.
TRIAL_STEPS = 40_000
PRODUCTS_IN_A_SMALL_STEP = 20_000
# Six classes or degree 8 stay under this. For the digits' 650, the test of separation takes a minute.
MOST_WEIGHTS = 60


@dataclass(frozen=True)
class Advice:
    remedy: Remedy
    value: float | None = None  # for the setting that the remedy changes


def unrest(descent: Descent) -> Unrest | None:
    """How the run overshoots, if it does. This needs no optimum, so it suits a model of any size."""
    run = descent.run
    if run.diverged:
        return "diverged"
    if not run.overshoots:
        # A first step can fly so far that the rest of the run is spent coming back.
        return "oscillating" if run.heights[-1] > run.heights[0] + NEGLIGIBLE else None
    has_batches = descent.optimiser == "mini_batch" and run.objective.rows > BATCH_SIZE
    if has_batches and descent.rate * descent.l2 < 2:
        # Mini-batches always wobble. That is no trouble while the run gains far more than it gives back.
        return "jittering" if 4 * run.late_rise > run.late_heights[0] - run.late_heights[-1] else None
    late_path = run.path[run.steps // 2 :]
    plotted = run.late_heights - 0.5 * (run.objective.penalty * late_path**2).sum(axis=(1, 2))
    swing = max(np.ptp(plotted), np.ptp(run.late_heights))
    return "bouncing" if swing < VISIBLE * run.heights[0] else "oscillating"


@dataclass(frozen=True, eq=False)
class Diagnosis:
    descent: Descent
    # Whether the view has a switch for standardising, and it is off.
    can_standardise: bool = False

    @lazy
    def ending(self) -> Ending:
        """A large model is not held against its optimum, so it is never said to have arrived."""
        descent, run = self.descent, self.descent.run
        trouble = unrest(descent)
        on_the_way: OnTheWay = "descending_with_penalty" if descent.l2 else "descending"
        if descent.start.size > MOST_WEIGHTS:
            return trouble or on_the_way
        last_heights = run.heights[-SETTLED_STEPS if trouble else -1 :]
        arrived = (
            self._floor_is_certain and not run.diverged and last_heights.max() - self._floor < NEGLIGIBLE
        )
        if trouble and not arrived:
            return trouble
        last_fall = run.heights[-2] - run.heights[-1]
        is_far = self._floor_is_certain and not arrived and 0 <= self.covered < 1 - FAR
        crawls = is_far and last_fall < LITTLE * self._way_down
        if descent.l2 == 0 and (kind := separation(run.objective.inputs[:, 1:], descent.rows.y)) != "overlap":
            return "separable_crawling" if crawls else kind
        if arrived:
            return self._at_the_minimum()
        return "crawling" if crawls else on_the_way

    @property
    def covered(self) -> float:
        """The share of the way from the starting J down to the least."""
        heights = self.descent.run.heights
        return float((heights[0] - heights[-1]) / self._way_down)

    @lazy
    def advice(self) -> Advice | None:
        match self.ending:
            case "converged" | "futile" | "complete" | "quasi":
                return None
            case _ if work_queue.puts_off():
                return None
            case "diverged" | "oscillating" | "bouncing" | "jittering":
                return calming_advice(self.descent, self.can_standardise)
            case "descending" | "descending_with_penalty" | "crawling" | "separable_crawling":
                return self._hastening_advice()
            case "held_back":
                return self._freeing_advice()

    @lazy
    def _best(self) -> Floats:
        descent, objective = self.descent, self.descent.run.objective
        return fit_stack(objective.inputs[:, 1:], descent.rows.y, l2=descent.l2, loss=objective.loss).theta

    @lazy
    def _floor(self) -> float:
        """The least J, or the limit that it falls towards on separable rows."""
        run = self.descent.run
        return min(float(run.objective.value(self._best)), float(run.heights.min()))

    @lazy
    def _floor_is_certain(self) -> bool:
        """Rows that are all but separable can put the minimum beyond even Newton's reach."""
        objective = self.descent.run.objective
        gradient = objective.gradient(self._best)
        promised_gain = (gradient * solve(objective.hessian(self._best), gradient)).sum()
        return bool(promised_gain < NEGLIGIBLE**2)

    @property
    def _way_down(self) -> float:
        return max(float(self.descent.run.heights[0]) - self._floor, 1e-12)

    def _at_the_minimum(self) -> Arrived:
        descent, rows = self.descent, self.descent.rows
        if not is_futile(rows, accuracy_on(rows, descent)):
            return "converged"
        if descent.l2 == 0:
            return "futile"
        X = descent.run.objective.inputs[:, 1:]
        unpenalised = float(accuracy(rows.y, fit_stack(X, rows.y).predict(X)))
        return "futile" if is_futile(rows, unpenalised) else "held_back"

    def _freeing_advice(self) -> Advice | None:
        descent = self.descent
        for l2 in islice(_weaker_penalties(descent.l2), _affordable_trials(descent)):
            trial = replace(descent, l2=l2)
            if not unrest(trial) and not is_futile(trial.rows, accuracy_on(trial.rows, trial)):
                return Advice("lower_penalty", l2)
        return None

    def _hastening_advice(self) -> Advice | None:
        descent = self.descent
        if self.can_standardise and _standardising_helps(descent):
            return Advice("standardise")
        height = descent.run.heights[-1]
        goal = height - WORTHWHILE * (height - self._floor)
        for advice, trial in _faster_runs(descent):
            if not unrest(trial) and trial.run.heights[-1] < goal:
                return advice
        return None


def calming_advice(descent: Descent, can_standardise: bool = False) -> Advice | None:
    """For a run that overshoots: a change that stops it doing so."""
    if can_standardise and _standardising_helps(descent):
        return Advice("standardise")
    trials = _affordable_trials(descent)
    if descent.l2 and not unrest(replace(descent, l2=0.0)):
        weaker = (l2 for l2 in _weaker_penalties(descent.l2) if l2 * descent.rate < 2)
        calm = (l2 for l2 in islice(weaker, trials) if not unrest(replace(descent, l2=l2)))
        return Advice("calmer_penalty", next(calm, 0.0))
    for rate in _lower_rates(descent)[:trials]:
        trial = replace(descent, rate=rate)
        if not unrest(trial) and trial.run.heights[-1] < descent.run.late_heights.mean():
            return Advice("lower_rate", rate)
    return None


def _faster_runs(descent: Descent) -> Iterator[tuple[Advice, Descent]]:
    heights = descent.run.heights
    has_spiked = (heights - np.minimum.accumulate(heights)).max() > VISIBLE * heights[0]
    if descent.optimiser != "newton" and not has_spiked:
        higher = [rate for rate in LEARNING_RATE.stops if rate > descent.rate]
        # Rates up to 1 usually suit standardised features, so a tiny rate can leap most of the way.
        leaps = [rate for rate in (1.0, 0.1, 0.01) if rate in higher[2:]]
        for rate in [*leaps, *higher[1::-1]][-_affordable_trials(descent) :]:
            yield Advice("higher_rate", rate), replace(descent, rate=rate)
    if more := [int(steps) for steps in ITERATIONS.stops if steps > descent.steps][:4]:
        yield Advice("more_steps", more[-1]), replace(descent, steps=more[-1])
    # A run that is walking back from too long a leap is helped by a shorter one.
    for rate in _lower_rates(descent)[:2]:
        yield Advice("lower_rate", rate), replace(descent, rate=rate)


def _lower_rates(descent: Descent) -> list[float]:
    """Every other stop of the slider, downwards, and then its end. Newton's method has no rate."""
    # At ηλ = 2 the penalty alone overshoots, so higher rates are not worth a trial.
    lower = [rate for rate in LEARNING_RATE.stops[::-1] if rate < descent.rate and rate * descent.l2 < 2]
    return [] if descent.optimiser == "newton" else [*lower[1:-1:2], *lower[-1:]]


def _weaker_penalties(l2: float) -> list[float]:
    """Every other stop of the slider, downwards, and then no penalty."""
    return [*[stop for stop in PENALTY.stops[:0:-1] if stop < l2][1::2], 0.0]


def _standardising_helps(descent: Descent) -> bool:
    powers = descent.design.powers
    design = make_design(descent.scene, 1 if powers is None else int(powers.sum(axis=1).max()))
    trial = replace(descent, design=design, start=wrong_start(descent.scene, design))
    # The penalty has another meaning in the new units, so compare the losses without it.
    before, after = (one.run.objective.mean_loss(one.run.path[-1]) for one in (descent, trial))
    return not unrest(trial) and bool(after < (1 - VISIBLE) * before)


def _affordable_trials(descent: Descent) -> int:
    products = descent.run.objective.inputs.size * descent.start.shape[1]
    return max(2, int(TRIAL_STEPS / (descent.steps * (1 + products / PRODUCTS_IN_A_SMALL_STEP))))
