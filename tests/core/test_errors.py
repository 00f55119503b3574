"""Bad input raises a ValueError that names its cause."""

import numpy as np
import pytest

from core import fit_bernoulli, fit_gaussian, fit_logistic, roc_auc, separation
from core.gaussian import SingularCovariance

X = [[0, 0], [0, 1], [1, 0], [1, 1], [1, 0], [0, 0]]
Y = [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("function", [fit_logistic, fit_gaussian, fit_bernoulli, separation])
@pytest.mark.parametrize(
    ("features", "labels", "cause"),
    [
        ([0, 1], [0, 1], "reshape"),
        (np.empty((0, 2)), [], "at least one"),
        ([[0, 1], [1]], [0, 1], "rectangular"),
        ([["a"], ["b"]], [0, 1], "numbers"),
        ([[0, 1], [np.nan, 0]], [0, 1], "NaN or infinity in row 1, column 0"),
        ([[0, np.inf], [1, 0]], [0, 1], "NaN or infinity in row 0, column 1"),
        (X, Y[1:], "one label per row"),
        (X, np.array(Y)[:, None], "one label per row"),
        (X, [np.nan, *Y[1:]], "y has NaN"),
        (X, [-1, -1, -1, 1, 1, 1], "integers 0"),
        (X, [0.5, *Y[1:]], "integers 0"),
        (X, list("aaabbb"), "integers 0"),
        (X, [1] * 6, "single class"),
        (X, [0, 0, 0, 2, 2, 2], "no row of class 1"),
    ],
)
def test_bad_examples(function, features, labels, cause):
    with pytest.raises(ValueError, match=cause):
        function(features, labels)


@pytest.mark.parametrize("fit", [fit_logistic, fit_gaussian, fit_bernoulli])
@pytest.mark.parametrize(("asked", "cause"), [([[0, 1, 0]], "fitted on 2"), ([[0, np.nan]], "NaN")])
def test_bad_rows_to_predict(fit, asked, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, Y).predict_proba(asked)


@pytest.mark.parametrize("fit", [fit_gaussian, fit_bernoulli])
@pytest.mark.parametrize(
    ("priors", "cause"),
    [
        ((-0.1, 1.1), "not negative"),
        ((np.nan, 1), "finite"),
        ((0, 0), "all zero"),
        ((1, 1, 1), "one entry per class"),
        (0.5, "one entry per class"),
    ],
)
def test_impossible_priors(fit, priors, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, Y, priors=priors)


@pytest.mark.parametrize("amount", [-1, np.nan, np.inf])
@pytest.mark.parametrize(
    ("fit", "name"), [(fit_logistic, "l2"), (fit_gaussian, "ridge"), (fit_bernoulli, "smoothing")]
)
def test_impossible_amounts(fit, name, amount):
    with pytest.raises(ValueError, match=f"{name} must be finite and not negative"):
        fit(X, Y, **{name: amount})


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        ([0, 1], [[0.2, 0.8], [0.6, 0.4]], "scores must have shape"),
        ([0, 1], [0.2, np.nan], "NaN"),
        ([1, 1], [0.2, 0.4], "single class"),
        ([0, 1, 2], [0.2, 0.4, 0.6], "two classes"),
    ],
)
def test_bad_roc(labels, scores, cause):
    with pytest.raises(ValueError, match=cause):
        roc_auc(labels, scores)


def test_unknown_covariance():
    with pytest.raises(ValueError, match="shared_diagonal, not 'full'"):
        fit_gaussian(X, Y, covariance="full")


def test_a_curved_boundary_is_not_a_linear_model():
    with pytest.raises(ValueError, match="quadratic"):
        fit_gaussian(X, Y, covariance="diagonal").linear_model()


def test_bernoulli_needs_yes_or_no():
    with pytest.raises(ValueError, match="0 or 1"):
        fit_bernoulli(2 * np.array(X), Y)


@pytest.mark.parametrize(("kind", "where"), [("shared", "every class"), ("separate", "class 0")])
def test_too_few_rows_for_a_covariance(kind, where):
    with pytest.raises(SingularCovariance, match=f"rows of {where} lie on a line or plane"):
        fit_gaussian(np.random.default_rng(0).normal(size=(6, 5)), Y, covariance=kind)
