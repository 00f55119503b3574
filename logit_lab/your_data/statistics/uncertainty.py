"""How sure any sum of the weights is, even where the data leaves other sums undetermined."""

from dataclasses import dataclass

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.features import Scaler
from logit_lab.core.inference import information
from logit_lab.core.objective import make_objective, weighted
from logit_lab.core.profile import profile_ends
from logit_lab.data import Dataset
from logit_lab.engine.fits import Optimum

# A direction with less than this share of the largest curvature has none.
FLAT = 1e-12
STRAY = 1e-6
# Rows × weights × intervals. This much takes about a tenth of a second.
MOST_PROFILE_WORK = 3e5
# An end that is further than this from Wald's, as a share of half of Wald's interval, is worth telling.
MATERIAL = 0.1

Interval = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """Both arrays are (1 + d, K − 1, directions), in standardised units."""

    scaler: Scaler
    spread: Floats  # the axes of the covariance, each as long as its standard deviation
    flat: Floats  # the directions along which the likelihood does not change

    def errors(self, inputs: Floats, classes: Floats) -> Floats:
        """Of inputs · θ · classes, for each row of both: (m, 1 + d) and (r, K − 1) → (m, r).

        `inputs` is in the user's units. A sum that the data does not determine gets NaN.
        """
        scaled = _standardised(inputs, self.scaler)
        lengths = np.linalg.norm(scaled, axis=1, keepdims=True)

        def along(axes: Floats) -> Floats:
            return np.linalg.norm(classes @ np.tensordot(scaled / lengths, axes, 1), axis=-1)

        return np.where(along(self.flat) > STRAY, np.nan, lengths * along(self.spread))


def uncertainty_of(best: Optimum, rows: Dataset, weights: Floats | None) -> Uncertainty:
    curvatures, axes = np.linalg.eigh(
        information(best.model.theta, best.scaler.apply(rows.X), rows.y, weights)
    )
    real = curvatures > FLAT * curvatures[-1]
    axes = axes.reshape(1 + rows.X.shape[1], len(rows.class_names) - 1, -1)
    return Uncertainty(best.scaler, axes[..., real] / np.sqrt(curvatures[real]), axes[..., ~real])


def profile(best: Optimum, rows: Dataset, weights: Floats | None, inputs: Floats) -> Interval | None:
    """The profile-likelihood interval of inputs · θ, (m, 1). None for several classes, or too much work."""
    if len(rows.class_names) > 2 or max(rows.X.shape) * inputs.size > MOST_PROFILE_WORK:
        return None
    objective = weighted(make_objective(best.scaler.apply(rows.X), rows.y), weights)
    scaled = _standardised(inputs, best.scaler)
    lengths = np.linalg.norm(scaled, axis=1, keepdims=True)
    low, high = profile_ends(objective, best.model.theta, scaled / lengths, len(best.rows.y))
    return None if np.isnan([low, high]).any() else (lengths * low[:, None], lengths * high[:, None])


def differs(profile: Interval, wald: Interval) -> np.ndarray:
    """Whether an end has moved materially, or has crossed 0."""
    ours, his = np.array(profile), np.array(wald)
    return ((np.abs(ours - his) > MATERIAL * (his[1] - his[0]) / 2) | ((ours > 0) != (his > 0))).any(axis=0)


def _standardised(inputs: Floats, scaler: Scaler) -> Floats:
    bias, x = inputs[:, :1], inputs[:, 1:]
    return np.hstack([bias, (x - bias * scaler.centre) / scaler.scale])
