"""Links, losses and the objective: values by hand, and derivatives against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core.links import log_sigmoid, log_softmax, sigmoid, softmax
from core.losses import CrossEntropy, SquaredError, link_derivative
from core.objective import FixedBias, make_objective

SHAPES = [
    pytest.param(sigmoid, 2, id="binary"),
    pytest.param(sigmoid, 3, id="one_vs_rest"),
    pytest.param(softmax, 2, id="softmax_2"),
    pytest.param(softmax, 4, id="softmax_4"),
]


def differences(function, at, step=1e-5):
    """The central difference along each entry of `at`, one to a row."""
    nudges = step * np.eye(at.size).reshape(-1, *at.shape)
    return np.array([np.ravel(function(at + h) - function(at - h)) / (2 * step) for h in nudges])


def somewhere(objective):
    return 0.4 * np.random.default_rng(1).normal(size=objective.zeros().shape)


@pytest.mark.parametrize("l2", [0, 0.3])
@pytest.mark.parametrize("loss", [CrossEntropy, SquaredError])
@pytest.mark.parametrize(("link", "classes"), SHAPES)
def test_gradient(overlapping, link, classes, loss, l2):
    objective = make_objective(*overlapping(classes), loss(link), l2)
    theta = somewhere(objective)
    assert_allclose(objective.gradient(theta).ravel(), differences(objective.value, theta)[:, 0], atol=1e-8)


@pytest.mark.parametrize("l2", [0, 0.3])
@pytest.mark.parametrize(("link", "classes"), SHAPES)
def test_cross_entropy_hessian_is_exact_and_convex(overlapping, link, classes, l2):
    objective = make_objective(*overlapping(classes), CrossEntropy(link), l2)
    theta = somewhere(objective)
    assert_allclose(objective.hessian(theta), differences(objective.gradient, theta), atol=1e-7)
    assert np.linalg.eigvalsh(objective.hessian(theta)).min() > -1e-12


@pytest.mark.parametrize(("link", "classes"), SHAPES)
def test_squared_error_hessian_is_the_gauss_newton_part(overlapping, link, classes):
    objective = make_objective(*overlapping(classes), SquaredError(link))
    theta = somewhere(objective)
    jacobian = differences(lambda at: link(objective.inputs @ at), theta)
    assert_allclose(objective.hessian(theta), jacobian @ jacobian.T / objective.rows, atol=1e-8)


@pytest.mark.parametrize("link", [sigmoid, softmax])
def test_link_derivative(link):
    z = np.array([0.3, -1.2, 2.0])
    assert_allclose(link_derivative(link, z), differences(link, z), atol=1e-9)


def test_objective_is_the_mean_negative_log_likelihood_plus_a_penalty_that_spares_the_bias(overlapping):
    X, y = overlapping(rows=20)
    b, w = 0.7, np.array([0.2, -0.4, 0.1])
    f = 1 / (1 + np.exp(-(X @ w + b)))
    likelihood = np.prod(f**y * (1 - f) ** (1 - y))
    value = make_objective(X, y, l2=0.3).value(np.append(b, w)[:, None])
    assert value == pytest.approx(-np.log(likelihood) / 20 + 0.15 * w @ w)


def test_fixed_bias_only_removes_the_pull_on_the_bias(overlapping):
    objective = make_objective(*overlapping())
    theta = somewhere(objective)
    assert_array_equal(
        FixedBias(**vars(objective)).gradient(theta), objective.gradient(theta) * [[0], [1], [1], [1]]
    )


def test_softmax_of_two_scores_is_the_sigmoid_of_their_difference():
    z = np.random.default_rng(0).normal(0, 5, (50, 2))
    lead, y = z[:, 1:] - z[:, :1], np.arange(50) % 2
    assert_allclose(softmax(z)[:, 1:], sigmoid(lead))
    assert_allclose(CrossEntropy(softmax).value(z, np.eye(2)[y]), CrossEntropy().value(lead, y[:, None]))


def test_softmax_ignores_a_constant():
    z = np.random.default_rng(0).normal(0, 5, (50, 4))
    assert_allclose(softmax(z + 1e4), softmax(z), rtol=1e-10)


def test_links_against_scipy(oracle):
    special = oracle("scipy.special")
    z = np.random.default_rng(0).normal(size=(40, 3)) * np.geomspace(1e-3, 1e4, 40)[:, None]
    assert_allclose(sigmoid(z), special.expit(z), atol=1e-300)
    assert_allclose(log_sigmoid(z), special.log_expit(z), atol=1e-300)
    assert_allclose(softmax(z), special.softmax(z, axis=1), atol=1e-300)
    assert_allclose(log_softmax(z), special.log_softmax(z, axis=1), atol=1e-15)


@pytest.mark.parametrize("size", [40, 800, 1e300])
@pytest.mark.parametrize("link", [sigmoid, softmax])
@pytest.mark.parametrize("kind", [CrossEntropy, SquaredError])
def test_extreme_scores_stay_finite(kind, link, size):
    loss, z, y = kind(link), size * np.array([[1.0, -1, 0], [-1, 1, 1]]), np.eye(3)[[1, 1]]
    assert (loss.value(z, y) >= 0).all()
    assert all(np.isfinite(part).all() for part in (loss.value(z, y), loss.slope(z, y), loss.curvature(z)))


def test_extreme_scores_stay_right():
    assert CrossEntropy().value(np.array([-800.0]), np.array([1.0])) == 800
    assert CrossEntropy().value(np.array([40.0]), np.array([1.0])) == pytest.approx(np.exp(-40), abs=0)
    assert_allclose(softmax(np.array([1000.0, 999, 0])), [0.7310586, 0.2689414, 0], atol=1e-7)
