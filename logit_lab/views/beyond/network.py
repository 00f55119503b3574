"""Can the machine learn the features?"""

from functools import partial

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.links import sigmoid
from logit_lab.core.metrics import accuracy
from logit_lab.core.model import decide
from logit_lab.core.network import Network, forward, layers, random_start
from logit_lab.core.training import train
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import GOOD_ACCURACY, Amount, Exercise, Goal, least_that_learns
from logit_lab.engine.fits import Design, TrainedNetwork
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import PAUSED_STEP, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Boundary, Clock, Field, Film, Key, Say, Track, Values
from logit_lab.stage.layouts import ALONE, Layout
from logit_lab.views.parts.curves import Curve, history, line_key
from logit_lab.views.parts.drawings import diagram
from logit_lab.views.parts.plane import class_keys, linear, marker_keys, plane, plane_values
from logit_lab.views.parts.training import frame_steps

# They are all trained, so that the reading can say whether another start does better.
STARTS = 4
# A run has stalled if its loss moves less than this in the second half, and ends on a slope less than this.
STALLED_FALL, STALLED_SLOPE = 0.02, 0.01
LAYOUT = Layout(
    "'a b d' 3fr 'a c d' 2fr / 3fr 2fr 2fr", "'a' 260px 't' auto 'b' 210px 'c' 150px 'd' 230px / 1fr"
)
THREE_PANELS = Layout("'a b' 1fr 'a c' 1fr / 3fr 2fr", "'a' 260px 't' auto 'b' 210px 'c' 200px / 1fr")
TWO_PANELS = Layout("'a b' 1fr / 3fr 2fr", "'a' 260px 't' auto 'b' 230px / 1fr")


def compute(scene: Scene, settings: Settings) -> ViewResult:
    network = Network(scene.scaler.apply(scene.train.X), scene.train.y)
    units, own = settings.units, settings.start - 1
    starts = np.array([random_start(2, units, seed) for seed in range(STARTS)])
    run = train(network, starts, settings.lr, settings.steps)
    steps = frame_steps(run.steps)
    path = run.path[steps]  # frames, starts, weights
    losses, right = network.value(path), accuracy(network.y, decide(forward(network.X, path)[1]))
    hidden, output = layers(path[:, own], 2)

    best = int(right[-1].argmax())
    ending = _ending(right[-1, own], right[-1, best], _has_stalled(network, run.path[:, own]))
    split = (units + 1) // 2
    values = plane_values(scene) | {
        "step": Track(steps),
        "model": _model(scene, hidden, output),
        "box_of_plane": scene.box,
        "train_loss": Track(losses[:, own]),
        "train_accuracy": Track(right[:, own]),
        "unit_count": units,
        "split": split,
        "after_split": split + 1,
        "starts": STARTS,
        "best_start": best + 1,
        "best_accuracy": right[-1, best],
        "good": GOOD_ACCURACY,
        "formula": [Say("formula.hidden"), Say("formula.output"), Say("losses")],
        "reading": Track([Say("reading.start"), *[Say("reading.running")] * (len(steps) - 2), Say(ending)]),
    }
    axes = {1: ("h1", "label"), 2: ("h1", "h2"), 3: ("first", "third")}.get(units, ("first", "rest"))
    others = [Curve(losses[:, k], "muted", width=1) for k in range(STARTS) if k != own]
    keys = [*class_keys(scene), *marker_keys(scene, Field()), Key(Say("key.unit"), "c2", "dashed")]
    signs = [line_key("key.above_zero", "c1"), line_key("key.below_zero", "c0")]
    panels = [
        plane(scene, over=("rules:units", "labels:unit_names"), keys=keys),
        plane(
            scene,
            "hidden",
            Field("line", (Boundary("line"),), rings="none"),
            keys=[],
            values={"xTitle": Say(f"axis.{axes[0]}"), "yTitle": Say(f"axis.{axes[1]}")},
        ),
        history("starts", steps, [*others, Curve(losses[:, own], name="key.own")]),
        diagram("diagram", 20, 15, signs, wires="lines", nodes="dots labels", numbers="labels"),
    ]
    film = Film(
        LAYOUT,
        panels,
        values,
        Clock("step", len(steps)),
        follower="beyond/network",
        opening=("plane", "hidden"),
        fewer=(ALONE, TWO_PANELS, THREE_PANELS),
    )
    shown = -1 if settings.step is None else np.abs(steps - settings.step).argmin()
    history_table = {"step": steps} | {f"loss_from_start_{k + 1}": losses[:, k] for k in range(STARTS)}
    fit = TrainedNetwork(scene.train, scene.scaler, run.path[: steps[shown] + 1, own], settings.lr)
    return ViewResult(film, {"network": fit}, _tables(network, fit.path[-1]) | {"starts": history_table})


def _has_stalled(network: Network, path: Floats) -> bool:
    """A few tiny steps move the loss little too, so the ground must also be flat."""
    fall = np.ptp(network.value(path[len(path) // 2 :: 1 + len(path) // 50]))
    return bool(fall < STALLED_FALL and np.linalg.norm(network.gradient(path[-1])) < STALLED_SLOPE)


def _ending(own: float, best: float, stalled: bool) -> str:
    if own >= GOOD_ACCURACY:
        return "reading.learned"
    if best < GOOD_ACCURACY:
        return "reading.none"
    return "reading.stuck" if stalled and best - own >= 0.1 else "reading.behind"


def _model(scene: Scene, hidden: Floats, output: Floats) -> Values:
    """The output unit has only its bias to add to the hidden units."""
    units = {
        "kind": "sigmoid",
        "parameters": Track(hidden.mT, glide=True),
        "weights": Track(output[:, 1:, 0], glide=True),
    }
    return linear(Design(scene.scaler, np.empty((0, 2), int)), output[:, :1]) | {"units": units}


def _tables(network: Network, theta: Floats) -> dict[str, Values]:
    """The network at the step on screen."""
    (hidden, output), (h, z) = layers(theta, 2), forward(network.X, theta)
    names = [f"h{j + 1}" for j in range(h.shape[1])]
    inputs = ["x1 (standardised)", "x2 (standardised)"]
    weights = {
        "from": [*(source for source in ("bias", *inputs) for _ in names), "bias", *names],
        "to": [*names * len(hidden), *["f"] * len(output)],
        "weight": theta,
    }
    columns = dict(zip([*inputs, *names], [*network.X.T, *h.T], strict=True))
    return {"network": weights, "hidden_units": columns | {"f": sigmoid(z[:, 0]), "y": network.y}}


VIEW = View(
    "beyond/network",
    compute,
    DataOptions("xor", features="two", most_rows=300, test=None),
    controls=(Number("units", 2, 1, 8, 1), Number("start", 1, 1, STARTS, 1)),
    folded=(
        Number("lr", 3.0, 0.01, 30, stops=ladder(0.01, 30)),
        Number("steps", 500, 1, 3000, 1, stops=ladder(1, 3000)),
    ),
    dragged=(PAUSED_STEP,),
    source=(forward, Network.gradient),
    exercises=(
        Exercise(
            "data=xor&names=exams&units=2&start=2",
            Goal("units=4", least={"train_accuracy": GOOD_ACCURACY}),
            controls=("units", "start"),
            panels="plane",
            hide="formula,reading",
        ),
        Exercise(
            "data=circles&units=2",
            Amount(partial(least_that_learns, "units"), 0),
            controls=("units",),
            panels="plane",
        ),
    ),
)
