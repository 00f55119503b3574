"""Generative against discriminative, settled by fitting both to many samples and testing them."""

from dataclasses import dataclass
from math import erfc, sqrt
from typing import Literal, Protocol

import numpy as np

from .arrays import Floats, Labels
from .features import standardiser
from .gaussian import estimate
from .inference import Z_95
from .logistic import fit_stack
from .model import decide

TEST_ROWS = 2000
FAR_AWAY = 3.0  # in distances between the class means
# Fits are stacked this many at a time: enough to be quick, and few enough to stay small in memory.
STACK = 50


class Population(Protocol):
    """Two classes to draw training samples from, with rows to test on."""

    def draw(self, resamples: int, rows: int, random: np.random.Generator) -> "Samples": ...


@dataclass(frozen=True, eq=False)
class Samples:
    X: Floats  # (resamples, n, d)
    y: Labels  # (resamples, n)
    test_X: Floats  # (m, d)
    test_y: Labels  # (m,)
    test_weights: Floats  # (resamples, m): how much each test row counts; they add up to 1


@dataclass(frozen=True)
class TwoGaussians:
    """Equally likely classes with unit variances. They differ in half the features, and at least two."""

    features: int
    correlation: float
    gap: float  # the distance between the two means

    @property
    def shift(self) -> Floats:
        informative = np.arange(self.features) < max(2, self.features // 2)
        return self.gap * informative / np.sqrt(informative.sum())

    @property
    def covariance(self) -> Floats:
        return (1 - self.correlation) * np.eye(self.features) + self.correlation

    @property
    def bayes_error(self) -> float:
        """Φ(−Δ/2), with Δ² = (μ₁ − μ₂)ᵀΣ⁻¹(μ₁ − μ₂): the error of the best classifier there is."""
        distance = sqrt(self.shift @ np.linalg.solve(self.covariance, self.shift))
        return 0.5 * erfc(distance / 2 / sqrt(2))

    def draw(self, resamples: int, rows: int, random: np.random.Generator) -> Samples:
        def features_of(y: Labels) -> Floats:
            noise = random.standard_normal((*y.shape, self.features))
            return noise @ np.linalg.cholesky(self.covariance).T + (y[..., None] - 0.5) * self.shift

        test_y, y = np.arange(TEST_ROWS) % 2, np.tile(np.arange(rows) % 2, (resamples, 1))
        test_X = features_of(test_y)
        return Samples(features_of(y), y, test_X, test_y, np.full((resamples, TEST_ROWS), 1 / TEST_ROWS))


@dataclass(frozen=True, eq=False)
class Pool:
    """Real rows. Each sample keeps the class mix, and is tested on all the rows that it left out."""

    X: Floats
    y: Labels

    def draw(self, resamples: int, rows: int, random: np.random.Generator) -> Samples:
        positives = int(np.clip(round(rows * self.y.mean()), 1, rows - 1))
        members = [np.tile(np.flatnonzero(self.y == k), (resamples, 1)) for k in (0, 1)]
        negative, positive = (random.permuted(rows_of_class, axis=1) for rows_of_class in members)
        chosen = np.hstack([negative[:, : rows - positives], positive[:, :positives]])
        chosen = random.permuted(chosen, axis=1)
        weights = np.full((resamples, len(self.y)), 1 / (len(self.y) - rows))
        np.put_along_axis(weights, chosen, 0, axis=1)
        return Samples(self.X[chosen], self.y[chosen], self.X, self.y, weights)


def corrupt(X: Floats, y: Labels, flipped: float, far: float) -> tuple[Floats, Labels]:
    """Flip the labels of the first rows, and move the last rows of class 1 far out on their own side.

    `flipped` and `far` are shares of all the rows. X and y may be stacks.
    """
    rows = y.shape[-1]
    positive = y == 1
    mean_0, mean_1 = (X.mean(axis=-2, where=side[..., None], keepdims=True) for side in (~positive, positive))
    place_from_end = np.cumsum(positive[..., ::-1], axis=-1)[..., ::-1]
    moved = positive & (place_from_end <= round(far * rows))
    X = X + FAR_AWAY * moved[..., None] * (mean_1 - mean_0)
    changed = np.where(np.arange(rows) < round(flipped * rows), 1 - y, y)
    # Flipping must not wipe out a class, or there would be nothing to fit.
    return X, np.where(np.ptp(changed, axis=-1, keepdims=True) > 0, changed, y)


@dataclass(frozen=True, eq=False)
class Outcome:
    errors: Floats  # (2, resamples): the test error of the Gaussian model, then of logistic regression
    separated: float  # the share of samples on which logistic regression made no training mistake

    @property
    def difference(self) -> tuple[Floats, Floats]:
        """Generative minus logistic, with its margin. Both saw the same samples, so they are paired."""
        return mean_and_margin(self.errors[0] - self.errors[1])

    @property
    def winner(self) -> Literal["generative", "logistic", "tie"]:
        """There is a winner only if the difference exceeds its uncertainty."""
        difference, margin = self.difference
        if abs(difference) <= margin:
            return "tie"
        return "generative" if difference < 0 else "logistic"


def contest(samples: Samples, covariance: str, l2: float, ridge: float) -> Outcome:
    """Fit both families to every sample, and test them. The penalty is on standardised weights."""
    errors, separated = np.empty((2, len(samples.y))), 0
    for start in range(0, len(samples.y), STACK):
        part = slice(start, start + STACK)
        X, y = samples.X[part], samples.y[part]
        gaussian = estimate(X, y, covariance, priors=None, unbiased=False, ridge=ridge)
        # Each sample is scaled by its own rows. Scales taken from all the data would leak the test rows.
        scaler = standardiser(X)
        logistic = scaler.in_original_units(fit_stack(scaler.apply(X), y, l2=l2))
        separated += (decide(X @ logistic.w + logistic.b[:, None]) == y).all(axis=-1).sum()
        generative = gaussian.linear_model() if gaussian.is_shared else gaussian
        for family, model in enumerate((generative, logistic)):
            wrong = model.predict(samples.test_X) != samples.test_y
            errors[family, part] = (wrong * samples.test_weights[part]).sum(axis=-1)
    return Outcome(errors, separated / len(samples.y))


def mean_and_margin(values: Floats) -> tuple[Floats, Floats]:
    """The mean over the last axis, and the half-width of its 95% interval."""
    return values.mean(axis=-1), Z_95 * values.std(axis=-1, ddof=1) / sqrt(values.shape[-1])
