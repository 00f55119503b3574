"""How well the whole model fits, and what each term adds to it: deviances and likelihood-ratio tests."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.logistic import minimise
from logit_lab.core.objective import make_objective, weighted
from logit_lab.core.significance import (
    chi_squared_tail,
    deviance,
    deviance_of_shares,
    log_arrangements,
    mcfadden,
    nagelkerke,
)
from logit_lab.data import Dataset
from logit_lab.data.reader import Reading
from logit_lab.engine.fits import Optimum
from logit_lab.your_data.statistics import groups
from logit_lab.your_data.statistics.uncertainty import FLAT

# Products in one Newton step of all the refits together. This many take about five seconds in all.
MOST_REFIT_WORK = 3e9


@dataclass(frozen=True)
class RatioTest:
    chi_squared: float
    degrees: int

    @property
    def p(self) -> float:
        return chi_squared_tail(self.chi_squared, self.degrees)


@dataclass(frozen=True)
class Goodness:
    """For successes out of trials, the deviances and AIC are those of the groups, as in R's `glm`."""

    groups: int | None
    deviance: float
    degrees: int
    null_deviance: float
    null_degrees: int
    aic: float
    weights: int  # that the data determines, with the biases
    mcfadden: float
    nagelkerke: float

    @property
    def test(self) -> RatioTest:
        """Against the model with no features."""
        return RatioTest(max(0.0, self.null_deviance - self.deviance), self.null_degrees - self.degrees)


def goodness_of(reading: Reading, best: Optimum, rank: int) -> Goodness:
    dataset, (rows, weights) = reading.dataset, groups.distinct_rows(reading)
    n, rivals = len(dataset.y), len(dataset.class_names) - 1
    fitted = deviance(best.model.scores(best.scaler.apply(rows.X)), rows.y, weights)
    null = deviance_of_shares(dataset.counts[None].astype(float))
    count, saturated, arrangements = None, 0.0, 0.0
    if reading.grouped == "trials":
        counts = groups.class_counts(reading)
        count, saturated, arrangements = len(counts), deviance_of_shares(counts), log_arrangements(counts)
    return Goodness(
        groups=count,
        deviance=max(0.0, fitted - saturated),
        degrees=((count or n) - 1 - rank) * rivals,
        null_deviance=null - saturated,
        null_degrees=((count or n) - 1) * rivals,
        aic=fitted - 2 * arrangements + 2 * (1 + rank) * rivals,
        weights=(1 + rank) * rivals,
        mcfadden=mcfadden(fitted, null),
        nagelkerke=nagelkerke(fitted, null, n),
    )


def can_refit(rows: Dataset, times: int) -> bool:
    size, k = 1 + rows.X.shape[1], 1 if len(rows.class_names) == 2 else len(rows.class_names)
    step = len(rows.y) * k * (k + 1) / 2 * size * (25 + size / 4) + (size * k) ** 3 / 10
    return times * step <= MOST_REFIT_WORK


def tests_without(reading: Reading, best: Optimum, blocks: Iterable[Sequence[int]]) -> Iterator[RatioTest]:
    """Each block of columns of X in turn is left out, and the rest are fitted again."""
    rows, weights = groups.distinct_rows(reading)
    full, rivals = best.scaler.apply(rows.X), len(rows.class_names) - 1
    fitted, products = deviance(best.model.scores(full), rows.y, weights), full.T @ full
    for block in blocks:
        kept = np.setdiff1d(np.arange(len(products)), block)
        objective = weighted(make_objective(full[:, kept], rows.y), weights)
        reduced = deviance(objective.inputs @ minimise(objective, objective.zeros()), rows.y, weights)
        del objective  # It holds a copy of X.
        lost = rank_of(products) - rank_of(products[np.ix_(kept, kept)])
        yield RatioTest(max(0.0, reduced - fitted) if lost else 0.0, lost * rivals)


def rank_of(products: Floats) -> int:
    """How many features are not combinations of the others, from XᵀX of the standardised features."""
    sizes = np.linalg.eigvalsh(products)
    return int((sizes > FLAT * sizes.max(initial=0)).sum())
