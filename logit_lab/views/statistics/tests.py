"""Is the bigger model better?"""

from dataclasses import replace

import numpy as np

from logit_lab.core import separation
from logit_lab.core.arrays import Floats
from logit_lab.core.counts import deviance_of_counts, fit_counts
from logit_lab.core.links import sigmoid
from logit_lab.core.significance import chi_squared_tail
from logit_lab.engine.data_options import MEASURED, UPLOAD, DataOptions
from logit_lab.engine.exercise import Amount, Exercise
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import MOST_NEWTON_STEPS, Descent, make_design
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import THE_FILM, Choice, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import Problem
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Film, Key, Panel, Say, Track, Values, table
from logit_lab.stage.layouts import TWO_AND_TALL
from logit_lab.views.parts.drawings import mixed
from logit_lab.views.parts.plane import one_line
from logit_lab.views.statistics.odds import counts_at_each_x

# By degree.
SHAPES = ("flat", "line", "curve", "cubic")
MOST_SAMPLES = 1000
MOST_DOTS = 12
BINS = 24


def compute(scene: Scene, settings: Settings) -> ViewResult:
    rows, degrees = scene.train, [SHAPES.index(shape) for shape in settings.models.split("_")]
    x, counts = counts_at_each_x(rows)
    if len(x) <= degrees[1]:
        raise Problem("too_few_values", feature=rows.feature_names[0], needed=degrees[1] + 1)
    sizes, added = counts.sum(axis=1), degrees[1] - degrees[0]

    def powers(at: Floats, degree: int) -> Floats:
        return scene.scaler.apply(at[:, None]) ** np.arange(degree + 1)

    def fit(tallies: Floats, degree: int) -> tuple[Floats, Floats]:
        theta = fit_counts(powers(x, degree)[:, 1:], tallies)
        return theta, deviance_of_counts(theta @ powers(x, degree).T, tallies)

    thetas, deviances = zip(*(fit(counts, degree) for degree in degrees), strict=True)
    fitted = [sigmoid(powers(x, len(theta) - 1) @ theta) for theta in thetas]
    drop = max(0.0, float(deviances[0] - deviances[1]))

    # The more values x has, the more a sample costs to fit.
    samples = int(np.clip(100 * (1000 // len(x)), 100, MOST_SAMPLES))
    hits = np.random.default_rng(settings.seed).binomial(sizes.astype(int), fitted[0], (samples, len(x)))
    simulated = np.stack([sizes - hits, hits], axis=-1)
    drops = np.maximum(0, fit(simulated, degrees[0])[1] - fit(simulated, degrees[1])[1])
    # One sample at a time at first, and then ever faster.
    so_far = np.unique(np.geomspace(1, samples, 70).round().astype(int))

    # Neighbouring values of x share a dot.
    starts = [pool[0] for pool in np.array_split(np.arange(len(x)), min(len(x), MOST_DOTS))]

    def pooled(amounts: Floats) -> Floats:
        return np.add.reduceat(amounts, starts, axis=-1)

    n, seen = pooled(sizes), pooled(counts[:, 1])
    places = pooled(sizes * x) / n
    residuals = [(seen - pooled(sizes * f)) / np.sqrt(pooled(sizes * f * (1 - f)) + 1e-12) for f in fitted]
    reach = 1.15 * max(2.2, np.abs(residuals).max())
    left, right = scene.box[:2]
    grid = np.linspace(left, right, 121)
    small, big = (sigmoid(powers(grid, len(theta) - 1) @ theta) for theta in thetas)
    edges = np.linspace(0, np.clip(np.ceil(1.25 * drop), 12, 24), BINS + 1)
    # The picture comes to rest on the real data alone.
    fading, note = Track(0.6 * (so_far < samples)), Track([*[Say("imitated")] * (len(so_far) - 1), ""])

    fits = {
        "smaller": table(x=grid, y=small),
        "bigger": table(x=grid, y=big, colour="c2"),
        "observed": table(x=places, y=seen / n, size=1.1 * np.sqrt(n / n.max()), colour="c1"),
        "imitated": table(x=places, y=Track(pooled(hits[so_far - 1]) / n), colour="muted", opacity=fading),
        "note": table(x=(left + right) / 2, y=1.04, text=note, colour="muted"),
    }
    misses = {
        "usual": table(x=left, x2=right, y=-2, y2=2, colour="faint", opacity=0.45),
        "stems": table(x=places, x2=places, y=0, y2=residuals[0], width=1.5),
        "misses": table(x=places, y=residuals[0]),
        "remaining": table(x=places, y=residuals[1], colour="c2", size=0.6),
    }
    axis = {"xTitle": one_line(rows.feature_names[0])}
    pile = mixed(pile="boxes dots", chi_squared="lines", ours="lines labels")
    panels = [
        Panel(
            "fits",
            chart("lines:smaller", "lines:bigger", "dots:imitated", "dots:observed", "labels:note"),
            (left, right, -0.06, 1.06),
            fits | axis,
            keys=[
                Key(Say(f"key.{SHAPES[d]}"), c, "solid") for d, c in zip(degrees, ("ink", "c2"), strict=True)
            ],
        ),
        Panel("pile", chart(*pile), (0, edges[-1], 0, 1), keys=[Key(Say("key.chi_squared"), "ink", "solid")]),
        Panel(
            "residuals",
            chart("boxes:usual", "rules:stems", "dots:remaining", "dots:misses"),
            (left, right, -reach, reach),
            misses | axis,
        ),
    ]
    is_separable = separation(powers(rows.X[:, 0], degrees[1])[:, 1:], rows.y) != "overlap"
    values: Values = {
        "positive": rows.class_names[1],
        "small": Say(f"shape.{SHAPES[degrees[0]]}"),
        "big": Say(f"shape.{SHAPES[degrees[1]]}"),
        "small_deviance": float(deviances[0]),
        "big_deviance": float(deviances[1]),
        "drop": drop,
        "added": added,
        "p": chi_squared_tail(drop, added),
        "drops": drops,
        "edges": edges,
        "expected": -np.diff([chi_squared_tail(edge, added) for edge in edges]),
        "sample": Track(so_far),
        "formula": [Say("formula")],
        "reading": [Say("reading.share"), Say(f"reading.{'separable' if is_separable else 'chi_squared'}")],
    }
    film = Film(TWO_AND_TALL, panels, values, Clock("sample", len(so_far)), follower="statistics/tests")
    test = {"deviance_smaller": deviances[0], "deviance_bigger": deviances[1], "likelihood_ratio": drop}
    test |= {"degrees_of_freedom": added, "p_chi_squared": values["p"]}
    tables: dict[str, Values] = {
        "goodness": {name: [value] for name, value in test.items()},
        "residuals": {"x": places, "examples": n, "positives": seen}
        | {"pearson_smaller": residuals[0], "pearson_bigger": residuals[1]},
        "simulations": {"sample": 1 + np.arange(samples), "likelihood_ratio": drops},
    }
    models = {
        name: Descent(
            scene, make_design(scene, d), np.zeros((1 + d, 1)), 1, MOST_NEWTON_STEPS, optimiser="newton"
        )
        for name, d in zip(("smaller", "bigger"), degrees, strict=True)
        if d
    }
    return ViewResult(film, models, tables)


def _drop_to_a_line(request: FilmRequest) -> float:
    return replace(request, query={**request.query, "models": "flat_line"}).result().film.values["drop"]


VIEW = View(
    "statistics/tests",
    compute,
    DataOptions(
        "beetles", ("beetles", "challenger", *MEASURED, UPLOAD), "one", most_rows=2000, seed=2, test=None
    ),
    controls=(Choice("models", "line_curve", ("flat_line", "line_curve", "line_cubic", "curve_cubic")),),
    dragged=(Number("sample", None, 1, MOST_SAMPLES, 1, live=True, depends_on=(THE_FILM,)),),
    source=(deviance_of_counts, chi_squared_tail),
    exercises=(
        Exercise("models=curve_cubic", panels="fits,pile"),
        Exercise("data=challenger", Amount(_drop_to_a_line, 0.05), controls=("models",), panels="fits,pile"),
    ),
)
