"""Change the features before the model sees them: common units, and curves from a straight line."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Labels, by_column
from .model import LinearModel


@dataclass(frozen=True, eq=False)
class Scaler:
    """x → (x − centre) / scale, for each feature."""

    centre: Floats
    scale: Floats

    def apply(self, X: Floats) -> Floats:
        return (by_column(X) - self.centre[..., None, :]) / self.scale[..., None, :]

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.scale[..., None, :] + self.centre[..., None, :]

    def in_original_units(self, model: LinearModel) -> LinearModel:
        """The same function, for X as it was given: w′ = w / scale, and b′ = b − w′·centre."""
        w = model.w / self.scale[..., None]
        return LinearModel(w, model.b - (self.centre[..., None] * w).sum(axis=-2), model.link)


def standardiser(X: Floats) -> Scaler:
    """centre = the mean and scale = the standard deviation of each column. A constant column becomes 0."""
    X = by_column(np.asarray(X, dtype=float))
    low, high = X.min(axis=-2), X.max(axis=-2)
    # The computed deviation of 0.1, 0.1, … is not quite 0, so constants are found by their range.
    varies = high > low
    centre = np.where(varies, X.mean(axis=-2), low)
    X = X - centre[..., None, :]
    # Working in shares of the range keeps the squares from overflowing, or vanishing, in extreme units.
    span = np.where(varies, high - low, 1.0)
    X = X / span[..., None, :]
    sum_of_squares = np.vecdot(X.mT, X.mT)
    deviation = span * np.sqrt(sum_of_squares / X.shape[-2])
    return Scaler(centre, np.where(varies, deviation, 1.0))


def no_scaling(features: int) -> Scaler:
    return Scaler(np.zeros(features), np.ones(features))


def polynomial_powers(features: int, degree: int) -> Labels:
    """The exponents of each term, lowest degree first. For 2 and 2: x₁, x₂, x₁², x₁x₂, x₂²."""
    terms = [powers for powers in np.ndindex(*[degree + 1] * features) if 0 < sum(powers) <= degree]
    return np.array(sorted(terms, key=lambda powers: (-sum(powers), powers), reverse=True))


def polynomial(X: Floats, powers: Labels) -> Floats:
    """One column for each row of `powers`. A model that is linear in these can curve in x."""
    return np.prod(X[:, None, :] ** powers, axis=-1)


def distances(X: Floats, anchors: Floats) -> Floats:
    """‖x − a‖, with one column for each anchor a."""
    return np.linalg.norm(X[:, None, :] - anchors, axis=-1)
