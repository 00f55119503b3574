"""The fitted optimum and its standard errors, against scikit-learn and statsmodels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import LinearModel, fit_gaussian, fit_logistic
from core.inference import against_first_class, standard_errors
from core.links import sigmoid, softmax
from core.logistic import fit_stack, with_new_prior
from core.losses import CrossEntropy, SquaredError
from core.objective import make_objective


def reference(oracle, rows, l2):
    C = 1 / (rows * l2) if l2 else np.inf
    return oracle("sklearn.linear_model").LogisticRegression(C=C, solver="newton-cg", tol=1e-11)


@pytest.mark.parametrize("l2", [0, 0.01, 1])
@pytest.mark.parametrize("classes", [2, 4])
def test_against_scikit_learn(oracle, overlapping, classes, l2):
    X, y = overlapping(classes)
    ours, theirs = fit_logistic(X, y, l2=l2), reference(oracle, len(y), l2).fit(X, y)
    assert_allclose(ours.w, theirs.coef_.T, atol=1e-6)
    assert_allclose(ours.b, theirs.intercept_, atol=1e-6)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)
    assert_array_equal(ours.predict(X), theirs.predict(X))


def test_one_vs_rest_against_scikit_learn(oracle, overlapping):
    X, y = overlapping(3)
    theirs = oracle("sklearn.multiclass").OneVsRestClassifier(reference(oracle, len(y), 0.01)).fit(X, y)
    ours = fit_stack(X, y, l2=0.01, loss=CrossEntropy(sigmoid))
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize(("classes", "name"), [(2, "Logit"), (3, "MNLogit"), (4, "MNLogit")])
def test_weights_and_standard_errors_against_statsmodels(oracle, overlapping, classes, name):
    X, y = overlapping(classes)
    with_constant = np.column_stack([np.ones(len(y)), X])
    theirs = getattr(oracle("statsmodels.discrete.discrete_model"), name)(y, with_constant).fit(disp=False)
    ours = fit_logistic(X, y)
    assert_allclose(against_first_class(ours), theirs.params.reshape(4, -1), atol=1e-8)
    assert_allclose(standard_errors(ours, X, y), theirs.bse.reshape(4, -1), rtol=1e-7)


@pytest.mark.parametrize("link", [sigmoid, softmax])
def test_squared_error_is_fitted_to_a_minimum(oracle, overlapping, link):
    X, y = overlapping(3)
    objective = make_objective(X, y, SquaredError(link), 0.01)
    theirs = oracle("scipy.optimize").minimize(lambda flat: objective.value(flat.reshape(4, 3)), np.zeros(12))
    ours = fit_stack(X, y, l2=0.01, loss=SquaredError(link))
    assert objective.value(ours.theta) == pytest.approx(theirs.fun, abs=1e-7)


@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_stack_of_fits_agrees_with_single_fits(overlapping, classes, l2):
    problems = [overlapping(classes, seed=seed) for seed in range(6)]
    stack = fit_stack(*map(np.array, zip(*problems, strict=True)), l2=l2)
    assert_allclose(stack.theta, [fit_logistic(X, y, l2=l2).theta for X, y in problems], atol=1e-8)


def test_a_separable_sample_does_not_spoil_the_rest_of_its_stack(read):
    (X, y), (near_X, near_y) = read("sep_quasi"), read("sep_near_but_overlapping")
    stack = fit_stack(np.array([X + y[:, None], near_X]), np.array([y, near_y]))
    assert_array_equal(stack.predict(X + y[:, None])[0], y)
    assert_allclose(stack.theta[1], fit_logistic(near_X, near_y).theta, rtol=1e-6)


def test_two_class_softmax_is_the_binary_model(overlapping):
    X, y = overlapping()
    assert_allclose(
        against_first_class(fit_stack(X, y, loss=CrossEntropy(softmax))), fit_logistic(X, y).theta
    )


def test_a_tie_goes_to_class_1():
    assert LinearModel(np.ones((1, 1)), np.zeros(1)).predict([[-1e-9], [0], [1e-9]]).tolist() == [0, 1, 1]


def test_one_vs_rest_shares_out_sigmoids_that_all_round_to_zero():
    model = LinearModel(np.zeros((1, 3)), np.array([-1000.0, -1001, -2000]), sigmoid)
    assert_allclose(model.predict_proba([[0]]), [[*sigmoid(np.array([1.0, -1])), 0]])


def test_correcting_the_bias_is_the_same_as_swapping_the_prior(overlapping):
    X, y = overlapping()
    priors = np.array([0.02, 0.5, 0.9])
    corrected = with_new_prior(fit_gaussian(X, y).linear_model(), y.mean(), priors)
    swapped = [fit_gaussian(X, y, priors=(1 - p, p)).linear_model().theta for p in priors]
    assert_allclose(corrected.theta, swapped)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_few_rare_rows_among_thousands_are_fitted_exactly(classes):
    y = np.arange(6000) % classes
    y[4 * classes :] = 0
    X = np.random.default_rng(0).normal(size=(6000, 3)) + y[:, None] * [1, -0.5, 0]
    assert np.abs(make_objective(X, y).gradient(fit_logistic(X, y).theta)).max() < 1e-10
