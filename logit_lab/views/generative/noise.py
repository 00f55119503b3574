"""Which is more robust?"""

from dataclasses import replace
from itertools import product

import numpy as np

from logit_lab.core.experiments import TwoGaussians, contest, corrupt
from logit_lab.core.gaussian import estimate
from logit_lab.data import Dataset
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Design, best_fit
from logit_lab.engine.scene import box_around, whole_scene
from logit_lab.engine.settings import Number, Presets, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.work_queue import tracked
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Dial, Film, Key, Panel, Say, table
from logit_lab.stage.layouts import MAIN_AND_TWO
from logit_lab.views.parts import generative_vs_logistic as rivals
from logit_lab.views.parts.plane import class_keys, linear, plane, plane_values, points, quadratic

FLIPPED = (0.0, 0.1, 0.2, 0.3)
FAR = (0.0, 0.05, 0.1, 0.15)


def compute(scene: None, settings: Settings) -> ViewResult:
    clean = TwoGaussians(settings.dimensions, 0, settings.gap).draw(
        rivals.RESAMPLES, settings.size, np.random.default_rng(settings.seed)
    )
    results, cases = [], []
    for flipped, far in tracked(list(product(FLIPPED, FAR))):
        X, y = corrupt(clean.X, clean.y, flipped, far)
        outcome = contest(replace(clean, X=X, y=y), settings.covariance, settings.l2, settings.ridge)
        results.append({"flipped": flipped, "far": far} | rivals.summary(outcome))
        # The picture is the first sample. It can show two features, so its models are fitted to those two.
        X, y = X[0, :, :2], y[0]
        example = whole_scene(Dataset(X, y, ("x₁", "x₂"), ("A", "B")), "noise")
        changed = y != clean.y[0]
        drawing = {
            "points": points(example),
            "flips": table(x=X[changed, 0], y=X[changed, 1]),
            "logistic_line": linear(Design(example.scaler), best_fit(example, settings.l2).model.theta),
            "model": quadratic(estimate(X, y, settings.covariance, None, False, settings.ridge)),
        }
        said = rivals.sentences(outcome, settings.covariance, settings.size, settings.dimensions)
        cases.append(results[-1] | said | drawing)

    keys = [*class_keys(example), *rivals.FAMILY_KEYS, Key(Say("key.flipped"), "ink", "ring")]
    box = box_around(np.vstack([X, clean.X[0, :, :2]]), 0.05)
    top = 1.1 * max(
        row[name] + row[f"{name}_margin"] for row in results for name in ("generative", "logistic")
    )

    def against(name: str, amounts: tuple[float, ...]) -> Panel:
        values = {
            "xTitle": Say(f"{name}.name"),
            "xTicks": amounts,
            "xFormat": rivals.PERCENT,
            "yFormat": rivals.PERCENT,
        }
        return Panel(
            f"by_{name}", chart("bands", "lines", "dots", x="ticks"), (0, amounts[-1], 0, top), values
        )

    name = "whole" if settings.dimensions == 2 else "slice"
    panels = [
        plane(example, name, rivals.BOTH_BOUNDARIES, over=("rings:flips",), keys=keys, box=box),
        against("flipped", FLIPPED),
        against("far", FAR),
    ]
    values = plane_values(example) | rivals.METHOD | {"cases": cases, "dimensions": settings.dimensions}
    dials = [Dial("flipped", 0, FLIPPED[-1], FLIPPED[1]), Dial("far", 0, FAR[-1], FAR[1])]
    columns = {name: [row[name] for row in results] for name in results[0]}
    return ViewResult(
        Film(MAIN_AND_TWO, panels, values, dials=dials, follower="generative/noise"),
        tables={"errors": columns},
    )


PRESETS = (
    ("flipped", "dimensions=10&size=40&covariance=diagonal&flipped=0.2&far=0"),
    ("far", "dimensions=2&size=200&covariance=shared&flipped=0&far=0.1"),
    ("far_diagonal", "dimensions=2&size=200&covariance=diagonal&flipped=0&far=0.1"),
)

VIEW = View(
    "generative/noise",
    compute,
    None,
    controls=(
        Presets("preset", None, PRESETS),
        Number("dimensions", 10, 2, 12, 1),
        Number("size", 40, 20, 200, 1, stops=(20, 40, 100, 200)),
        rivals.COVARIANCE.at("diagonal"),
    ),
    folded=(rivals.GAP.at(3.0), rivals.SMALL_PENALTY, rivals.SMALL_RIDGE, Number("seed", 0, 0, 9999, 1)),
    dragged=(Number("flipped", 0.2, 0, FLIPPED[-1], live=True), Number("far", 0.0, 0, FAR[-1], live=True)),
    slow=True,
    source=(corrupt, contest),
    exercises=(
        Exercise("dimensions=2&size=200&covariance=shared&flipped=0&far=0", panels="whole"),
        Exercise("dimensions=2&size=200&covariance=shared&flipped=0.2", panels="by_flipped"),
    ),
)
