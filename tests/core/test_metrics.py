"""Metrics and feature maps, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import LinearModel, metrics, roc_auc
from core.features import polynomial, polynomial_powers, standardiser
from core.links import sigmoid


@pytest.fixture(params=[0, 1, 8], ids=["many_ties", "some_ties", "no_ties"])
def scored(request):
    random = np.random.default_rng(request.param)
    y = (random.random(200) < 0.3).astype(np.int64)
    return y, np.round(random.normal(y - 0.5), request.param)


def test_counts_at_one_threshold(oracle, scored):
    theirs, (y, z) = oracle("sklearn.metrics"), scored
    said = (z >= 0).astype(np.int64)
    matrix = metrics.confusion(y, said, 2)
    assert_array_equal(matrix, theirs.confusion_matrix(y, said))
    assert metrics.accuracy(y, said) == pytest.approx(theirs.accuracy_score(y, said))
    assert metrics.precision(matrix) == pytest.approx(theirs.precision_score(y, said))
    assert metrics.recall(matrix) == pytest.approx(theirs.recall_score(y, said))


def test_curves(oracle, scored):
    theirs = oracle("sklearn.metrics")
    assert_allclose(metrics.roc_curve(*scored), theirs.roc_curve(*scored, drop_intermediate=False)[:2])
    precision, recall, _ = theirs.precision_recall_curve(*scored)
    matrices = metrics.confusion_at_each_score(*scored)[:0:-1]
    assert_allclose([metrics.precision(matrices), metrics.recall(matrices)], [precision[:-1], recall[:-1]])


def test_auc_is_the_chance_that_a_positive_outscores_a_negative(scored):
    y, z = scored
    assert roc_auc(y, z) == pytest.approx((1 + np.sign(z[y == 1, None] - z[y == 0]).mean()) / 2)


def test_auc_ranks_scores_whose_probabilities_would_tie():
    assert roc_auc([0, 0, 1, 1], [38, 39, 40, 41]) == 1
    assert roc_auc([0, 0, 1, 1], [-np.inf, np.inf, np.inf, np.inf]) == 0.75


def test_calibration(oracle, scored):
    y, z = scored
    f = np.append(sigmoid(z[2:]), [0, 1])
    said, happened, counts = metrics.calibration(y, f)
    assert_allclose((happened, said), oracle("sklearn.calibration").calibration_curve(y, f, n_bins=10))
    assert counts.sum() == len(y)


def test_confusion_keeps_a_class_that_never_appears():
    matrix = metrics.confusion(np.array([0, 0, 1]), np.array([0, 1, 1]), 3)
    assert matrix.tolist() == [[1, 1, 0], [0, 1, 0], [0, 0, 0]]


def test_precision_is_undefined_when_nothing_is_called_positive():
    matrix = metrics.confusion(np.array([0, 1]), np.array([0, 0]), 2)
    assert np.isnan(metrics.precision(matrix)) and metrics.recall(matrix) == 0


@pytest.mark.parametrize(("features", "degree"), [(1, 4), (2, 1), (2, 8), (3, 3)])
def test_polynomial_terms(oracle, overlapping, features, degree):
    X, _ = overlapping(features=features)
    theirs = oracle("sklearn.preprocessing").PolynomialFeatures(degree, include_bias=False)
    assert_allclose(polynomial(X, polynomial_powers(features, degree)), theirs.fit_transform(X))


def test_scaling_can_be_undone_in_the_rows_or_in_the_model(overlapping):
    X, _ = overlapping()
    scaler, model = standardiser(X), LinearModel.from_theta(np.arange(8.0).reshape(4, 2))
    assert_allclose(scaler.apply(X), (X - X.mean(axis=0)) / X.std(axis=0))
    assert_allclose(scaler.undo(scaler.apply(X)), X)
    assert_allclose(scaler.in_original_units(model).scores(X), model.scores(scaler.apply(X)))
