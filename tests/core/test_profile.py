"""Profile-likelihood intervals, against statsmodels and SciPy, refitting with an offset."""

import numpy as np
import pytest
from scipy.special import expit

from logit_lab.core import fit_logistic
from logit_lab.core.profile import plausible_lines, profile_interval
from tests.profiles import profiled


def drawn(rows, b, w):
    random = np.random.default_rng(0)
    x = random.standard_normal(rows)
    return x, (random.random(rows) < expit(b + w * x)).astype(int)


SAMPLES = {
    "small": drawn(20, 0, 1.5),
    "rare": drawn(400, -5, 1),
    "steep": drawn(300, 0, 30),
    "large": drawn(3000, 1, 1),
    "barely overlapping": (np.linspace(-1.5, 1.5, 8), np.array([0, 0, 0, 1, 0, 1, 1, 1])),
    "two values": (np.repeat([-1.0, 1], 10), np.repeat([0, 1, 0, 1], [9, 1, 2, 8])),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_interval_is_that_of_refitting(name):
    x, y = SAMPLES[name]
    lines = plausible_lines(fit_logistic(x[:, None], y).theta, x[:, None], y)
    mixes = np.array([[0, 1], [1, 0], [1, -4], [1, 0.7]])
    for mix, low, high in zip(mixes, *profile_interval(lines, mixes), strict=True):
        assert (low, high) == pytest.approx(profiled(x, y, mix), abs=2e-4 * (high - low))
