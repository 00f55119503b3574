"""Which parts repeat a linear model, in the lecture's three steps: functions, loss and optimiser."""

from collections.abc import Callable
from functools import partial

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.features import standardiser
from logit_lab.core.links import softmax
from logit_lab.core.logistic import MOST_NEWTON_STEPS
from logit_lab.core.losses import SquaredError
from logit_lab.engine.diagnosis import Diagnosis
from logit_lab.engine.fits import Descent, Design, GivenLine, Optimum
from logit_lab.export.script.parts import features, linear, links, losses, optimisers, weights
from logit_lab.export.script.recipe import Recipe

DESCENTS: dict[str, Callable[..., Floats]] = {
    "batch": optimisers.batch_descent,
    "mini_batch": optimisers.mini_batch_descent,
    "momentum": optimisers.momentum,
    "adam": optimisers.adam,
}

OTHER_LOSS = "This fit minimises squared error. scikit-learn has no such model, and minimises cross-entropy."
FIXED_BIAS = "This run holds the bias fixed, as in the picture. scikit-learn fits the bias too."
SEPARABLE = "The classes are separable, at least in part, so there is no optimum for the two to agree on."
UNFINISHED = "This run has not converged: its loss is still falling. scikit-learn trains to the end."
OVERSHOOTING = "This run has not converged: its steps overshoot. scikit-learn trains to the end."
JITTERING = "This run has not converged: each mini-batch pulls its own way. scikit-learn uses every row."
FLAT_MINIMUM = "The loss is nearly flat around its minimum, and the two stop at different points there."
NOT_FITTED = "This line is the one on screen, which was set and not fitted. scikit-learn finds the best line."
REASON_BY_ENDING = {
    "complete": SEPARABLE,
    "quasi": SEPARABLE,
    "separable_crawling": SEPARABLE,
    "descending": UNFINISHED,
    "descending_with_penalty": UNFINISHED,
    "crawling": UNFINISHED,
    "bouncing": OVERSHOOTING,
    "oscillating": OVERSHOOTING,
    "diverged": OVERSHOOTING,
    "jittering": JITTERING,
}


def linear_recipe(fit: Descent | Optimum) -> Recipe:
    model = fit.run.model if isinstance(fit, Descent) else fit.model
    design = fit.design if isinstance(fit, Descent) else Design(fit.scaler)
    classes = list(fit.rows.class_names)
    is_softmax, is_squared = model.link is softmax, isinstance(fit.loss, SquaredError)

    columns, in_scikit_learn = weights.against_first_class, linear.sklearn_logistic
    if is_softmax:
        title, probabilities = "Softmax regression", links.softmax
        if len(classes) == 2:
            columns, in_scikit_learn = weights.centred_scores, linear.sklearn_two_scores
    elif len(classes) == 2:
        title, probabilities = "Logistic regression", links.both_classes
    else:
        title, probabilities = "One-vs-rest logistic regression", links.normalised_sigmoids
        columns, in_scikit_learn = weights.against_the_rest, linear.sklearn_one_vs_rest

    link = links.softmax if is_softmax else links.sigmoid
    cross_entropy = losses.softmax_cross_entropy if is_softmax else losses.sigmoid_cross_entropy
    loss: losses.Loss = partial(losses.squared_error, link=link) if is_squared else cross_entropy
    prepare = _prepare(design, fit.rows.X)
    with_numpy = partial(
        linear.fit_linear_model,
        probabilities=probabilities,
        loss=loss,
        optimiser=_optimiser(fit, link, loss),
        start=_start(fit),
        prepare=prepare,
        report=_report(fit, design, partial(columns, classes=classes)),
    )
    return Recipe(
        f"{title} with squared error" if is_squared else title,
        with_numpy,
        partial(in_scikit_learn, prepare=prepare, penalty=fit.l2),
        _reasons_for_a_gap(fit),
    )


def given_line_recipe(fit: GivenLine) -> Recipe:
    prepare = partial(features.rescale, centre=fit.scaler.centre, scale=fit.scaler.scale)
    columns = partial(weights.against_first_class, classes=list(fit.rows.class_names))
    with_numpy = partial(
        linear.fit_linear_model,
        probabilities=links.both_classes,
        loss=losses.sigmoid_cross_entropy,
        optimiser=optimisers.no_training,
        start=fit.model.theta,
        prepare=prepare,
        report=partial(weights.print_in_both_units, features=list(fit.rows.feature_names), columns=columns),
    )
    in_scikit_learn = partial(linear.sklearn_logistic, prepare=prepare, penalty=0.0)
    return Recipe("A line", with_numpy, in_scikit_learn, [NOT_FITTED])


def _optimiser(fit: Descent | Optimum, link: links.Link, loss: losses.Loss) -> optimisers.Optimiser:
    is_softmax, slope = link is links.softmax, losses.cross_entropy_slope
    curvature: links.Derivative = links.softmax_derivative if is_softmax else links.sigmoid_derivative
    if isinstance(fit.loss, SquaredError):
        slope = losses.squared_softmax_slope if is_softmax else losses.squared_sigmoid_slope
        curvature = partial(losses.squared_error_curvature, derivative=curvature)
    gradient = partial(losses.loss_gradient, link=link, slope=slope, penalty=fit.l2)
    hessian = partial(losses.loss_hessian, link=link, curvature=curvature, penalty=fit.l2)
    if _has_fixed_bias(fit):
        gradient = partial(losses.with_fixed_bias, full_gradient=gradient)
        hessian = partial(losses.hessian_with_fixed_bias, full_hessian=hessian)
    if isinstance(fit, Descent) and fit.optimiser != "newton":
        sized = {"batch_size": fit.batch_size} if fit.optimiser == "mini_batch" else {}
        return partial(
            DESCENTS[fit.optimiser], gradient=gradient, steps=fit.run.steps, learning_rate=fit.rate, **sized
        )
    return partial(
        optimisers.newton,
        objective=partial(losses.penalised_loss, loss=loss, penalty=fit.l2),
        gradient=gradient,
        hessian=hessian,
        steps=fit.run.steps if isinstance(fit, Descent) else MOST_NEWTON_STEPS,
    )


def _start(fit: Descent | Optimum) -> Floats:
    if isinstance(fit, Descent):
        return fit.start
    # Squared error has several valleys, so the script starts in the one that is on screen.
    return fit.model.theta.round(1) if isinstance(fit.loss, SquaredError) else np.zeros_like(fit.model.theta)


def _prepare(design: Design, X: Floats) -> features.Prepare:
    given, own = design.inner, standardiser(X)
    prepare: features.Prepare = features.standardise
    if not np.allclose([given.centre, given.scale], [own.centre, own.scale], rtol=1e-12, atol=0):
        prepare = partial(features.rescale, centre=given.centre, scale=given.scale)
    if design.powers is not None:
        prepare = partial(features.polynomial, scaling=prepare, powers=design.powers)
    if design.outer is not None:
        prepare = partial(features.standardise_terms, terms=prepare)
    return prepare


def _report(fit: Descent | Optimum, design: Design, columns: weights.Columns) -> weights.Report:
    if design.powers is not None:
        return partial(weights.print_terms, powers=design.powers, columns=columns)
    # The views that fix the bias draw the loss over w, in standardised units.
    report = weights.print_in_both_units if _has_fixed_bias(fit) else weights.print_weights
    return partial(report, features=list(fit.rows.feature_names), columns=columns)


def _reasons_for_a_gap(fit: Descent | Optimum) -> list[str]:
    reasons = [OTHER_LOSS] if isinstance(fit.loss, SquaredError) else []
    if _has_fixed_bias(fit):
        reasons.append(FIXED_BIAS)
    if isinstance(fit, Descent) and (ending := Diagnosis(fit).ending) in REASON_BY_ENDING:
        reasons.append(REASON_BY_ENDING[ending])
    return reasons or [FLAT_MINIMUM]


def _has_fixed_bias(fit: Descent | Optimum) -> bool:
    return isinstance(fit, Descent) and fit.fixed_bias
