"""The numbers that the page reports. The fit is made at once; what is folded away, when it is asked for."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from logit_lab.core.arrays import Floats
from logit_lab.core.inference import against_first_class
from logit_lab.data.reader import Reading
from logit_lab.data.sampling import held_out
from logit_lab.engine.fits import Optimum, gaussians
from logit_lab.engine.lazy import lazy
from logit_lab.engine.words import Problem
from logit_lab.your_data.memory import costs
from logit_lab.your_data.statistics import comparison, groups
from logit_lab.your_data.statistics.coefficients import Coefficients, at_stated_values, effects_of, estimate
from logit_lab.your_data.statistics.comparison import Comparison
from logit_lab.your_data.statistics.design import (
    Design,
    Pair,
    Value,
    is_measurement,
    name_of,
    typical,
)
from logit_lab.your_data.statistics.goodness import (
    Goodness,
    RatioTest,
    can_refit,
    goodness_of,
    rank_of,
    tests_without,
)
from logit_lab.your_data.statistics.optimum import optimum
from logit_lab.your_data.statistics.separating import Separating, find_separating
from logit_lab.your_data.statistics.uncertainty import Interval, Uncertainty, profile, uncertainty_of

MOST_ROWS_FOR_CRUDE = 100_000


@dataclass(frozen=True, eq=False)
class Analysis:
    """It copies the rows only if the design does. Each refit takes a turn of its own."""

    design: Design
    reading: Reading  # as the design has it: its X includes the products, and its terms do not
    best: Optimum
    separating: tuple[Separating, ...]
    coefficients: Coefficients
    uncertainty: Uncertainty | None  # None where the coefficients have no errors
    goodness: Goodness | None  # None with a penalty, under which the tests do not hold
    _crude: dict[str, tuple[Coefficients, Interval | None] | None] = field(default_factory=dict)
    _tests: dict[tuple[int, ...], RatioTest] = field(default_factory=dict)

    @property
    def products(self) -> tuple[Pair, ...]:
        return tuple(one.columns for one in self.design.products)

    @property
    def outcomes(self) -> list[str]:
        """The classes with their column's name, since "the odds of 1" says little."""
        label, classes = self.reading.label, self.best.rows.class_names
        if self.reading.grouped == "trials":  # A "success" is whatever was counted, which may be a death.
            return [classes[0], f"{classes[1]} ({label})"]
        return [f"{label} = {name}" for name in classes]

    @lazy
    def measurements(self) -> tuple[str, ...]:
        return tuple(term.column for term in self.reading.terms if is_measurement(self.best.rows.X, term))

    @lazy
    def usual(self) -> dict[str, Value]:
        return {term.column: typical(self.best.rows.X, term) for term in self.reading.terms}

    @lazy
    def ratios(self) -> Coefficients:
        """The log odds ratios. Without products, they are the weights themselves."""
        found = self.coefficients
        if not self.products:
            return found
        stated = list(at_stated_values(self.design, self.reading, found.effects, self.usual))
        effects, contrasts = [e for e, _ in stated], np.array([found.contrasts[0], *(c for _, c in stated)])
        return estimate(effects, contrasts, self.best, self.separating, self.uncertainty, found.withheld)

    @lazy
    def weights_profile(self) -> Interval | None:
        return self.profile(self.coefficients.contrasts)

    @lazy
    def ratios_profile(self) -> Interval | None:
        return self.profile(self.ratios.contrasts) if self.products else self.weights_profile

    def profile(self, contrasts: Floats) -> Interval | None:
        """None where Wald's interval is all that there is, or all that the server can afford."""
        if self.uncertainty is None or self.separating:
            return None
        return profile(self.best, *groups.distinct_rows(self.reading), contrasts)

    def crude(self, column: str) -> tuple[Coefficients, Interval | None] | None:
        """The weights of this column alone, on the same rows, with their profile if the model has one."""
        rows, terms = self.best.rows, self.reading.terms
        if self.best.l2 or len(rows.y) > MOST_ROWS_FOR_CRUDE or (len(terms) == 1 and not self.products):
            return None
        if column not in self._crude:
            term = next(term for term in terms if term.column == column)
            only = replace(term, indices=tuple(range(len(term.indices))))
            with costs.turn(costs.fit_bytes(rows)):
                reading = replace(self.reading, dataset=rows.with_features(term.indices), terms=(only,))
                alone = analyse_design(Design(reading, {}, ()))
                ends = self.ratios_profile and alone.weights_profile
            self._crude[column] = None if alone.best.l2 else (alone.coefficients, ends)
        return self._crude[column]

    @lazy
    def generative(self) -> Floats | None:
        """The weights that Gaussians with a shared Σ give."""
        try:
            with costs.turn(costs.fit_bytes(self.best.rows)):
                return against_first_class(
                    gaussians(self.best.rows, "shared", None, 0.0).model.linear_model()
                )
        except Problem:
            return None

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
        """A column leaves together with its products. None with a penalty, or if it would take too long."""
        products, blocks = self.design.products, dict[str, tuple[int, ...]]()
        for term in self.reading.terms:
            its = [one for one in products if term.column in one.columns]
            name = ", ".join([term.column, *(name_of(one.columns) for one in its)])
            blocks[name] = (*term.indices, *(j for one in its for j in one.indices))
        blocks |= {name_of(one.columns): one.indices for one in products}
        if not (self.goodness and can_refit(self.best.rows, len(blocks))):
            return None
        return dict(zip(blocks, self.without(list(blocks.values())), strict=True))

    def without(self, blocks: list[tuple[int, ...]]) -> list[RatioTest]:
        """The test of each set of columns of X."""
        if new := [block for block in blocks if block not in self._tests]:
            with costs.turn(costs.fit_bytes(self.best.rows)):
                self._tests.update(zip(new, tests_without(self.reading, self.best, new), strict=True))
        return [self._tests[block] for block in blocks]


def analyse_design(design: Design, l2: float = 0.0) -> Analysis:
    reading = design.reading()
    dataset, (rows, weights) = reading.dataset, groups.distinct_rows(reading)
    separating = find_separating(dataset, reading.terms)
    best, withheld = optimum(dataset, l2, separating, (rows, weights))
    uncertainty, goodness = None, None
    if not withheld:
        rank = _rank(best, rows.X)
        goodness, uncertainty = goodness_of(reading, best, rank), uncertainty_of(best, rows, weights)
        if rank < dataset.X.shape[1] or (uncertainty.flat.size and not separating):
            uncertainty, withheld = None, "collinear"
    found = estimate(
        effects_of(reading, best), np.eye(1 + design.width), best, separating, uncertainty, withheld
    )
    return Analysis(design, reading, best, separating, found, uncertainty, goodness)


def _rank(best: Optimum, X: Floats) -> int:
    scaled = best.scaler.apply(X)
    return rank_of(scaled.T @ scaled)
