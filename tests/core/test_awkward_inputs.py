"""Files in tests/inputs whose right answers were worked out with mpmath, scikit-learn and statsmodels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import SeparationWarning, fit_bernoulli, fit_gaussian, fit_logistic, roc_auc
from core.gaussian import COVARIANCES, SingularCovariance
from core.inference import standard_errors
from core.objective import make_objective

BASE_LOSS = 0.4327476911


@pytest.mark.parametrize(
    ("name", "l2", "theta"),
    [
        ("base", 0, (-10.65655404, 0.8077648526, 0.9580851504)),
        ("base", 0.1, (-7.033677213, 0.5957086624, 0.5653035193)),
        ("num_unscaled", 0, (-10.65655404, 8.077648526e-7, 9580.851504)),
        ("num_constant_column", 0, (-9.972281327, 0.7870082978, 0.891227017, 0)),
        ("num_xor_no_boundary", 0, (0, 0, 0)),
        ("sep_complete", 0.1, (-5.29892651, 1.324731628)),
        ("sep_near_but_overlapping", 0, (-33.17308559, 8.292235905)),
    ],
)
def test_logistic_weights(read, name, l2, theta):
    assert_allclose(fit_logistic(*read(name), l2=l2).theta[:, 0], theta, rtol=1e-8)


@pytest.mark.parametrize("name", ["base", "num_unscaled", "num_collinear"])
def test_loss(read, name):
    X, y = read(name)
    assert make_objective(X, y).value(fit_logistic(X, y).theta) == pytest.approx(BASE_LOSS, abs=1e-10)


@pytest.mark.parametrize(
    ("options", "theta"),
    [
        ({}, (-10.8277372, 0.8523300, 0.9587594)),
        ({"unbiased": True}, (-9.5381233, 0.7457888, 0.8389144)),
        ({"priors": (1, 1)}, (-10.3169116, 0.8523300, 0.9587594)),
    ],
)
def test_shared_gaussian_weights(read, options, theta):
    assert_allclose(fit_gaussian(*read("base"), **options).linear_model().theta[:, 0], theta, atol=1e-7)


@pytest.mark.parametrize(
    ("name", "kind", "x", "label", "chance"),
    [
        ("base", "shared", (5, 8.5), 1, 0.8296809),
        ("base", "separate", (5, 8.5), 1, 0.7720912),
        ("base", "diagonal", (5, 8.5), 1, 0.6491673),
        ("num_collinear", "shared", (5, 8.5, 300), 1, 0.8296809),
        ("num_collinear", "separate", (5, 8.5, 300), 1, 0.7720912),
        ("num_class_with_one_row", "shared", (9, 9), 0, 0.9569568),
        ("num_zero_variance_in_class", "shared", (2, 0), 0, 0.9186573),
    ],
)
def test_gaussian_posterior(read, name, kind, x, label, chance):
    model = fit_gaussian(*read(name), covariance=kind)
    assert model.predict_proba([x])[0, label] == pytest.approx(chance, abs=1e-7)


@pytest.mark.parametrize("kind", COVARIANCES)
def test_gaussians_ignore_units_and_a_constant_column(read, kind):
    def fitted(X, y):
        return fit_gaussian(X, y, covariance=kind).predict_proba(X)

    assert_allclose(fitted(*read("num_unscaled")), fitted(*read("base")))
    X, y = read("num_constant_column")
    assert_allclose(fitted(X, y), fitted(X[:, :2], y))


@pytest.mark.parametrize("kind", ["separate", "diagonal"])
@pytest.mark.parametrize(
    ("name", "blame"),
    [("num_class_with_one_row", ("one_row", 0, None)), ("num_zero_variance_in_class", ("no_variance", 0, 1))],
)
def test_a_singular_covariance_names_the_culprit_and_a_ridge_cures_it(read, name, blame, kind):
    X, y = read(name)
    with pytest.raises(SingularCovariance, match="class 0") as caught:
        fit_gaussian(X, y, covariance=kind)
    assert (caught.value.cause, caught.value.label, caught.value.feature) == blame
    assert_allclose(fit_gaussian(X, y, covariance=kind, ridge=1e-6).predict_proba(X).sum(axis=1), 1)


def test_zero_counts(read):
    X, y = read("num_nb_zero_count")
    asked = [[1, 1], [1, 0], [0, 0]]
    assert_allclose(fit_bernoulli(X, y, smoothing=1).predict_proba(asked)[:, 1], [0.5, 6 / 7, 0.5])
    assert_allclose(fit_bernoulli(X, y).predict_proba(asked)[:, 1], [np.nan, 1, 0.5])
    with pytest.raises(ValueError, match=r"row 0 is undefined.*smoothing"):
        fit_bernoulli(X, y).predict(asked)


def test_tied_scores_in_any_order(read):
    X, y = read("num_roc_ties")
    orders = [np.random.default_rng(seed).permutation(len(y)) for seed in range(20)]
    assert {roc_auc(y[order], X[order, 0]) for order in orders} == {0.71875}


def test_a_vertical_boundary(read):
    b, w1, w2 = fit_logistic(*read("num_vertical_boundary")).theta[:, 0]
    assert (-b / w1, w2) == pytest.approx((3.5, 0))


@pytest.mark.parametrize(
    ("name", "rows"),
    [("sep_complete", range(6)), ("sep_quasi", [0, 1, 2, 5, 6, 7]), ("sep_softmax_one_class", range(3))],
)
def test_separable_rows_still_get_usable_predictions(read, name, rows):
    X, y = read(name)
    with pytest.warns(SeparationWarning):
        model = fit_logistic(X, y)
    assert np.isfinite(model.theta).all()
    assert_array_equal(model.predict(X)[rows], y[rows])
    assert_allclose(model.predict_proba(X)[rows, y[rows]], 1, atol=1e-6)


@pytest.mark.parametrize("name", ["num_collinear", "num_constant_column"])
def test_redundant_columns_have_no_standard_errors(read, name):
    X, y = read(name)
    with pytest.raises(ValueError, match="Collinear or constant"):
        standard_errors(fit_logistic(X, y), X, y)


def test_a_single_class_is_refused(read):
    with pytest.raises(ValueError, match="single class"):
        fit_logistic(*read("num_single_class"))
