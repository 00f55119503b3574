"""A run that reuses steps must be the run that `train` makes from the start."""

import numpy as np
import pytest

from logit_lab.core.losses import SquaredError
from logit_lab.core.objective import FixedBias, make_objective
from logit_lab.core.training import train
from logit_lab.data.generators import generate
from logit_lab.engine.run_cache import shared_descent

ROWS = generate("gaussians", rows=40)
PLAIN = make_objective(ROWS.X, ROWS.y)
OBJECTIVES = {
    "plain": PLAIN,
    "fixed bias": FixedBias(**vars(PLAIN)),
    "squared error": make_objective(ROWS.X, ROWS.y, SquaredError()),
    "penalty that diverges at the high rate": make_objective(ROWS.X, ROWS.y, l2=1.0),
    "other labels": make_objective(ROWS.X, 1 - ROWS.y),
}


@pytest.mark.parametrize("rate", [0.1, 100.0])
def test_runs_of_any_length_in_any_order_equal_fresh_ones(rate):
    start = np.array([[0.5], [-1.0], [2.0]])
    for steps in (20, 5, 20, 21, 200, 1, 300):
        for name, objective in OBJECTIVES.items():
            shared, fresh = (
                shared_descent(objective, start, rate, steps),
                train(objective, start, rate, steps),
            )
            assert np.array_equal(shared.path, fresh.path), name
            assert shared.diverged == fresh.diverged, name
