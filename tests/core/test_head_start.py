"""Large fits start from a rough fit to a tenth of the rows. That must not change where they end."""

import numpy as np
import pytest

from core import fit_logistic
from core.objective import make_objective


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rare", [False, True])
def test_a_large_fit_ends_where_the_gradient_vanishes(classes, rare):
    random = np.random.default_rng(0)
    y = np.arange(6000) % classes
    if rare:
        y[4 * classes :] = 0
    X = random.normal(size=(6000, 3)) + y[:, None] * [1, -0.5, 0]
    gradient = make_objective(X, y).gradient(fit_logistic(X, y).theta)
    assert np.abs(gradient).max() < 1e-10
