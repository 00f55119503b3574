"""Two lines, equal accuracy: which is better?"""

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.losses import CrossEntropy
from logit_lab.core.metrics import accuracy
from logit_lab.core.model import decide
from logit_lab.core.objective import Objective, make_objective
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.fits import Design, best_fit
from logit_lab.engine.scene import Scene, box_around
from logit_lab.engine.settings import ROWS, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Boundary, Clock, Field, Film, Handle, Key, Panel, Say, Track
from logit_lab.stage.layouts import LABELLED_PAIR_OVER_PAIR
from logit_lab.views.parts.plane import class_keys, linear, plane, plane_values

MOST_FACTORS = 20_000


def compute(scene: Scene, settings: Settings) -> ViewResult:
    best = best_fit(scene)
    objective = make_objective(scene.scaler.apply(scene.train.X), scene.train.y)
    rival = rival_line(objective, best.model.theta)
    worst = int(objective.loss.value(objective.inputs @ rival, objective.targets).argmax())
    rows = len(scene.ids)
    factors = rows * np.unique(np.geomspace(1, MOST_FACTORS / rows, 50).astype(int))
    handle = Handle("point", "point_x", "point_y", ("point_x", "point_y"))

    def side(name: str) -> Panel:
        field = Field(f"model_{name}", (Boundary(f"model_{name}"),))
        return plane(
            scene,
            name,
            field,
            over=("labels",),
            box=box_around(scene.train.X, 0.16),
            handles=[handle],
            keys=class_keys(scene),
        )

    underflow = chart("rules", "lines", "dots", "labels", x="log")
    keys = [Key("A", "ink", "solid"), Key("B", "rival", "dashed")]
    panels = [
        side("a"),
        side("b"),
        Panel("stack", chart("boxes", "labels", y="hidden"), (0, 1, 0, 2)),
        Panel("product", underflow, (rows, factors[-1], -800, 0), {"xTicks": [100, 1000, 10_000]}, keys=keys),
    ]
    values = plane_values(scene) | {
        "model_a": linear(Design(scene.scaler), best.model.theta),
        "model_b": linear(Design(scene.scaler), rival),
        "dragged": worst,
        "point_x": scene.train.X[worst, 0],
        "point_y": scene.train.X[worst, 1],
        "factors": Track(factors),
        "all_factors": factors,
        "formula": [Say("formula.a"), Say("formula.b")],
    }
    film = Film(
        LABELLED_PAIR_OVER_PAIR, panels, values, Clock("factors", len(factors)), follower="binary/likelihood"
    )
    return ViewResult(film, {"logistic": best})


def rival_line(objective: Objective, best: Floats) -> Floats:
    """A line that gets exactly as many rows right as the best one, but is far too sure of a mistake."""
    turn, shift = (
        grid.ravel() for grid in np.meshgrid(np.radians(np.arange(-60, 61, 5)), np.linspace(-1, 1, 11))
    )
    b, w1, w2 = best[:, 0]
    length = np.hypot(w1, w2)
    turned = [
        b + shift * length,
        w1 * np.cos(turn) - w2 * np.sin(turn),
        w1 * np.sin(turn) + w2 * np.cos(turn),
    ]
    # The best line itself is a candidate, so there always is one.
    candidates = 2 * np.concatenate([best[None], np.column_stack(turned)[..., None]])
    z, y = objective.inputs @ candidates, objective.targets[:, 0].astype(np.int64)
    accuracies = accuracy(y, decide(z))
    largest_term = objective.loss.value(z, objective.targets).max(axis=-1)
    return candidates[np.where(accuracies == accuracies[0], largest_term, -1).argmax()]


VIEW = View(
    "binary/likelihood",
    compute,
    DataOptions("exams", features="two", rows=12, most_rows=40, noise=1.3, seed=1492, test=None),
    controls=(),
    dragged=(
        Number("factors", 0, 0, MOST_FACTORS, 1, live=True),
        Number("point_x", None, -1e30, 1e30, live=True, depends_on=(*ROWS, "edits")),
        Number("point_y", None, -1e30, 1e30, live=True, depends_on=(*ROWS, "edits")),
    ),
    source=(CrossEntropy.value, Objective.mean_loss),
    exercises=("factors=12", "factors=6000"),
)
