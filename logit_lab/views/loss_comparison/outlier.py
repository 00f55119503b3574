"""Is squared error ever better?"""

from dataclasses import replace

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.arrays import Floats
from logit_lab.core.logistic import minimise
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.core.objective import make_objective
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Amount, Exercise
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import Design, Optimum
from logit_lab.engine.initial_weights import class_directions
from logit_lab.engine.scene import Scene, box_around, whole_scene
from logit_lab.engine.settings import Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Boundary, Clock, Field, Film, Handle, Key, Panel, Say, Track, table
from logit_lab.stage.layouts import MAIN_AND_TWO
from logit_lab.views.loss_comparison.losses import COLOURS, LOSSES, curves
from logit_lab.views.parts.curves import Curve, cursor, curve_keys, lines
from logit_lab.views.parts.plane import class_keys, equal_aspect, linear, plane, plane_values

DISTANCES = np.arange(41) / 5
# Without a little penalty, either loss can keep sharpening its line for ever.
PENALTY = 0.001
# The point leaves at this angle to w. Straight along w it would flatten the line, but hardly turn it.
HEADING = np.radians(50)


def compute(scene: Scene, settings: Settings) -> ViewResult:
    design, y = Design(scene.scaler), scene.train.y
    X = design.inputs(scene.train.X)
    angle = np.arctan2(*class_directions(scene)[::-1, 0]) - HEADING
    places = DISTANCES[:, None] * [np.cos(angle), np.sin(angle)]
    stack = np.concatenate([np.broadcast_to(X, (len(places), *X.shape)), places[:, None]], axis=1)
    labels = np.tile(np.append(y, 0), (len(places), 1))
    real, shown = scene.scaler.undo(places), int(np.abs(DISTANCES - settings.distance).argmin())
    rows = replace(scene.train, X=np.vstack([scene.train.X, real[shown]]), y=labels[0])

    values, turns, pushes, fits = plane_values(scene), {}, {}, {}
    for name, loss in LOSSES.items():
        objective = make_objective(X, y, loss, PENALTY)
        clean = minimise(objective, objective.zeros())
        thetas = minimise(make_objective(stack, labels, loss, PENALTY), np.tile(clean, (len(places), 1, 1)))
        z = thetas[:, 0] + (places[:, :, None] * thetas[:, 1:]).sum(axis=1)
        turns[name] = _degrees_between(thetas[:, 1:, 0], clean[1:, 0])
        pushes[name] = loss.slope(z, 0 * z)[:, 0] * DISTANCES
        values |= {name: linear(design, thetas), f"{name}_clean": linear(design, clean)}
        values |= {f"{name}_turn": Track(turns[name]), f"{name}_push": Track(pushes[name])}
        fits[name] = Optimum(rows, scene.scaler, LinearModel.from_theta(thetas[shown]), PENALTY, loss)

    boundaries = [Boundary(f"{name}_clean", COLOURS[name], width=0.7) for name in LOSSES]
    boundaries += [Boundary(name, COLOURS[name], name == "squared_error") for name in LOSSES]
    stray = {"x": Track(real[:, 0]), "y": Track(real[:, 1])}
    picture = plane(
        scene,
        field=Field("cross_entropy", boundaries, rings="none"),
        under=("rules",),
        over=("points:stray", "labels"),
        box=box_around(np.vstack([scene.train.X, real]), 0.06),
        keys=[*class_keys(scene), *curve_keys(curves(turns)), Key(Say("key.clean"), "muted", "solid")],
        values={
            "stray": table(**stray, label=0),
            "labels": table(
                **stray, dy=1.7, dx=0.8, align="right", bold=True, colour="accent", text=Say("stray")
            ),
            "rules": table(
                x=real[0, 0],
                y=real[0, 1],
                x2=real[-1, 0],
                y2=real[-1, 1],
                colour="accent",
                width=1,
                dashed=True,
            ),
        },
        handles=[Handle("point", "stray_x", "stray_y")],
        aspect=equal_aspect(scene),
    )
    values |= {"distance": Track(DISTANCES), "stray_x": stray["x"], "stray_y": stray["y"], "l2": PENALTY}
    values |= {
        "formula": [Say("formula.cross_entropy"), Say("formula.squared_error"), Say("formula.penalty")],
        "reading": Say("reading"),
    }
    panels = [picture, _against_distance("turn", curves(turns)), _against_distance("push", curves(pushes))]
    return ViewResult(
        Film(MAIN_AND_TWO, panels, values, Clock("distance", len(DISTANCES))),
        fits,
        scene=whole_scene(rows, scene.name),
    )


def _degrees_between(stack: Floats, w: Floats) -> Floats:
    return np.degrees(np.abs(np.arctan2(stack @ [-w[1], w[0]], stack @ w)))


def _against_distance(name: str, drawn: list[Curve]) -> Panel:
    top = 1.1 * max(1.0, *(curve.y.max() for curve in drawn))
    values = {
        "lines": lines(DISTANCES, drawn),
        "dots": cursor(DISTANCES, drawn),
        "xTitle": Say("distance.name"),
    }
    return Panel(name, chart("lines", "dots"), (0, DISTANCES[-1], 0, top), values)


def _hardest_pull(request: FilmRequest) -> float:
    values = request.result().film.values
    return values["distance"].track[values["squared_error_push"].track.argmax()]


VIEW = View(
    "loss_comparison/outlier",
    compute,
    DataOptions("gaussians", features="two", rows=30, most_rows=60, noise=0.8, test=None),
    controls=(),
    dragged=(Number("distance", 7.0, 0, DISTANCES[-1], live=True),),
    source=(CrossEntropy.value, SquaredError.value),
    exercises=(
        Exercise("distance=0", Amount(_hardest_pull, 0.4), panels="plane,push"),
        Exercise("rows=60&distance=8", controls=("rows",), panels="plane"),
    ),
)
