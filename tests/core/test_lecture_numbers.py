"""The worked numbers that the lessons quote."""

from fractions import Fraction
from itertools import accumulate, repeat
from math import prod
from operator import mul

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import fit_bernoulli, fit_logistic
from core.bernoulli import exact_factors
from core.links import sigmoid, softmax
from core.losses import CrossEntropy, SquaredError
from core.objective import make_objective
from core.training import train

X = np.repeat([[1.0, 1], [1, 0], [0, 1], [0, 0]], [1, 4, 4, 4], axis=0)
Y = np.repeat([1, 0], [1, 12])


def verdict(model):
    return model.predict_proba([[1, 1]])[0, 1]


def test_naive_bayes_gives_three_sevenths():
    second, first = map(prod, exact_factors(X, Y, X[0], Fraction(0)))
    assert first / (first + 12 * second) == Fraction(3, 7)
    assert verdict(fit_bernoulli(X, Y)) == pytest.approx(3 / 7)


def test_naive_bayes_flips_at_a_prior_of_a_tenth():
    below, at, above = (verdict(fit_bernoulli(X, Y, priors=(1 - p, p))) for p in (0.099, 0.1, 0.101))
    assert below < 0.5 < above and at == pytest.approx(0.5)


def test_laplace_smoothing():
    assert verdict(fit_bernoulli(X, Y, smoothing=1)) == pytest.approx(0.225029, abs=5e-7)


def test_logistic_regression_says_class_1():
    objective = make_objective(X, Y)
    f = sigmoid(train(objective, objective.zeros(), 1, 1000).path.sum(axis=(1, 2)))
    assert np.flatnonzero(f > 0.5)[0] == 135
    assert f[1000] == pytest.approx(0.905414, abs=5e-7)


def test_a_small_penalty_reverses_the_lesson():
    assert verdict(fit_logistic(X, Y, l2=0.00723)) > 0.5 > verdict(fit_logistic(X, Y, l2=0.00725))


def test_so_does_the_default_of_scikit_learn(oracle):
    default = verdict(oracle("sklearn.linear_model").LogisticRegression().fit(X, Y))
    assert default == pytest.approx(verdict(fit_logistic(X, Y, l2=1 / 13)), abs=1e-3)
    assert default < 0.5


def test_sigmoids_do_not_add_up_to_1():
    z = np.array([3.0, 1, -3])
    assert sigmoid(z).sum() == pytest.approx(1.731059, abs=5e-7)
    assert_allclose(softmax(z), [0.878878, 0.118943, 0.002179], atol=5e-7)


def test_slopes_at_a_confident_mistake():
    slopes = [loss.slope(np.array([-6.0]), np.ones(1))[0] for loss in (CrossEntropy(), SquaredError())]
    assert_allclose(slopes, [-0.997527, -0.002460], atol=5e-7)


def test_squared_error_pushes_hardest_where_f_is_a_third():
    z = np.linspace(-8, 8, 16_001)
    push = -SquaredError().slope(z, np.ones_like(z))
    assert (sigmoid(z)[push.argmax()], push.max()) == pytest.approx((1 / 3, 4 / 27), abs=1e-4)


def test_the_product_underflows_and_the_mean_of_logarithms_does_not():
    halves, sixes = (list(accumulate(repeat(p, 3000), mul)) for p in (0.5, 0.6))
    assert halves.index(0) + 1 == 1075
    assert sixes[-1] == 5e-324
    objective = make_objective(np.zeros((3000, 1)), np.arange(3000) % 2)
    assert objective.value(objective.zeros()) == pytest.approx(np.log(2))
