"""What does each class's w look like?"""

import numpy as np

from logit_lab.core.features import Scaler
from logit_lab.core.links import log_softmax, softmax
from logit_lab.core.model import LinearModel
from logit_lab.core.objective import Objective, scores, with_ones
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.diagnosis import calming_advice, unrest
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Descent, Design
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import LEARNING_RATE, PAUSED_STEP, PENALTY, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Film, Panel, Say, Table, Tiles, Track, Values, table
from logit_lab.stage.layouts import WIDE_AND_TWO
from logit_lab.views.parts.training import Training, closing_words

DARKEST_PIXEL = 16
ACROSS = 4
MISTAKES_SHOWN = 2 * ACROSS


def compute(scene: Scene, settings: Settings) -> ViewResult:
    # Centred, so that a weight reads as "more ink here than in the average digit".
    design = Design(Scaler(scene.scaler.centre, np.full(64, float(DARKEST_PIXEL))))
    descent = Descent(scene, design, np.zeros((65, 10)), settings.lr, settings.steps, l2=settings.l2)
    training, test = Training(descent, most_frames=30), scene.held_out
    thetas = descent.run.path[training.steps]
    weights = thetas[:, 1:].mT
    # The early weights are small. A square root lets them be seen on the scale of the last ones.
    sizes = np.abs(weights).max(axis=(1, 2), keepdims=True).clip(min=1e-12)
    images = (1.6 * weights / np.sqrt(sizes * sizes.max())).clip(-1, 1).astype(np.float32)

    z = scores(with_ones(design.inputs(test.X)), thetas)
    surprise = -log_softmax(z)[:, np.arange(len(test.y)), test.y]
    said = z.argmax(axis=-1)
    worst = [
        order[guess[order] != test.y[order]][:MISTAKES_SHOWN]
        for order, guess in zip(np.argsort(-surprise), said, strict=True)
    ]
    mistakes = {
        "images": Track([(test.X[rows] / DARKEST_PIXEL).astype(np.float32) for rows in worst]),
        "labels": Track(
            [
                _captions([f"{test.y[i]} → {guess[i]}" for i in rows])
                for rows, guess in zip(worst, said, strict=True)
            ]
        ),
    }
    panels = [
        _tiles(
            "weights",
            3,
            True,
            {"images": Track(images, glide=True), "labels": _captions(list(scene.class_names))},
        ),
        _tiles("mistakes", 2, False, mistakes),
        training.panel("accuracy"),
    ]
    values = training.values() | {"wrong": Track((said != test.y).sum(axis=1)), "tested": len(test.y)}
    values |= _reading(training) | {"formula": [Say("formula"), Say("losses")]}
    return ViewResult(Film(WIDE_AND_TWO, panels, values, training.clock), {"softmax": descent})


def _reading(training: Training) -> Values:
    """A whole diagnosis needs the optimum of 650 weights, so only overshooting is reported."""
    trouble = unrest(training.descent)
    if not trouble:
        return {"reading": Say("reading")}
    advice, on_the_way = calming_advice(training.descent), [Say("reading")] * (len(training.steps) - 1)
    return {
        "reading": Track([*on_the_way, closing_words(trouble, advice)]),
        "advised": advice and advice.value,
    }


def _tiles(name: str, down: int, signed: bool, values: Values) -> Panel:
    spec = chart("labels", x="hidden", y="hidden")
    return Panel(name, spec, (0, 10 * ACROSS, -12 * down, 0), values, Tiles(ACROSS, down, signed), aspect=1.0)


def _captions(texts: list[str]) -> Table:
    row, column = np.divmod(np.arange(len(texts)), ACROSS)
    return table(x=10 * column + 5, y=-12 * row - 4, dy=-0.6, text=texts, bold=True)


VIEW = View(
    "multiclass/digits",
    compute,
    DataOptions("digits", ("digits",), "all", most_classes=10, most_rows=2000),
    controls=(LEARNING_RATE.at(2.0), Number("steps", 100, 1, 1000, 1, stops=ladder(1, 1000)), PENALTY),
    slow=True,
    dragged=(PAUSED_STEP,),
    source=(LinearModel.scores, softmax, Objective.gradient),
    exercises=(
        Exercise("steps=1", panels="weights"),
        Exercise("steps=1000&lr=10", controls=("steps",), panels="weights,accuracy"),
    ),
)
