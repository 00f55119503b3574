"""What do w and b do?"""

from dataclasses import replace

import numpy as np

from logit_lab.core.links import sigmoid
from logit_lab.core.model import LinearModel
from logit_lab.core.objective import make_objective
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Design, Fit, GivenLine, best_fit
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import PROBE, Flag, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Film, Handle, Key, Panel, Say
from logit_lab.stage.layouts import ALONE, HALVES, MAIN_AND_THREE, MAIN_AND_TWO, Layout
from logit_lab.views.parts.drawings import diagram, mixed
from logit_lab.views.parts.plane import (
    PROBE_HANDLE,
    class_keys,
    equal_aspect,
    linear,
    one_line,
    plane,
    plane_values,
    probe_start,
)

LARGEST = 12
# The neuron needs a phone's whole width.
THREE_PANELS = Layout(MAIN_AND_TWO.wide, "'a' 235px 't' auto 'b' 178px 'c' 125px / 1fr")
LAYOUT = Layout(MAIN_AND_THREE.wide, "'a a' 260px 't t' auto 'b b' 190px 'c d' 170px / 1fr 1fr")


def compute(scene: Scene, settings: Settings) -> ViewResult:
    best = best_fit(scene)
    line = ("w1", "w2", "b", "pivot_x", "pivot_y")
    handles = [
        Handle("shift", "anchor_x", "anchor_y", line),
        Handle("turn", "tip_x", "tip_y", line, layer="arrows"),
        replace(PROBE_HANDLE, layer="labels"),
    ]
    keys = [
        Key("σ(z)", "ink", "solid"),
        *([Key(Say("key.least_squares"), "rival", "dashed")] * settings.least_squares),
    ]
    columns = [one_line(name) for name in scene.dataset.feature_names]
    over, step = mixed(arrows="arrows labels", labels="dots labels"), "boxes lines dots labels"
    panels = [
        plane(scene, over=over, handles=handles, aspect=equal_aspect(scene)),
        diagram("neuron", 27, 14, inputs="lines dots labels", squeeze=step, decide="boxes lines labels"),
        Panel("curve", chart("boxes", "lines", "points", "rules", "dots"), (-8, 8, -0.3, 1.3), keys=keys),
        Panel(
            "examples",
            chart("points", *mixed(newcomer="dots labels")),
            scene.box,
            {"xTitle": columns[0], "yTitle": columns[1]},
            handles=[replace(PROBE_HANDLE, name="point", layer="newcomer")],
            keys=class_keys(scene),
        ),
    ]
    objective = make_objective(scene.scaler.apply(scene.train.X), scene.train.y)
    values = {
        "model": linear(Design(scene.scaler), np.zeros((3, 1))),
        "best": objective.mean_loss(best.model.theta),
        "separable": best.l2 > 0,
        "least_squares": settings.least_squares,
        "limit": LARGEST,
        "column_names": columns,
    }
    values |= plane_values(scene) | probe_start(scene, 0.68, 0.72)
    on_screen = LinearModel.from_theta(np.array([[settings.b], [settings.w1], [settings.w2]]))
    fits: dict[str, Fit] = {"by_hand": GivenLine(scene.train, scene.scaler, on_screen), "logistic": best}
    film = Film(
        LAYOUT,
        panels,
        values,
        follower="binary/function",
        opening=("plane", "neuron", "curve"),
        fewer=(ALONE, HALVES, THREE_PANELS),
    )
    return ViewResult(film, fits)


def _by_hand(name: str, default: float) -> Number:
    return Number(name, default, -LARGEST, LARGEST, 0.05, live=True)


VIEW = View(
    "binary/function",
    compute,
    DataOptions("exams", features="two", rows=60, most_rows=200, test=None),
    controls=(_by_hand("w1", 2.0), _by_hand("w2", -0.6), _by_hand("b", 0.5), Flag("least_squares", True)),
    dragged=(
        *PROBE,
        Number("pivot_x", 0.0, -1e3, 1e3, live=True),
        Number("pivot_y", 0.0, -1e3, 1e3, live=True),
    ),
    source=(LinearModel.scores, sigmoid),
    exercises=(
        Exercise("w1=1&w2=1&b=0", controls=("w1", "w2", "b"), panels="plane"),
        Exercise("w1=0&w2=0&b=1", controls=("w1", "w2", "b"), panels="plane", hide="reading"),
        Exercise("w1=-2&w2=-2&b=0", controls=("w1", "w2", "b"), panels="plane"),
    ),
)
