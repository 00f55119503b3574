"""Same data, two models: the same line?"""

from dataclasses import replace

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.arrays import Floats
from logit_lab.core.gaussian import GaussianModel, estimate
from logit_lab.core.inference import against_first_class
from logit_lab.engine.data_options import MOST_CLASSES, DataOptions
from logit_lab.engine.exercise import Exercise, MultipleChoice
from logit_lab.engine.fits import Design, Fit, accuracy_on, best_fit, gaussians
from logit_lab.engine.scene import Scene, box_around
from logit_lab.engine.settings import MODEL_PRIORS, Number, Settings, usable
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Film, Panel, Say, Table, Track, Values, table
from logit_lab.stage.layouts import MAIN_AND_TALL, MAIN_AND_TWO
from logit_lab.views.parts.counts import bar_panel, bars
from logit_lab.views.parts.generative_vs_logistic import BOTH_BOUNDARIES, COVARIANCE, FAMILY_KEYS
from logit_lab.views.parts.plane import (
    class_keys,
    line_values,
    linear,
    plane,
    plane_values,
    points,
    quadratic,
    rescue_note,
)

INVENTED = np.arange(0, 201, 4)
NAMES_SHARE = 0.31  # of the width of the table of weights
STYLES = {"logistic": "ink", "generative": "rival"}


def compute(scene: Scene, settings: Settings) -> ViewResult:
    classes = len(scene.class_names)
    best = best_fit(scene)
    generative = gaussians(scene.train, settings.covariance, usable(settings.prior, classes), settings.ridge)
    model, fits = generative.model, dict[str, Fit](logistic=best, generative=generative)
    if np.allclose(model.scaled_covariances, model.scaled_covariances[0], rtol=0, atol=1e-14):
        # Classes without noise have only the ridge for a Σ, so even separate ones give a line.
        model = replace(model, scaled_covariances=model.scaled_covariances[:1])
    lines = {"logistic": scene.scaler.in_original_units(best.model)}
    if model.is_shared:
        # The table needs finite numbers; a prior of 0 is explained in words instead.
        lines["generative"] = replace(model, priors=model.priors.clip(min=1e-300)).linear_model()
    scores = {name: accuracy_on(scene.held_out, fit) for name, fit in fits.items()}

    X, y = model.sample(INVENTED[-1], np.random.default_rng(settings.seed))
    heights = X[:, 1] if X.shape[1] > 1 else y / (classes - 1) * 0.9 + 0.05
    picture = plane(
        scene,
        field=BOTH_BOUNDARIES,
        over=("first_dots:inventions", "lines:outlines", "dots"),
        keys=[*class_keys(scene), *FAMILY_KEYS],
        box=Track(np.array([scene.box, *[_widened(scene.box, X)] * (len(INVENTED) - 1)])),
        values=_gaussians(model)
        | {
            "inventions": table(x=X[:, 0], y=heights, colour=[f"c{k}" for k in y], size=0.6),
            "until": Track(INVENTED),
        },
    )
    names = [Say(f"key.{name}") for name in STYLES]
    tested = bar_panel(
        "tested",
        2,
        {"bars": bars(np.array(list(scores.values())), names, list(STYLES.values()), "bar.tenths")},
    )
    panels = [picture, _weights(lines, scene, model), *([tested] if classes == 2 else [])]

    values: Values = (
        plane_values(scene)
        | {f"{name}_accuracy": score for name, score in scores.items()}
        | _reading(scene, model, lines, best.l2)
    )
    values |= {
        "model": quadratic(model),
        "logistic_line": linear(Design(scene.scaler), best.model.theta, best.model.link),
    }
    values |= {
        "invented": Track(INVENTED),
        "points": points(scene, opacity=Track(np.where(INVENTED > 0, 0.2, 1))),
        "l2": best.l2,
        "ridge": settings.ridge,
        "formula": [Say("formula.bayes")],
    }
    if classes == 2 and model.is_shared and model.priors.all():
        values |= line_values(lines["generative"]) | {"log_odds": np.log(model.priors[1] / model.priors[0])}
        values["formula"] = [
            Say(f"formula.{key}") for key in ("first", "w" if X.shape[1] == 2 else "one", "b")
        ]
    values["formula"] += [Say("formula.ridge")] * (settings.ridge > 0)
    return ViewResult(
        Film(
            MAIN_AND_TWO if classes == 2 else MAIN_AND_TALL, panels, values, Clock("invented", len(INVENTED))
        ),
        fits,
    )


def _widened(box: tuple[float, ...], X: Floats) -> Floats:
    """Gaussians reach further than the rows that they were fitted to."""
    both = np.array([box, box_around(X, 0.02)])
    return np.where([True, False, True, False], both.min(axis=0), both.max(axis=0))


def _gaussians(model: GaussianModel) -> dict[str, Table]:
    """Each class's mean, and its outline at two standard deviations."""
    colours, means = [f"c{k}" for k in range(len(model.priors))], model.means
    angles = np.linspace(0, 2 * np.pi, 49)
    if means.shape[1] == 1:
        spread = np.linspace(-3, 3, len(angles))
        xs = means + np.sqrt(model.covariances[:, 0]) * spread
        outlines = np.stack([xs, np.broadcast_to(0.25 * np.exp(-(spread**2) / 2), xs.shape)], axis=-1)
        means = np.column_stack([means, np.full(len(means), 0.25)])
    else:
        variances, axes = np.linalg.eigh(model.scaled_covariances)
        circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
        outlines = (
            means[:, None] + circle @ (axes * np.sqrt(variances.clip(min=0))[:, None]).mT * model.scaler.scale
        )
    series = np.repeat(colours, len(angles))
    return {
        "outlines": table(
            x=outlines[..., 0].ravel(), y=outlines[..., 1].ravel(), series=series, colour=series, width=2
        ),
        "dots": table(x=means[:, 0], y=means[:, 1], colour=colours, size=1.2),
    }


def _weights(lines: dict[str, LinearModel], scene: Scene, model: GaussianModel) -> Panel:
    """Both models' w and b, in the units of the axes. With more than two classes, relative to the first."""
    thetas = {name: np.roll(against_first_class(line), -1, axis=0) for name, line in lines.items()}
    size, rivals = thetas["logistic"].shape
    places = NAMES_SHARE + (1 - NAMES_SHARE) * np.arange(1, size + 1) / size
    cells: list[tuple[float, int, str | Say, str, float | None]] = [
        (x, 0, text, "muted", None) for x, text in zip(places, [*["w₁", "w₂"][: size - 1], "b"], strict=True)
    ]
    for row, (k, name) in enumerate(((k, name) for k in range(rivals) for name in STYLES), start=1):
        title = Say(f"key.{name}") if rivals == 1 else scene.class_names[k + 1]
        cells.append((0, -row, title, STYLES[name], None))
        if name not in thetas:
            cells.append((1, -row, Say("curved"), STYLES[name], None))
            continue
        cells += [
            (x, -row, Say("number"), STYLES[name], weight)
            for x, weight in zip(places, thetas[name][:, k], strict=True)
        ]
        if name == "generative" and not model.priors[[0, k + 1]].all():
            infinity = {(True, False): "−∞", (False, True): "+∞"}.get(
                (bool(model.priors[0]), bool(model.priors[k + 1])), "–"
            )
            cells[-1] = (1, -row, infinity, STYLES[name], None)
    x, y, text, colour, number = map(list, zip(*cells, strict=True))
    align = ["right" if at else "left" for at in x]
    column = (1 - NAMES_SHARE) / size
    room = [
        NAMES_SHARE if not at else 2 * column if words == Say("curved") else 0.92 * column
        for at, words in zip(x, text, strict=True)
    ]
    values = {
        "labels": table(x=x, y=y, text=text, colour=colour, number=number, align=align, room=room),
        "first": scene.class_names[0],
    }
    box = (0, 1, -max(3, 2 * rivals) - 0.6, 0.6)
    name, keys = ("weights", []) if rivals == 1 else ("relative", FAMILY_KEYS)
    return Panel(name, chart("labels", x="hidden", y="hidden"), box, values, keys=keys)


def _reading(scene: Scene, model: GaussianModel, lines: dict[str, LinearModel], l2: float) -> Values:
    values: Values = {}
    if not model.priors.all():
        key, values = "zero_prior", {"excluded": scene.class_names[model.priors.argmin()]}
    elif not model.is_shared:
        key = "curved"
    elif np.allclose(model.scaled_means, 0, atol=1e-9):
        key = "same_mean"
    elif lines["logistic"].w.shape == (2, 1):
        (a, b), (c, d) = (line.w[:, 0] * scene.scaler.scale for line in lines.values())
        key, values = "angle", {"angle": np.degrees(abs(np.arctan2(a * d - b * c, a * c + b * d)))}
    else:
        key = "straight"
    usual = [Say(f"reading.{key}"), Say("reading.accuracy"), *rescue_note(l2)]
    return values | {"reading": Track([usual, *[Say("reading.invented")] * (len(INVENTED) - 1)])}


VIEW = View(
    "generative/compare",
    compute,
    DataOptions("unequal", most_classes=MOST_CLASSES, mix_key="mix"),
    controls=(MODEL_PRIORS, COVARIANCE),
    folded=(Number("ridge", 0.0, 0, 1, stops=(0.0, 1e-6, 1e-4, 1e-3, 0.01, 0.1, 1.0)),),
    dragged=(Number("invented", 0, 0, int(INVENTED[-1]), 1, live=True),),
    source=(estimate, GaussianModel.quadratic_form, GaussianModel.linear_model),
    exercises=(
        Exercise("data=gaussians&prior=0.95", controls=("prior",), panels="plane"),
        Exercise(
            "data=circles&names=exams&covariance=separate",
            MultipleChoice(retry="posterior"),
            controls=("covariance",),
            panels="plane",
            hide="formula,reading,transport",
        ),
        Exercise("data=moons&covariance=separate&invented=200", panels="plane"),
    ),
)
