"""The class mix changed. Must we retrain?"""

from dataclasses import replace

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.arrays import Floats
from logit_lab.core.gaussian import GaussianModel
from logit_lab.core.logistic import with_new_prior
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Fit, GivenLine, best_fit, gaussians
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Film, Panel, Say, Track
from logit_lab.stage.layouts import STACK_AND_ONE
from logit_lab.views.parts.counts import bar_panel, bars
from logit_lab.views.parts.curves import line_key
from logit_lab.views.parts.plane import class_keys, one_line, plane_values, require_test_rows, rescue_note

PRIORS = np.arange(1, 100) / 100
STYLES = {"untouched": ("muted", False), "corrected": ("ink", False), "swapped": ("rival", True)}


def compute(scene: Scene, settings: Settings) -> ViewResult:
    require_test_rows(scene)
    best, generative = best_fit(scene), gaussians(scene.train, "shared", None, 0.0)
    gaussian, logistic = generative.model, scene.scaler.in_original_units(best.model)
    old, mixes = gaussian.priors[1], np.column_stack([1 - PRIORS, PRIORS])
    corrected = with_new_prior(logistic, old, PRIORS)
    swapped = np.array([replace(gaussian, priors=mix).linear_model().theta for mix in mixes])
    thetas = {
        "untouched": np.broadcast_to(logistic.theta, swapped.shape),
        "corrected": corrected.theta,
        "swapped": swapped,
    }

    test, scores = scene.held_out, {}
    for name, theta in thetas.items():
        right = LinearModel.from_theta(theta).predict(test.X) == test.y
        # The test rows have the old mix, so each class's accuracy is weighted by its new share.
        scores[name] = sum(mixes[:, k] * right[:, test.y == k].mean(axis=1) for k in (0, 1))

    left, right_edge = scene.box[:2]
    x = np.linspace(left, right_edge, 61)
    densities = _densities(gaussian, x)
    title = {"xTitle": one_line(scene.dataset.feature_names[0])}
    keys = [line_key(f"key.{name}", *style) for name, style in STYLES.items()]
    names, colours = [Say(f"short.{name}") for name in STYLES], [colour for colour, _ in STYLES.values()]
    panels = [
        Panel(
            "joint",
            chart("bands", "lines", "rules", y="unlabelled"),
            (left, right_edge, 0, 1.05 * densities.max()),
            title,
            keys=class_keys(scene),
        ),
        Panel("posterior", chart("points", "lines", "rules"), scene.box, title, keys=keys),
        bar_panel(
            "tested",
            3,
            {"bars": bars(Track(np.column_stack(list(scores.values()))), names, colours, "bar.tenths")},
        ),
    ]
    values = plane_values(scene) | {f"{name}_accuracy": Track(score) for name, score in scores.items()}
    values |= {
        "x": x,
        "densities": densities,
        "curves": [
            {"theta": Track(thetas[name][..., 0], glide=True), "colour": colour, "dashed": dashed}
            for name, (colour, dashed) in STYLES.items()
        ],
        "prior": Track(PRIORS),
        "gliding_prior": Track(PRIORS, glide=True),
        "rest": Track(1 - PRIORS),
        "old": old,
        "old_rest": 1 - old,
        "b": logistic.b[0],
        "new_b": Track(corrected.b[:, 0]),
        "l2": best.l2,
        "formula": Say("formula"),
        "reading": [Say("reading"), *rescue_note(best.l2)],
    }
    film = Film(STACK_AND_ONE, panels, values, Clock("prior", len(PRIORS)), follower="generative/priors")
    shown = int(np.abs(PRIORS - settings.prior).argmin())
    fits: dict[str, Fit] = {
        "corrected": GivenLine(scene.train, scene.scaler, with_new_prior(best.model, old, PRIORS[shown])),
        "swapped": replace(generative, model=replace(gaussian, priors=mixes[shown])),
        "logistic": best,
        "generative": generative,
    }
    return ViewResult(film, fits, {"accuracy": {"prior": PRIORS} | scores}, caveat="reweighted")


def _densities(model: GaussianModel, x: Floats) -> Floats:
    variances = model.covariances[:, 0].clip(min=1e-30)
    return np.exp(-((x - model.means) ** 2) / (2 * variances)) / np.sqrt(2 * np.pi * variances)


VIEW = View(
    "generative/priors",
    compute,
    DataOptions("gaussians", features="one", rows=400, noise=1.3, test=0.5, mix_key="mix"),
    controls=(),
    dragged=(Number("prior", 0.85, 0.01, 0.99, live=True),),
    source=(with_new_prior, GaussianModel.linear_model),
    exercises=(Exercise("prior=0.5", panels="joint"), Exercise("data=breast_cancer&prior=0.02")),
)
