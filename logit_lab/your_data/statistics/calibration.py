"""Do things that are given a probability of 30% happen 30% of the time?"""

from dataclasses import dataclass

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.inference import Z_95

ROWS_IN_A_BIN = 12
FEWEST_BINS, MOST_BINS = 3, 10


@dataclass(frozen=True, eq=False)
class Calibration:
    """One entry for each bin."""

    predicted: Floats
    observed: Floats
    rows: Floats

    @property
    def interval(self) -> tuple[Floats, Floats]:
        """Wilson's, which stays honest at shares of 0 and 1."""
        share, pull = self.observed, Z_95**2 / self.rows
        centre, reach = share + pull / 2, np.sqrt(pull * share * (1 - share) + pull**2 / 4)
        return (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)


def calibrate(happened: np.ndarray, f: Floats) -> Calibration:
    """The bins hold equal numbers of rows, ties apart: equal widths would put a rare class all in one."""
    bins = min(max(len(f) // ROWS_IN_A_BIN, FEWEST_BINS), MOST_BINS)
    edges = np.quantile(f, np.arange(1, bins) / bins)
    return shares(happened, f, edges)


def shares(happened: np.ndarray, x: Floats, edges: Floats) -> Calibration:
    """The mean of x, and how often it happened, in each bin that has rows."""
    which = np.unique(np.searchsorted(edges, x), return_inverse=True)[1]
    rows = np.bincount(which).astype(float)
    return Calibration(np.bincount(which, x) / rows, np.bincount(which, happened) / rows, rows)
