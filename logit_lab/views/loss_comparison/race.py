"""Same data, same start: which loss learns first?"""

from dataclasses import replace

import numpy as np

from logit_lab.core.logistic import fit_stack
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.core.metrics import accuracy
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise, MultipleChoice
from logit_lab.engine.fits import Descent, is_futile, make_design
from logit_lab.engine.initial_weights import turned_away
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import ITERATIONS, LEARNING_RATE, PAUSED_STEP, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Boundary, Clock, Field, Film, Say, Track
from logit_lab.stage.layouts import ALONE, PAIR, PAIR_OVER_BANNER, PAIR_OVER_PAIR
from logit_lab.views.loss_comparison.losses import COLOURS, LOSSES, curves
from logit_lab.views.parts.curves import history
from logit_lab.views.parts.plane import class_keys, linear, plane, plane_values
from logit_lab.views.parts.training import frame_steps

# The finishing line, as a share of the accuracy of the line with the lowest cross-entropy.
FINISH = 0.95


def compute(scene: Scene, settings: Settings) -> ViewResult:
    design, rows = make_design(scene), scene.train
    start = np.vstack([[0.0], settings.start * turned_away(scene, 165)])
    rates = {"cross_entropy": settings.lr, "squared_error": settings.lr * settings.boost}
    racers = {
        name: Descent(scene, design, start, rates[name], settings.steps, loss)
        for name, loss in LOSSES.items()
    }
    X = design.inputs(rows.X)
    best = float(accuracy(rows.y, fit_stack(X, rows.y).predict(X)))
    target = np.floor(100 * FINISH * best) / 100
    accuracies = {name: racer.training_accuracy() for name, racer in racers.items()}
    arrivals = {name: int((a >= target).argmax()) for name, a in accuracies.items() if (a >= target).any()}
    steps = np.union1d(frame_steps(settings.steps), np.array(list(arrivals.values()), dtype=np.int64))
    slopes = {
        name: np.linalg.norm(racer.run.objective.gradient(racer.run.path[steps]), axis=(1, 2))
        for name, racer in racers.items()
    }

    values = plane_values(scene) | {
        "step": Track(steps),
        "target": target,
        "lowest_loss_accuracy": best,
        "guessing": rows.counts.max() / len(rows.y),
        "formula": [Say(f"formula.{name}") for name in LOSSES],
    }
    planes = []
    for name, racer in racers.items():
        field = Field(name, (Boundary(name, COLOURS[name]),), rings="none")
        planes.append(plane(scene, name, field, keys=class_keys(scene)))
        values |= {
            name: linear(design, racer.run.path[steps]),
            f"{name}_accuracy": Track(accuracies[name][steps]),
            f"{name}_slope": Track(slopes[name]),
            f"{name}_arrival": arrivals.get(name),
            f"{name}_rate": rates[name],
        }
    arrived = [[name for name, arrival in arrivals.items() if arrival <= step] for step in steps]
    readings = [
        _reading(arrivals, names, [name for name in names if accuracies[name][step] < target])
        for step, names in zip(steps, arrived, strict=True)
    ]
    values["reading"] = Say("reading.futile") if is_futile(rows, best) else Track(readings)
    panels = [
        *planes,
        history(
            "accuracy",
            steps,
            curves({name: a[steps] for name, a in accuracies.items()}),
            percent=True,
            target=float(target),
        ),
        replace(history("slope", steps, curves(slopes), log=True), keys=()),
    ]
    clock, fewer = Clock("step", len(steps)), (ALONE, PAIR, PAIR_OVER_BANNER)
    return ViewResult(Film(PAIR_OVER_PAIR, panels, values, clock, fewer=fewer), racers)


def _reading(arrivals: dict[str, int], arrived: list[str], fallen: list[str]) -> list[Say]:
    """Steps that overshoot can carry a racer over the finishing line and back again."""
    standing = "both" if len(arrived) == 2 else (*arrived, "neither")[0]
    first = Say("reading.no_race" if set(arrivals.values()) == {0} else f"reading.{standing}")
    return [first, *[Say("fallen." + ("both" if len(fallen) == 2 else name)) for name in fallen[:1]]]


VIEW = View(
    "loss_comparison/race",
    compute,
    DataOptions("exams", rows=100, test=None),
    controls=(
        LEARNING_RATE,
        ITERATIONS.at(200),
        Number("start", 8.0, 0, 15, 0.5),
        Number("boost", 1.0, 1, 1000, stops=ladder(1, 1000)),
    ),
    dragged=(PAUSED_STEP,),
    mix_in_sight=True,
    source=(CrossEntropy.slope, SquaredError.slope),
    exercises=(
        Exercise("steps=3000", panels="accuracy,slope"),
        Exercise(
            "start=0", MultipleChoice(retry="push"), controls=("start",), panels="accuracy", hide="formula"
        ),
        Exercise("boost=30", controls=("start", "boost"), panels="accuracy"),
    ),
)
