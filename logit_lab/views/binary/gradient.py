"""Which way is downhill, and how far?"""

from itertools import islice

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.links import sigmoid
from logit_lab.core.objective import FixedBias, Objective, make_objective
from logit_lab.core.optimisers import batch_descent
from logit_lab.core.training import Run
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Descent, best_fit, make_design
from logit_lab.engine.initial_weights import wrong_start
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import ROWS, Choice, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Dial, Field, Film, Handle, Key, Panel, Say, Track
from logit_lab.stage.layouts import ALONE, PAIR, TRIPLE, Layout
from logit_lab.views.parts.drawings import mixed
from logit_lab.views.parts.landscape import landscape, square_around
from logit_lab.views.parts.plane import class_keys, equal_aspect, linear, plane, plane_values, rescue_note

RATES = np.array(ladder(0.03, 300, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)))
MOST_STEPS = 100
# A path has arrived when this share of the way down is all that is left.
ARRIVED_WITHIN = 0.005
# From the best w₁: the two ends of the hill, and where the ball starts.
HILL_ENDS, BALL = np.array([-5.5, 4.5]), -3.3
# A pull is drawn at this share of its true length, to keep the arrows apart.
PULL_SCALE = 0.45
LAYOUT = Layout(TRIPLE.wide, "'a' 215px 'b' 215px 't' auto 'c' 215px / 1fr")


def compute(scene: Scene, settings: Settings) -> ViewResult:
    best, design = best_fit(scene), make_design(scene)
    optimum, start = best.model.theta, wrong_start(scene, design)
    start[0] = optimum[0]
    objective = FixedBias(**vars(make_objective(design.inputs(scene.train.X), scene.train.y, l2=best.l2)))
    starts = np.tile(start, (len(RATES), 1, 1))
    with np.errstate(over="ignore"):
        descents = islice(batch_descent(objective, starts, RATES[:, None, None]), settings.steps)
        paths = np.stack([starts, *descents], axis=1)
    top, bottom = objective.value(start), objective.value(optimum)
    left = (objective.value(paths[:, -1]) - bottom) / np.maximum(top - bottom, 1e-12)

    # Above this rate the minimum itself throws the path out again, however near it has come.
    stable_below = 2 / np.linalg.eigvalsh(objective.hessian(optimum)[1:, 1:]).max()

    endings = [
        _ending(Run(objective, path), share_left, rate > stable_below)
        for rate, path, share_left in zip(RATES, paths, left, strict=True)
    ]

    keys = [*class_keys(scene), Key(Say("key.pull"), "ink", "solid", "arrows")]
    box = _map_box(settings.map, start[1:, 0], optimum[1:, 0])
    on_map = ((paths[..., 1:, 0] >= box[::2]) & (paths[..., 1:, 0] <= box[1::2])).all(axis=(1, 2))
    ends = optimum[1, 0].round(1) + HILL_ENDS
    hill = mixed(
        hill="lines",
        lowest="dots labels",
        tangent="lines labels",
        stride="lines arrows dots labels",
        ball="dots",
    )
    ball = Handle("ball", "ball_x", "ball_y", ("ball",), layer="ball")
    bowl = ("lines", "dots", "arrows", "labels", *mixed(gradient="lines arrows dots labels"))
    panels = [
        plane(
            scene,
            field=Field(rings="none"),
            under=("arrows",),
            keys=keys,
            aspect=equal_aspect(scene),
            box=_box_with_pulls(scene, start),
        ),
        landscape("bowl", objective, optimum[0, 0], box, *bowl),
        Panel("hill", chart(*hill), (*ends, 0, 1), handles=[ball]),
    ]
    values = plane_values(scene) | {
        "model": linear(design, start),
        "step": Track(np.arange(settings.steps + 1)),
        # The follower picks from these by the rate on the dial.
        "rates": RATES,
        "paths": paths[..., 1:, 0],
        "shares_covered": 1 - left,
        "readings": [[Say(f"reading.{ending}"), *rescue_note(best.l2)] for ending in endings],
        "oscillating": [int(ending == "oscillates") for ending in endings],
        "on_map": on_map.astype(int),
        "close_up": settings.map == "close",
        "pull_scale": PULL_SCALE,
        "bias": optimum[0, 0],
        "optimum": optimum[1:, 0],
        "hill_ends": ends,
        "ball": round(optimum[1, 0] + BALL, 1),
        "l2": best.l2,
        "steps": settings.steps,
    }
    dial = Dial("lr", RATES[0], RATES[-1], stops=RATES.tolist())
    clock = Clock("step", settings.steps + 1)
    film = Film(LAYOUT, panels, values, clock, [dial], "binary/gradient", ("plane", "bowl"), (ALONE, PAIR))
    rate = float(RATES[np.abs(RATES - settings.lr).argmin()])
    return ViewResult(
        film, {"logistic": Descent(scene, design, start, rate, settings.steps, l2=best.l2, fixed_bias=True)}
    )


def _map_box(extent: str, start: Floats, optimum: Floats) -> tuple[float, ...]:
    if extent == "close":
        return tuple(np.repeat(start, 2) + np.array([-1.2, 1.2, -1, 1]))
    if extent == "wide":
        return square_around(np.array([start, start + 3 * (optimum - start)]), margin=1.2)
    return square_around(np.array([start, optimum]), margin=2.5)


def _box_with_pulls(scene: Scene, theta: Floats) -> tuple[float, ...]:
    """The plane, with room for the tips of the pulls at θ."""
    X, y = scene.train.X, scene.train.y
    f = sigmoid(theta[0] + scene.scaler.apply(X) @ theta[1:])
    tips = X + PULL_SCALE * (y[:, None] - f) * (X - scene.scaler.centre)
    corners = np.vstack([tips, scene.box[::2], scene.box[1::2]])
    return tuple(np.column_stack([corners.min(axis=0), corners.max(axis=0)]).ravel())


def _ending(run: Run[FixedBias], share_left: float, unstable: bool) -> str:
    if share_left < ARRIVED_WITHIN:
        return "cannot_rest" if unstable else "converges"
    # A step that ends going uphill has crossed the valley.
    has_crossed = (
        (run.objective.gradient(run.path[1:]) * np.diff(run.path, axis=0)).sum(axis=(1, 2)) > 0
    ).any()
    return "oscillates" if share_left > 1 or run.overshoots or (unstable and has_crossed) else "crawls"


VIEW = View(
    "binary/gradient",
    compute,
    DataOptions("gaussians", features="two", rows=40, most_rows=100, noise=1.8, test=None),
    controls=(Number("steps", 30, 1, MOST_STEPS, 1),),
    folded=(Choice("map", "usual", ("close", "usual", "wide")),),
    dragged=(
        Number("lr", 3.0, RATES[0], RATES[-1], live=True),
        Number("step", 0, 0, MOST_STEPS, 1, live=True),
        Number("ball", None, -1e3, 1e3, live=True, depends_on=ROWS),
    ),
    source=(Objective.gradient, batch_descent),
    exercises=(
        Exercise("lr=0.1", panels="bowl"),
        Exercise("lr=5&step=30", panels="plane"),
        Exercise("lr=40", hide="reading"),
    ),
)
