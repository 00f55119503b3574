"""Gaussian and Bernoulli models, against scikit-learn and against Bayes' rule written out."""

from fractions import Fraction
from math import prod

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import fit_bernoulli, fit_gaussian
from core.bernoulli import exact_factors
from core.gaussian import COVARIANCES, estimate


def textbook_covariances(X, y, kind, unbiased=False):
    sizes = np.bincount(y) - unbiased
    each = np.array([np.cov(X[y == k].T, ddof=int(unbiased)) for k in range(len(sizes))])
    if "shared" in kind:
        each[:] = np.average(each, axis=0, weights=sizes)
    return each * np.eye(X.shape[1]) if "diagonal" in kind else each


@pytest.mark.parametrize("unbiased", [False, True])
@pytest.mark.parametrize("kind", COVARIANCES)
def test_gaussians_follow_bayes_rule(oracle, overlapping, kind, unbiased):
    X, y = overlapping(3)
    priors, means = (0.2, 0.7, 0.1), [X[y == k].mean(axis=0) for k in range(3)]
    covariances = textbook_covariances(X, y, kind, unbiased)
    density = oracle("scipy.stats").multivariate_normal.pdf
    joint = np.column_stack([priors[k] * density(X, means[k], covariances[k]) for k in range(3)])
    model = fit_gaussian(X, y, covariance=kind, priors=priors, unbiased=unbiased)
    assert_allclose(model.means, means)
    assert_allclose(model.covariances, covariances)
    assert_allclose(model.predict_proba(X), joint / joint.sum(axis=1, keepdims=True))
    assert_array_equal(model.predict(X), joint.argmax(axis=1))


@pytest.mark.parametrize("classes", [2, 3])
def test_gaussians_against_scikit_learn(oracle, overlapping, classes):
    X, y = overlapping(classes)
    references = {
        "shared": oracle("sklearn.discriminant_analysis").LinearDiscriminantAnalysis(solver="lsqr"),
        "diagonal": oracle("sklearn.naive_bayes").GaussianNB(var_smoothing=0),
    }
    for kind, theirs in references.items():
        ours = fit_gaussian(X, y, covariance=kind)
        assert_allclose(ours.predict_proba(X), theirs.fit(X, y).predict_proba(X))


def test_w_and_b_follow_from_the_means_the_covariance_and_the_priors(overlapping):
    X, y = overlapping()
    first, second = X[y == 1].mean(axis=0), X[y == 0].mean(axis=0)
    inverse = np.linalg.inv(textbook_covariances(X, y, "shared")[0])
    b = -0.5 * first @ inverse @ first + 0.5 * second @ inverse @ second + np.log(0.8 / 0.2)
    line = fit_gaussian(X, y, priors=(0.2, 0.8)).linear_model()
    assert_allclose(line.theta[:, 0], [b, *inverse @ (first - second)])


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kind", ["shared", "shared_diagonal"])
def test_a_shared_covariance_is_a_linear_model(overlapping, kind, classes):
    X, y = overlapping(classes)
    model = fit_gaussian(X, y, covariance=kind)
    assert_allclose(model.linear_model().predict_proba(X), model.predict_proba(X))


@pytest.mark.parametrize("kind", COVARIANCES)
def test_ridge_adds_a_share_of_each_variance(overlapping, kind):
    X, y = overlapping()
    expected = textbook_covariances(X, y, kind) + 0.1 * np.diag(X.var(axis=0))
    assert_allclose(fit_gaussian(X, y, covariance=kind, ridge=0.1).covariances, expected)


@pytest.mark.parametrize("kind", COVARIANCES)
def test_a_stack_of_gaussians_agrees_with_single_fits(overlapping, kind):
    problems = [overlapping(3, seed=seed) for seed in range(4)]
    stack = estimate(*map(np.array, zip(*problems, strict=True)), kind, None, False, 1e-3)
    probe = problems[0][0]
    singles = [fit_gaussian(X, y, covariance=kind, ridge=1e-3).predict_proba(probe) for X, y in problems]
    assert_allclose(stack.predict_proba(probe), singles)


@pytest.mark.parametrize("kind", COVARIANCES)
def test_invented_rows_come_from_the_fitted_gaussians(overlapping, kind):
    model = fit_gaussian(*overlapping(3), covariance=kind, priors=(0.2, 0.5, 0.3))
    again = fit_gaussian(*model.sample(30_000, np.random.default_rng(0)), covariance=kind)
    assert_allclose(again.priors, model.priors, atol=0.01)
    assert_allclose(again.means, model.means, atol=0.15)
    assert_allclose(again.covariances, model.covariances, atol=0.05 * model.covariances.max())


@pytest.mark.parametrize("fit", [fit_gaussian, fit_bernoulli])
def test_priors_are_normalised_and_may_be_zero(overlapping, fit):
    X, y = overlapping(3)
    X = (X.mean(axis=0) < X).astype(float)
    assert_allclose(fit(X, y, priors=(2, 6, 2)).priors, (0.2, 0.6, 0.2))
    f = fit(X, y, priors=(1, 0, 3)).predict_proba(X)
    assert not f[:, 1].any()
    assert_allclose(f.sum(axis=1), 1)


@pytest.mark.parametrize("certain", [0, 1])
def test_a_prior_of_zero_survives_as_a_linear_model(overlapping, certain):
    X, y = overlapping()
    model = fit_gaussian(X, y, priors=np.eye(2)[certain])
    assert (model.linear_model().predict_proba(X)[:, certain] == 1).all()
    assert (model.sample(100, np.random.default_rng(0))[1] == certain).all()


@pytest.mark.parametrize("smoothing", [0.25, 1, 3])
def test_bernoulli_against_scikit_learn(oracle, overlapping, smoothing):
    X, y = overlapping(3, features=6)
    X = X > 0
    theirs = oracle("sklearn.naive_bayes").BernoulliNB(alpha=smoothing).fit(X, y)
    ours = fit_bernoulli(X, y, smoothing=smoothing)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("smoothing", [Fraction(0), Fraction(3, 4)])
def test_exact_fractions_agree_with_the_fitted_model(overlapping, smoothing):
    X, y = overlapping(3)
    X, x = (X.mean(axis=0) < X).astype(float), np.array([1.0, 0, 1])
    likelihoods = [float(prod(own)) for own in exact_factors(X, y, x, smoothing)]
    model = fit_bernoulli(X, y, smoothing=float(smoothing))
    assert_allclose(np.exp(model.scores([x])[0]), model.priors * likelihoods)
