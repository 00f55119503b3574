"""Describe each class as a Gaussian, then apply Bayes' rule."""

# ruff: noqa: B905 (a student's Python may be 3.9, where zip has no `strict`)

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.core.gaussian import NO_VARIANCE
from logit_lab.export.script.parts.features import Mask, standardise
from logit_lab.export.script.parts.links import softmax
from logit_lab.export.script.parts.weights import Report, print_rows

Covariance = Callable[[Floats], Floats]


def full_covariance(deviations: Floats, ridge: float) -> Floats:
    return deviations.T @ deviations / len(deviations) + ridge * np.eye(deviations.shape[1])


def diagonal_covariance(deviations: Floats, ridge: float) -> Floats:
    """The features are taken to be independent."""
    return np.diag((deviations**2).mean(axis=0) + ridge)


def one_for_all_classes(deviations: list[Floats], covariance: Covariance) -> list[Floats]:
    return [covariance(np.vstack(deviations))] * len(deviations)


def one_for_each_class(deviations: list[Floats], covariance: Covariance) -> list[Floats]:
    return [covariance(rows) for rows in deviations]


def log_density(U: Floats, mean: Floats, sigma: Floats) -> Floats:
    """ln N(u; mean, sigma), apart from a constant. Directions in which nothing varies are left out."""
    variances, axes = np.linalg.eigh(sigma)
    variances, axes = variances[variances > NO_VARIANCE], axes[:, variances > NO_VARIANCE]
    return -0.5 * (((U - mean) @ axes) ** 2 / variances + np.log(variances)).sum(axis=1)


def print_line(
    means: Floats, sigma: Floats, centre: Floats, scale: Floats, priors: Floats, report: Report
) -> None:
    """With one covariance, each class's score is linear in x."""
    w = np.linalg.pinv(sigma, 1e-12) @ means.T
    b = np.log(priors) - 0.5 * (means.T * w).sum(axis=0)
    report(np.vstack([b, w]), centre, scale)


def fit_gaussians(
    X: Floats,
    y: Labels,
    train: Mask,
    classes: Sequence[str],
    priors: Floats,
    covariances: Callable[[list[Floats]], list[Floats]],
    report_line: Callable[[Floats, Floats, Floats, Floats], None] | None = None,
) -> Floats:
    U, centre, scale = standardise(X, train)
    groups = [U[train & (y == k)] for k in range(len(classes))]
    means = np.array([rows.mean(axis=0) for rows in groups])
    sigmas = covariances([rows - rows.mean(axis=0) for rows in groups])
    print_rows("mean of", classes, centre + scale * means)
    if report_line:
        report_line(means, sigmas[0], centre, scale)
    densities = [log_density(U, mean, sigma) for mean, sigma in zip(means, sigmas)]
    with np.errstate(divide="ignore"):  # A prior of 0 rules its class out.
        return softmax(np.column_stack(densities) + np.log(priors))


class OurCovariance:
    """Our estimate, in the form that scikit-learn takes."""

    def __init__(self, covariance: Covariance) -> None:
        self.estimate = covariance

    def fit(self, rows: Floats) -> None:
        self.covariance_ = self.estimate(rows - rows.mean(axis=0))


def with_our_covariance(plain_model: Callable[[], Any], covariance: Covariance) -> Any:
    return plain_model().set_params(covariance_estimator=OurCovariance(covariance))


def linear_discriminant() -> Any:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    return LinearDiscriminantAnalysis(solver="lsqr")


def quadratic_discriminant() -> Any:
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

    return QuadraticDiscriminantAnalysis(solver="eigen", tol=NO_VARIANCE)


def gaussian_naive_bayes(ridge: float) -> Any:
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB(var_smoothing=ridge)


def sklearn_gaussians(X: Floats, y: Labels, train: Mask, model: Callable[[], Any], priors: Floats) -> Floats:
    U = standardise(X, train)[0]
    # The priors are swapped in afterwards, so that they cannot change the covariance.
    f = model().fit(U[train], y[train]).predict_proba(U) * priors / np.bincount(y[train])
    return f / f.sum(axis=1, keepdims=True)
