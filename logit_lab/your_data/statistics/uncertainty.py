"""The standard error of any sum of the weights, even where the data leaves other sums undetermined."""

from dataclasses import dataclass

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.features import Scaler
from logit_lab.core.inference import information
from logit_lab.data import Dataset
from logit_lab.engine.fits import Optimum

# A direction with less than this share of the largest curvature has none.
FLAT = 1e-12
STRAY = 1e-6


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
        bias, x = inputs[:, :1], inputs[:, 1:]
        scaled = np.hstack([bias, (x - bias * self.scaler.centre) / self.scaler.scale])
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
