"""The weights as they are reported: in the user's units, each with what it compares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.inference import Z_95, against_first_class
from logit_lab.core.significance import normal_tails
from logit_lab.data.reader import Reading, Term
from logit_lab.engine.fits import Optimum
from logit_lab.your_data.statistics.design import Design, Value, is_measurement, typical
from logit_lab.your_data.statistics.separating import Separating, escape_direction, two_values
from logit_lab.your_data.statistics.uncertainty import Uncertainty

# Outside these sizes of weight, an odds ratio for one unit is too near 1, or too far from it, to picture.
READABLE_WEIGHTS = (0.05, 3.0)
QUARTILES = (0.25, 0.75)


@dataclass(frozen=True)
class Effect:
    """What one weight compares: a category with a baseline, or a number with one that is a step higher."""

    name: str
    column: str
    category: str | None = None
    baseline: str | None = None
    step: float = 1.0  # a round step, in the units of the weight
    unit: float = 1.0  # one unit of the weight, in those of the file
    at: tuple[tuple[str, Value], ...] = ()  # with a product or a square, the values at which it holds


@dataclass(frozen=True, eq=False)
class Coefficients:
    """Log odds of each other class against the first. Arrays are (1 + d, K − 1), with the bias first.

    A weight with no finite value is ±∞, or NaN if even its sign is open. Its error is NaN.
    """

    effects: tuple[Effect, ...]  # (d,)
    contrasts: Floats  # each weight is one row of this times θ
    weights: Floats
    errors: Floats
    withheld: str | None  # why every error is NaN

    @property
    def interval(self) -> tuple[Floats, Floats]:
        """Wald's."""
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


def estimate(
    effects: Sequence[Effect],
    contrasts: Floats,
    best: Optimum,
    separating: Sequence[Separating],
    uncertainty: Uncertainty | None,
    withheld: str | None,
) -> Coefficients:
    """Without a penalty, the weights of the separating categories were let go to infinity."""
    theta = against_first_class(best.scaler.in_original_units(best.model))
    weights = contrasts @ theta
    errors = np.full(weights.shape, np.nan)
    if uncertainty:
        errors = uncertainty.errors(contrasts, np.eye(theta.shape[1]))
        weights[np.isnan(errors)] = np.nan
    direction = contrasts @ escape_direction(() if best.l2 else separating, len(theta), 1 + theta.shape[1])
    drift = direction[:, 1:] - direction[:, :1]
    weights = np.where(drift == 0, weights, np.copysign(np.inf, drift))
    return Coefficients(tuple(effects), contrasts, weights, errors, withheld)


def effects_of(reading: Reading, best: Optimum) -> list[Effect]:
    """One for each column of X."""
    theta, names = against_first_class(best.scaler.in_original_units(best.model)), best.rows.feature_names
    effects = [Effect(name, name) for name in names]
    for term in reading.terms:
        for place, j in enumerate(term.indices, start=1):
            if term.categories:
                effects[j] = Effect(names[j], term.column, term.categories[place], term.categories[0])
            else:
                step = _round_step(best, term, np.abs(theta[1 + j]).max())
                effects[j] = Effect(names[j], term.column, step=step, unit=term.step)
    return effects


def at_stated_values(
    design: Design, reading: Reading, effects: Sequence[Effect], usual: Mapping[str, Value]
) -> Iterator[tuple[Effect, Floats]]:
    """Each effect of a column with its contrast: the difference between two rows that differ only there.

    In a product it is given at each category or quartile of its first partner, and the others' usual values.
    """
    X, terms = reading.dataset.X, {term.column: term for term in reading.terms}
    for effect in effects[: design.source.dataset.X.shape[1]]:
        pairs = [one.columns for one in design.products if effect.column in one.columns]
        partners = [first if second == effect.column else second for first, second in pairs]
        places: list[dict[str, Value]] = [{}]
        if partners:
            stated = {partner: usual[partner] for partner in partners}
            places = [stated | {partners[0]: value} for value in _levels(X, terms[partners[0]])]
        for place in places:
            row = {**usual, **place}
            before: Value = effect.baseline or row[effect.column]
            after = effect.category or float(before) + effect.step * effect.unit
            low, high = design.encode(reading.terms, [row | {effect.column: x} for x in (before, after)])
            yield replace(effect, at=tuple(place.items())), np.append(0, high - low) / effect.step


def _levels(X: Floats, term: Term) -> Sequence[Value]:
    shares = QUARTILES if is_measurement(X, term) else (0, 1)
    return term.categories or list(dict.fromkeys(typical(X, term, share) for share in shares))


def _round_step(best: Optimum, term: Term, size: float) -> float:
    """The power of ten below the standard deviation, where one unit is a poor yardstick."""
    (j,), (smallest, largest) = term.indices, READABLE_WEIGHTS
    if term.step != 1 or two_values(best.rows.X[:, j]) == (0, 1):
        return 1.0
    step = 10.0 ** floor(log10(best.scaler.scale[j]))
    is_too_long = size > largest or np.ptp(best.rows.X[:, j]) < 1
    return step if (step > 1 and size < smallest) or (step < 1 and is_too_long) else 1.0
