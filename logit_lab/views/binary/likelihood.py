"""Two lines: which is better?"""

from dataclasses import replace

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.losses import CrossEntropy
from logit_lab.core.metrics import accuracy
from logit_lab.core.model import LinearModel, decide
from logit_lab.core.objective import Objective, make_objective
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Design, Fit, GivenLine, best_fit
from logit_lab.engine.scene import Scene, box_around
from logit_lab.engine.settings import ROWS, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Boundary, Box, Clock, Field, Film, Handle, Key, Panel, Say, Track
from logit_lab.stage.layouts import ALONE, LABELLED_PAIR_OVER_PAIR, PAIR, PAIR_OVER_BANNER, Layout
from logit_lab.views.parts.drawings import mixed
from logit_lab.views.parts.plane import class_keys, linear, plane, plane_values

MOST_FACTORS = 20_000
# In standard deviations.
FURTHEST_SHIFT = 1000
THESE_ROWS = (*ROWS, "edits")
LAYOUT = Layout(
    "'a a a b b b' 3fr 'c c d d e e' 2fr / 1fr 1fr 1fr 1fr 1fr 1fr",
    "'a a' 200px 'b b' 200px 't t' auto 'c d' 160px 'e e' 215px / 1fr 1fr",
)


def compute(scene: Scene, settings: Settings) -> ViewResult:
    best = best_fit(scene)
    objective = make_objective(scene.scaler.apply(scene.train.X), scene.train.y)
    rival = rival_line(objective, best.model.theta)
    worst = int(objective.loss.value(objective.inputs @ rival, objective.targets).argmax())
    rows = len(scene.ids)
    factors = rows * np.unique(np.geomspace(1, MOST_FACTORS / rows, 50).astype(int))
    box = box_around(scene.train.X, 0.16)

    def side(name: str) -> Panel:
        field = Field(f"model_{name}", (Boundary(f"model_{name}"),))
        moves = (f"shift_{name}", f"turn_{name}")
        handles = [Handle(move, f"{move}_x", f"{move}_y", moves) for move in moves]
        return plane(
            scene,
            name,
            field,
            over=("labels",),
            box=box,
            handles=[*handles, Handle("point", "point_x", "point_y", ("point_x", "point_y"))],
            keys=class_keys(scene),
        )

    underflow = chart("rules", "lines", "dots", "labels", x="log")
    keys = [Key("A", "ink", "solid"), Key("B", "rival", "dashed")]
    panels = [
        side("a"),
        side("b"),
        Panel("stack", chart("boxes", "labels", y="hidden"), (0, 1, 0, 2)),
        Panel("product", underflow, (rows, factors[-1], -800, 0), {"xTicks": [100, 1000, 10_000]}, keys=keys),
        Panel(
            "charge",
            chart(*mixed(cost="lines", charges="points rings", marker="lines dots labels")),
            (0, 1, 0, 5),
            handles=[Handle("p", "p", "p_cost", ("p",), layer="marker")],
            keys=class_keys(scene),
        ),
    ]
    values = plane_values(scene) | {
        "model_a": linear(Design(scene.scaler), best.model.theta),
        "model_b": linear(Design(scene.scaler), rival),
        "plot": box,
        "furthest": FURTHEST_SHIFT,
        "dragged": worst,
        "point_x": scene.train.X[worst, 0],
        "point_y": scene.train.X[worst, 1],
        "factors": Track(factors),
        "all_factors": factors,
        "formula": [Say("formula.a"), Say("formula.b")],
    }
    film = Film(
        LAYOUT,
        panels,
        values,
        Clock("factors", len(factors)),
        follower="binary/likelihood",
        opening=("a", "b"),
        fewer=(ALONE, PAIR, PAIR_OVER_BANNER, LABELLED_PAIR_OVER_PAIR),
    )
    shown = with_point_moved(scene, worst, (settings.point_x, settings.point_y), box)
    fits: dict[str, Fit] = {
        f"line_{name}": GivenLine(
            shown.train, scene.scaler, moved_line(theta, settings[f"turn_{name}"], settings[f"shift_{name}"])
        )
        for name, theta in (("a", best.model.theta), ("b", rival))
    }
    return ViewResult(film, fits | {"logistic": best if shown is scene else best_fit(shown)}, scene=shown)


def moved_line(theta: Floats, turn: float, shift: float) -> LinearModel:
    """Turned by some degrees about the middle of the data, and shifted along w. It stays as sharp."""
    b, w1, w2 = theta[:, 0]
    length, angle = np.hypot(w1, w2), np.arctan2(w2, w1) + np.radians(turn)
    moved = [b - shift * length, length * np.cos(angle), length * np.sin(angle)]
    return LinearModel.from_theta(np.array(moved)[:, None])


def with_point_moved(scene: Scene, row: int, place: tuple[float | None, ...], box: Box) -> Scene:
    """Like the stage, it keeps the point inside the picture."""
    if place == (None, None):
        return scene
    X = scene.dataset.X.copy()
    for axis, position in enumerate(place):
        if position is not None:
            X[row, axis] = np.clip(position, box[2 * axis], box[2 * axis + 1])
    return replace(scene, dataset=replace(scene.dataset, X=X))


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
        Number("p", 0.2, 0.01, 1, live=True),
        Number("point_x", None, -1e30, 1e30, live=True, depends_on=THESE_ROWS),
        Number("point_y", None, -1e30, 1e30, live=True, depends_on=THESE_ROWS),
        *(
            Number(f"{move}_{name}", 0.0, -most, most, live=True, depends_on=THESE_ROWS)
            for name in "ab"
            for move, most in (("turn", 180), ("shift", FURTHEST_SHIFT))
        ),
    ),
    source=(CrossEntropy.value, Objective.mean_loss),
    exercises=(
        Exercise("factors=12", panels="b"),
        Exercise("factors=6000", panels="product", hide="reading"),
    ),
)
