"""The weights as they are reported: in the user's units, each with what it compares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import floor, log10

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.inference import Z_95, against_first_class
from logit_lab.core.significance import normal_tails
from logit_lab.data.reader import Reading, Term
from logit_lab.engine.fits import Optimum, gaussians
from logit_lab.engine.words import Problem
from logit_lab.your_data.statistics.separating import Separating, escape_direction, two_values
from logit_lab.your_data.statistics.uncertainty import Uncertainty

# Outside these sizes of weight, an odds ratio for one unit is too near 1, or too far from it, to picture.
READABLE_WEIGHTS = (0.05, 3.0)


@dataclass(frozen=True)
class Effect:
    """What one weight compares: a category with a baseline, or a number with one that is a step higher."""

    name: str
    column: str
    category: str | None = None
    baseline: str | None = None
    step: float = 1.0  # a round step, in the units of the weight
    unit: float = 1.0  # one unit of the weight, in those of the file


@dataclass(frozen=True, eq=False)
class Coefficients:
    """Log odds of each other class against the first. Arrays are (1 + d, K − 1), with the bias first.

    A weight with no finite value is ±∞, or NaN if even its sign is open. Its error is NaN.
    """

    effects: tuple[Effect, ...]  # (d,)
    weights: Floats
    errors: Floats
    withheld: str | None  # why every error is NaN
    generative: Floats | None  # from Gaussians with a shared Σ

    @property
    def interval(self) -> tuple[Floats, Floats]:
        return self.weights - Z_95 * self.errors, self.weights + Z_95 * self.errors

    @property
    def z(self) -> Floats:
        return self.weights / self.errors

    @property
    def p(self) -> Floats:
        return np.reshape([normal_tails(z) for z in self.z.flat], self.weights.shape)

    @property
    def steps(self) -> Floats:
        """(1 + d, 1)."""
        return np.array([1.0, *(effect.step for effect in self.effects)])[:, None]


def coefficients_of(
    reading: Reading,
    best: Optimum,
    escaped: Sequence[Separating],
    uncertainty: Uncertainty | None,
    withheld: str | None,
) -> Coefficients:
    """`escaped` are the separating categories whose weights were let go to infinity."""
    theta = against_first_class(best.scaler.in_original_units(best.model))
    # Each reported weight is one row of this matrix times θ. It is the identity, unless a baseline moves.
    contrasts, effects = np.eye(len(theta)), dict[int, Effect]()
    for term in reading.terms:
        if term.categories:
            base = _baseline(term, escaped)
            _move_baseline(contrasts, term, base)
            effects.update(zip(term.indices, _category_effects(reading, term, base), strict=True))
        else:
            (j,) = term.indices
            step = _round_step(best, term, np.abs(theta[1 + j]).max())
            effects[j] = Effect(reading.dataset.feature_names[j], term.column, step=step, unit=term.step)

    weights, errors = contrasts @ theta, np.full(theta.shape, np.nan)
    if uncertainty:
        errors = uncertainty.errors(contrasts, np.eye(theta.shape[1]))
        weights[np.isnan(errors)] = np.nan
    direction = contrasts @ escape_direction(escaped, len(theta), 1 + theta.shape[1])
    drift = direction[:, 1:] - direction[:, :1]
    weights = np.where(drift == 0, weights, np.copysign(np.inf, drift))
    try:
        line = gaussians(reading.dataset, "shared", None, 0.0).model.linear_model()
        generative = contrasts @ against_first_class(line)
    except Problem:
        generative = None
    return Coefficients(tuple(effects[j] for j in sorted(effects)), weights, errors, withheld, generative)


def _baseline(term: Term, escaped: Sequence[Separating]) -> int:
    """Against a separating baseline every other weight would be infinite, so the next category serves."""
    lost = {category.category for category in escaped if category.column == term.column}
    return next((i for i, category in enumerate(term.categories or ()) if category not in lost), 0)


def _move_baseline(contrasts: Floats, term: Term, base: int) -> None:
    columns = 1 + np.array(term.indices)
    codes = np.eye(1 + len(columns))[:, 1:]  # a row for each category
    contrasts[0, columns] = codes[base]
    contrasts[np.ix_(columns, columns)] = np.delete(codes, base, axis=0) - codes[base]


def _category_effects(reading: Reading, term: Term, base: int) -> Iterator[Effect]:
    categories = term.categories or ()
    names = [f"{term.column} = {categories[0]}", *(reading.dataset.feature_names[j] for j in term.indices)]
    for i, (name, category) in enumerate(zip(names, categories, strict=True)):
        if i != base:
            yield Effect(name, term.column, category, categories[base])


def _round_step(best: Optimum, term: Term, size: float) -> float:
    """The power of ten below the standard deviation, where one unit is a poor yardstick."""
    (j,), (smallest, largest) = term.indices, READABLE_WEIGHTS
    if term.step != 1 or two_values(best.rows.X[:, j]) == (0, 1):
        return 1.0
    step = 10.0 ** floor(log10(best.scaler.scale[j]))
    return step if (step > 1 and size < smallest) or (step < 1 and size > largest) else 1.0
