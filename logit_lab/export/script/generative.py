"""Which parts repeat a generative model."""

from collections.abc import Callable
from functools import partial
from typing import Any

from logit_lab.engine.fits import Gaussians, NaiveBayes
from logit_lab.export.script.parts import bernoulli, gaussians, weights
from logit_lab.export.script.recipe import Recipe

NO_SPREAD = "The model is the same, but the two treat features with next to no spread differently."
ZERO_COUNTS = "scikit-learn cannot take a count or a prior of exactly 0, so it was given a tiny one."


def gaussian_recipe(fit: Gaussians) -> Recipe:
    classes, priors, shared = list(fit.rows.class_names), fit.model.priors, fit.model.is_shared
    estimate = gaussians.diagonal_covariance if "diagonal" in fit.covariance else gaussians.full_covariance
    covariance = partial(estimate, ridge=fit.ridge)
    sharing = gaussians.one_for_all_classes if shared else gaussians.one_for_each_class
    covariances = partial(sharing, covariance=covariance)
    with_numpy = partial(gaussians.fit_gaussians, classes=classes, priors=priors, covariances=covariances)
    if shared and priors.all():
        columns = partial(weights.against_first_class, classes=classes)
        report = partial(weights.print_weights, features=list(fit.rows.feature_names), columns=columns)
        report_line = partial(gaussians.print_line, priors=priors, report=report)
        with_numpy = partial(with_numpy, report_line=report_line)
    return Recipe(
        f"Gaussian classes with {fit.covariance.replace('_', ' ')} covariance",
        with_numpy,
        partial(gaussians.sklearn_gaussians, model=_scikit_learn_model(fit, covariance), priors=priors),
        [NO_SPREAD],
    )


def naive_bayes_recipe(fit: NaiveBayes) -> Recipe:
    return Recipe(
        "Bernoulli naive Bayes",
        partial(bernoulli.fit_naive_bayes, priors=fit.model.priors, smoothing=fit.smoothing),
        partial(bernoulli.sklearn_naive_bayes, priors=fit.model.priors, smoothing=fit.smoothing),
        [ZERO_COUNTS],
    )


def _scikit_learn_model(fit: Gaussians, covariance: gaussians.Covariance) -> Callable[[], Any]:
    if fit.covariance == "diagonal":
        return partial(gaussians.gaussian_naive_bayes, ridge=fit.ridge)
    model = gaussians.linear_discriminant if fit.model.is_shared else gaussians.quadratic_discriminant
    if fit.ridge > 0 or fit.covariance == "shared_diagonal":
        return partial(gaussians.with_our_covariance, plain_model=model, covariance=covariance)
    return model
