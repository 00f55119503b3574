"""A row with weight 3 counts as three rows."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import fit_logistic
from core.inference import information


@pytest.mark.parametrize("l2", [0, 0.1])
@pytest.mark.parametrize("classes", [2, 3])
def test_weights_equal_repeated_rows(overlapping, classes, l2):
    X, y = overlapping(classes)
    m = np.random.default_rng(0).integers(0, 5, len(y))
    repeated = X.repeat(m, axis=0), y.repeat(m)
    model = fit_logistic(X, y, l2=l2, weights=m)
    assert_allclose(model.theta, fit_logistic(*repeated, l2=l2).theta, atol=1e-9)
    assert_allclose(information(model.theta, X, y, m), information(model.theta, *repeated), rtol=1e-9)


def test_fractional_weights_against_statsmodels(oracle, overlapping):
    api, (X, y) = oracle("statsmodels.api"), overlapping()
    m = np.random.default_rng(0).uniform(0, 3, len(y))
    theirs = api.GLM(y, api.add_constant(X), api.families.Binomial(), freq_weights=m).fit(tol=1e-13)
    ours = fit_logistic(X, y, weights=m)
    assert_allclose(ours.theta[:, 0], theirs.params, rtol=1e-8)
    assert_allclose(np.linalg.inv(information(ours.theta, X, y, m)).diagonal() ** 0.5, theirs.bse, rtol=1e-6)


@pytest.mark.parametrize("size", [1e-300, 1, 1e308])
def test_equal_weights_of_any_size_change_nothing(overlapping, size):
    X, y = overlapping()
    assert_allclose(fit_logistic(X, y, weights=np.full(len(y), size)).theta, fit_logistic(X, y).theta)


def test_a_wild_row_without_weight_changes_nothing(overlapping):
    X, y = overlapping()
    X[0] = 1e200
    model = fit_logistic(X, y, weights=np.arange(len(y)) > 0)
    assert_allclose(model.theta, fit_logistic(X[1:], y[1:]).theta)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 1, 1], "one per row"),
        (2, "one per row"),
        (["a", 1, 1, 1], "numbers"),
        ([1, -1, 1, 1], "row 1 has -1"),
        ([1, 1, np.nan, 1], "row 2 has nan"),
        ([1, 1, 1, np.inf], "row 3 has inf"),
        ([1, 0, 1, 0], "class 1"),
        ([0, 0, 0, 0], "class 0"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(weights, cause):
    with pytest.raises(ValueError, match=cause):
        fit_logistic([[0], [1], [2], [3]], [0, 1, 0, 1], weights=weights)
