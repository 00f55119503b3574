"""Where do separate classifiers disagree?"""

from typing import Literal

import numpy as np

from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.logistic import fit_stack
from logit_lab.core.losses import CrossEntropy
from logit_lab.core.objective import make_objective
from logit_lab.engine.data_options import MOST_CLASSES, DataOptions
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Design, Optimum, accuracy_on
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import PROBE, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Boundary, Field, Film, Key, Panel, Say, table
from logit_lab.stage.layouts import ALONE, PAIR, TRIPLE
from logit_lab.views.parts.plane import PROBE_HANDLE, class_keys, linear, plane, plane_values, probe_start

# Areas are counted at the middles of this many cells each way, which is good to a fraction of a percent.
GRID = 200


def compute(scene: Scene, settings: Settings) -> ViewResult:
    X, y, design = scene.scaler.apply(scene.train.X), scene.train.y, Design(scene.scaler)
    fits = {
        name: Optimum(
            scene.train, scene.scaler, fit_stack(X, y, l2=settings.l2, loss=loss), settings.l2, loss
        )
        for name, loss in (("one_vs_rest", CrossEntropy(sigmoid)), ("softmax", CrossEntropy(softmax)))
    }
    theta = fits["one_vs_rest"].model.theta
    if two_classes := theta.shape[1] == 1:
        theta = np.hstack([-theta, theta])

    left, right, bottom, top = scene.box
    middles = (np.arange(GRID) + 0.5) / GRID
    places = np.stack(
        np.meshgrid(left + middles * (right - left), bottom + middles * (top - bottom)), axis=-1
    ).reshape(-1, 2)
    z = design.inputs(places[:, : X.shape[1]]) @ theta[1:] + theta[0]
    claims = (z > 0).sum(axis=1)
    ranked = np.sort(z)
    third = ranked[:, -3] if z.shape[1] > 2 else -np.inf
    depths = {"twice": np.minimum(ranked[:, -2], -third), "nobody": -ranked[:, -1]}
    # A label goes where its region is deepest, but away from the edges, where it would be cut off.
    inside = (np.abs(places - places.mean(axis=0)) < np.ptp(places, axis=0) * [0.3, 0.44]).all(axis=1)
    spots = {
        name: places[np.where(inside, depth, -np.inf).argmax()]
        for name, depth in depths.items()
        if (depth[inside] > 0).any()
    }
    labels = table(
        x=[x for x, _ in spots.values()],
        y=[y for _, y in spots.values()],
        text=[Say(f"region.{name}") for name in spots],
        bold=True,
    )

    def side(
        name: str, model: str, shading: Literal["classes", "claims", "sum"], keys: list[Key], **layers: object
    ) -> Panel:
        field = Field(model, (Boundary(model, width=2.1 if shading != "sum" else 0.8),), shading, "none")
        return plane(scene, name, field, over=tuple(layers), keys=keys, handles=[PROBE_HANDLE], values=layers)

    sum_keys = [Key(Say("key.over"), "muted", 2), Key(Say("key.under"), "rival", 2)]
    panels = [
        side("separate", "sigmoids", "claims", [], labels=labels),
        side("total", "sigmoids", "sum", sum_keys),
        side("together", "model", "classes", class_keys(scene)),
    ]
    values = (
        plane_values(scene)
        | probe_start(scene, 0.9, 0.35)
        | {"twice": np.mean(claims > 1), "nobody": np.mean(depths["nobody"] > 0)}
    )
    values |= {f"{name}_accuracy": accuracy_on(scene.held_out, fit) for name, fit in fits.items()}
    values |= {
        "sigmoids": linear(design, theta, sigmoid),
        "model": linear(design, fits["softmax"].model.theta, softmax),
        "formula": [Say("formula.sigmoids"), Say("formula.softmax")],
        "reading": Say("reading.two" if two_classes else "reading.many"),
    }
    film = Film(
        TRIPLE,
        panels,
        values,
        follower="multiclass/one_vs_rest",
        opening=("separate", "together"),
        fewer=(ALONE, PAIR),
    )
    return ViewResult(film, fits)


VIEW = View(
    "multiclass/one_vs_rest",
    compute,
    DataOptions("blobs", most_classes=MOST_CLASSES, rows=100, wants_several=True),
    controls=(Number("l2", 0.01, 1e-4, 1, stops=ladder(1e-4, 1, (1, 3))),),
    dragged=PROBE,
    source=(make_objective, CrossEntropy.value),
    exercises=(Exercise("data=blobs&k=3", panels="separate"), Exercise("data=iris")),
)
