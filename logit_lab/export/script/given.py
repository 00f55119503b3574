"""Which parts apply a line that was not fitted."""

from functools import partial

from logit_lab.engine.fits import GivenLine
from logit_lab.export.script.parts import features, linear, links, losses, optimisers, weights
from logit_lab.export.script.recipe import Recipe

NOT_FITTED = "This line is the one on screen, which was set and not fitted. scikit-learn finds the best line."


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
