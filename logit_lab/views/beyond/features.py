"""Can a straight line split XOR?"""

from dataclasses import replace
from itertools import permutations

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.arrays import Floats
from logit_lab.core.features import distances, no_scaling, polynomial
from logit_lab.core.logistic import fit_stack
from logit_lab.core.metrics import accuracy
from logit_lab.core.model import decide
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import GOOD_ACCURACY, Exercise, Goal
from logit_lab.engine.fits import Design, Optimum
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import Choice, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Boundary, Clock, Field, Film, Handle, Say, Track, Values
from logit_lab.stage.layouts import Layout
from logit_lab.views.parts.plane import line_values, linear, marker_keys, plane, plane_values

SHARES = np.arange(51) / 50
# The new features often separate the classes, and then only a penalty keeps the weights finite.
PENALTY = 0.001
POWERS = {"product": np.array([[1, 0], [1, 1]]), "squares": np.array([[2, 0], [0, 2]])}
ANCHORS = ("a_x", "a_y", "b_x", "b_y")
# In standard deviations. The anchors start at the first two, and in a file they snap to any.
PLACES = 1.5 * np.array([[-1, -1], [1, 1], [-1, 1], [1, -1], [0, 0]])
LAYOUT = Layout("'a b' 1fr / 3fr 2fr", "'a' 260px 't' auto 'b' 230px / 1fr")


def compute(scene: Scene, settings: Settings) -> ViewResult:
    X, y, kind = scene.scaler.apply(scene.train.X), scene.train.y, settings.map
    anchors = _anchors(scene, settings)
    new = polynomial(X, POWERS[kind]) if kind in POWERS else distances(X, scene.scaler.apply(anchors))
    moved = X + SHARES[:, None, None] * (new - X)
    lines = fit_stack(moved, np.tile(y, (len(SHARES), 1)), l2=PENALTY)
    right = accuracy(y, decide(moved @ lines.w + lines.b[:, None]))

    phases = ["before", *["during"] * (len(SHARES) - 2), "after"]
    values = plane_values(scene) | line_values(lines) | dict(zip(ANCHORS, anchors.ravel(), strict=True))
    values |= {
        "glide": Track(SHARES),
        "share": Track(SHARES, glide=True),
        "destinations": new,
        "anchored": kind == "anchors",
        "fitted_anchors": anchors.ravel(),
        "line": linear(Design(no_scaling(2)), lines.theta),
        "model": _curve(scene, kind, lines, anchors),
        "right": Track(right),
        "right_before": right[0],
        "first": Say(f"first.{kind}"),
        "second": Say(f"second.{kind}"),
        "formula": Track([[Say("formula"), Say(f"phi.{phase}")] for phase in phases]),
        "reading": Track([Say(f"reading.{phase}") for phase in phases]),
    }
    titles = {f"{axis}Title": Track([Say(f"axis.{axis}.{phase}") for phase in phases]) for axis in "xy"}
    handles = [Handle(name, f"{name}_x", f"{name}_y", ANCHORS) for name in "ab" if kind == "anchors"]
    panels = [
        plane(scene, "space", Field("line", (Boundary("line"),), rings="none"), values=titles),
        plane(scene, over=("labels:anchors",), keys=marker_keys(scene, Field()), handles=handles),
    ]
    film = Film(LAYOUT, panels, values, Clock("glide", len(SHARES)), follower="beyond/features")

    shown = int(np.abs(SHARES - settings.glide).argmin())
    on_screen = replace(scene, dataset=replace(scene.dataset, X=moved[shown], feature_names=("phi1", "phi2")))
    fit = Optimum(on_screen.train, no_scaling(2), LinearModel.from_theta(lines.theta[shown]), PENALTY)
    pairs = permutations(scene.scaler.undo(PLACES), 2) if handles else ()
    snaps = [dict(zip(ANCHORS, np.ravel(pair).tolist(), strict=True)) for pair in pairs]
    return ViewResult(film, {"logistic": fit}, scene=on_screen, caveat="new_features", snaps=snaps)


def _anchors(scene: Scene, settings: Settings) -> Floats:
    """One in each row, in the data's units and inside the picture."""
    usual = scene.scaler.undo(PLACES[:2]).ravel()
    asked = [
        at if settings[name] is None else settings[name] for name, at in zip(ANCHORS, usual, strict=True)
    ]
    return np.reshape(asked, (2, 2)).clip(scene.box[::2], scene.box[1::2])


def _curve(scene: Scene, kind: str, lines: LinearModel, anchors: Floats) -> Values:
    """Each frame's line as a function of x: w·φ + b, where φ = (1 − t) x + t · the new features."""
    t = SHARES[:, None, None]
    old, new = LinearModel((1 - t) * lines.w, lines.b).theta, t * lines.w
    if kind in POWERS:
        powers = np.vstack([np.eye(2, dtype=int), POWERS[kind]])
        return linear(Design(scene.scaler, powers), np.concatenate([old, new], axis=1))
    weights = Track(new[..., 0], glide=True)
    units = {"kind": "distance", "parameters": scene.scaler.apply(anchors), "weights": weights}
    return linear(Design(scene.scaler), old) | {"units": units}


VIEW = View(
    "beyond/features",
    compute,
    # Every point moves in every frame, and 200 of them drop frames on a slow machine.
    DataOptions("xor", features="two", rows=100, noise=0.8, most_rows=300, test=None),
    controls=(Choice("map", "product", (*POWERS, "anchors")),),
    dragged=(
        Number("glide", 1.0, 0, 1, live=True),
        *(Number(name, None, -1e30, 1e30, depends_on=("data", "features")) for name in ANCHORS),
    ),
    mix_in_sight=True,
    source=(polynomial, distances),
    exercises=(
        Exercise(
            "data=circles&rows=200&map=product",
            Goal("map=squares", least={"right": 0.95}),
            controls=("map",),
        ),
        Exercise(
            "data=xor&rows=200&map=anchors&a_x=-1.5&a_y=-1.5&b_x=1.5&b_y=-1.5",
            Goal("b_x=1.5&b_y=1.5", least={"right": GOOD_ACCURACY}),
            panels="plane",
        ),
    ),
)
