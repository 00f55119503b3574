"""What must hold for any data: seeded random cases, in plain NumPy."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import fit_gaussian, fit_logistic
from core.gaussian import COVARIANCES
from core.inference import standard_errors
from core.objective import make_objective

FITS = {"logistic": fit_logistic} | {kind: partial(fit_gaussian, covariance=kind) for kind in COVARIANCES}


@pytest.fixture(params=FITS)
def fit(request):
    return FITS[request.param]


@pytest.fixture
def cases(overlapping):
    return [
        (*overlapping(2 + seed % 3, features=1 + seed % 4, seed=seed), np.random.default_rng(seed))
        for seed in range(8)
    ]


def test_units_and_origin_do_not_matter(fit, cases):
    for X, y, random in cases:
        units = random.choice([-1, 1], X.shape[1]) * 10.0 ** random.integers(-200, 200, X.shape[1])
        moved = (X + random.normal(0, 1e5, X.shape[1])) * units
        assert_allclose(fit(moved, y).predict_proba(moved), fit(X, y).predict_proba(X), atol=1e-8)


def test_the_order_of_rows_columns_and_classes_does_not_matter(fit, cases):
    for X, y, random in cases:
        rows, columns, names = (random.permutation(size) for size in (*X.shape, y.max() + 1))
        shuffled = fit(X[rows][:, columns], names[y[rows]]).predict_proba(X[:, columns])
        assert_allclose(shuffled[:, names], fit(X, y).predict_proba(X), atol=1e-9)


def test_repeating_every_row_changes_nothing(fit, cases):
    for X, y, _ in cases:
        twice = fit(np.vstack([X, X]), np.append(y, y))
        assert_allclose(twice.predict_proba(X), fit(X, y).predict_proba(X), atol=1e-9)


def test_far_from_the_data_there_are_still_probabilities(fit, cases):
    for X, y, _ in cases:
        model, far = fit(X, y), X * np.geomspace(1, 1e100, len(X))[:, None]
        f = model.predict_proba(far)
        assert (f >= 0).all()
        assert_allclose(f.sum(axis=1), 1)
        assert_array_equal(f.argmax(axis=1), model.predict(far))


def test_the_callers_arrays_are_left_alone(fit, overlapping):
    X, y = overlapping()
    fit(X, y).predict_proba(X)
    assert_array_equal(X, overlapping()[0])
    assert_array_equal(y, overlapping()[1])


def test_a_larger_penalty_shrinks_w_but_keeps_the_class_shares(cases):
    for X, y, _ in cases:
        models = [fit_logistic(X, y, l2=l2) for l2 in (0, 0.01, 1, 1e6)]
        assert (np.diff([np.linalg.norm(model.w) for model in models]) < 0).all()
        for model in models:
            assert_allclose(model.predict_proba(X).mean(axis=0), np.bincount(y) / len(y), atol=1e-8)


def test_a_penalty_silences_a_feature_in_tiny_units(cases):
    for X, y, random in cases:
        for unit in (1e-20, 1e-200):
            wider = np.column_stack([X, unit * random.normal(y)])
            expected = fit_logistic(X, y, l2=0.1).predict_proba(X)
            assert_allclose(fit_logistic(wider, y, l2=0.1).predict_proba(wider), expected, atol=1e-9)


def test_no_generative_line_has_a_lower_loss_than_the_logistic_one(cases):
    for X, y, _ in cases:
        loss = make_objective(X, y).value
        assert loss(fit_logistic(X, y).theta) < loss(fit_gaussian(X, y).linear_model().theta)


def test_standard_errors_follow_the_units(cases):
    for X, y, random in cases:
        units = 10.0 ** random.integers(-9, 9, X.shape[1])
        plain, scaled = (standard_errors(fit_logistic(rows, y), rows, y) for rows in (X, X * units))
        assert_allclose(scaled * np.append(1, units)[:, None], plain)
