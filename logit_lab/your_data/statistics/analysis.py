"""The numbers that the page reports. The fit is made at once; what is folded away, when it is asked for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logit_lab.core.arrays import Floats
from logit_lab.data.reader import Reading
from logit_lab.data.sampling import held_out
from logit_lab.engine.fits import Optimum
from logit_lab.engine.lazy import lazy
from logit_lab.your_data.memory import costs
from logit_lab.your_data.statistics import comparison, groups
from logit_lab.your_data.statistics.coefficients import Coefficients, coefficients_of
from logit_lab.your_data.statistics.comparison import Comparison
from logit_lab.your_data.statistics.goodness import (
    Goodness,
    RatioTest,
    can_test_terms,
    goodness_of,
    rank_of,
    term_tests,
)
from logit_lab.your_data.statistics.optimum import optimum
from logit_lab.your_data.statistics.separating import Separating, find_separating
from logit_lab.your_data.statistics.uncertainty import Uncertainty, uncertainty_of


@dataclass(frozen=True, eq=False)
class Analysis:
    """It keeps no copy of the reading's rows. Each refit takes a turn, so its reader must not hold one."""

    reading: Reading
    best: Optimum
    separating: tuple[Separating, ...]
    coefficients: Coefficients
    uncertainty: Uncertainty | None  # None where the coefficients have no errors
    goodness: Goodness | None  # None with a penalty, under which the tests do not hold

    @lazy
    def test(self) -> NDArray[np.bool_]:
        return held_out(self.best.rows.y)

    @lazy
    def ranges(self) -> tuple[Floats, Floats]:
        return self.best.rows.X.min(axis=0), self.best.rows.X.max(axis=0)

    @lazy
    def on_all_rows(self) -> Comparison:
        with costs.turn(costs.fit_bytes(self.best.rows)):
            return comparison.on_all_rows(self.best)

    @lazy
    def on_held_out_rows(self) -> Comparison | None:
        """None if no row can be spared."""
        with costs.turn(costs.fit_bytes(self.best.rows)):
            return comparison.on_held_out_rows(self.best, self.test) if self.test.any() else None

    @lazy
    def term_tests(self) -> dict[str, RatioTest] | None:
        """None with a penalty, or if a fit for each term would take too long."""
        if not (self.goodness and can_test_terms(self.reading)):
            return None
        with costs.turn(costs.fit_bytes(self.best.rows)):
            return term_tests(self.reading, self.best)


def analyse(reading: Reading, l2: float = 0.0) -> Analysis:
    dataset, (rows, weights) = reading.dataset, groups.distinct_rows(reading)
    separating = find_separating(dataset, reading.terms)
    best, withheld = optimum(dataset, l2, separating, (rows, weights))
    uncertainty, goodness = None, None
    if not withheld:
        rank = _rank(best, rows.X)
        goodness, uncertainty = goodness_of(reading, best, rank), uncertainty_of(best, rows, weights)
        if rank < dataset.X.shape[1] or (uncertainty.flat.size and not separating):
            uncertainty, withheld = None, "collinear"
    coefficients = coefficients_of(reading, best, () if best.l2 else separating, uncertainty, withheld)
    return Analysis(reading, best, separating, coefficients, uncertainty, goodness)


def _rank(best: Optimum, X: Floats) -> int:
    scaled = best.scaler.apply(X)
    return rank_of(scaled.T @ scaled)
