"""Can the machine find the line?"""

from functools import partial

from logit_lab.core import LinearModel
from logit_lab.core.objective import Objective
from logit_lab.core.optimisers import OPTIMISERS, batch_descent
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Amount, Exercise, Goal, least_that_learns
from logit_lab.engine.fits import Descent, make_design
from logit_lab.engine.initial_weights import wrong_start
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import (
    ITERATIONS,
    LEARNING_RATE,
    PAUSED_STEP,
    PENALTY,
    Choice,
    Flag,
    Number,
    Settings,
)
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Boundary, Field, Film, Key, Say
from logit_lab.stage.layouts import MAIN_AND_ONE
from logit_lab.views.parts.plane import (
    class_keys,
    editor,
    line_values,
    linear,
    marker_keys,
    plane,
    plane_values,
)
from logit_lab.views.parts.training import Training


def compute(scene: Scene, settings: Settings) -> ViewResult:
    design = make_design(scene, settings.degree, settings.scaling)
    start = wrong_start(scene, design)
    descent = Descent(
        scene, design, start, settings.lr, settings.steps, l2=settings.l2, optimiser=settings.optimiser
    )
    training = Training(descent)
    values = (
        plane_values(scene) | training.values() | {"model": training.model(), "start": linear(design, start)}
    )
    if settings.degree == 1:
        values |= line_values(
            design.inner.in_original_units(LinearModel.from_theta(descent.run.path[training.steps]))
        )
        function = Say("line.one" if values["oneFeature"] else "line.two")
    else:
        values |= {"terms": len(start) - 1, "degree": settings.degree}
        function = Say("polynomial")
    values |= training.reading(can_standardise=not settings.scaling)
    field = Field(boundaries=(Boundary("start", "muted", dashed=True, width=1.2), Boundary()))
    keys = [*class_keys(scene), *marker_keys(scene, field), Key(Say("key.start"), "muted", "dashed")]
    panels = [plane(scene, field=field, keys=keys, editor=editor(scene)), training.panel("loss")]
    film = Film(MAIN_AND_ONE, panels, values | {"formula": [function, Say("losses")]}, training.clock)
    return ViewResult(film, {"logistic": descent})


VIEW = View(
    "binary/train",
    compute,
    DataOptions("exams"),
    controls=(LEARNING_RATE.at(1.0), ITERATIONS.at(500), Number("degree", 1, 1, 8, 1)),
    folded=(Choice("optimiser", "batch", tuple(OPTIMISERS)), PENALTY, Flag("scaling", True)),
    dragged=(PAUSED_STEP,),
    mix_in_sight=True,
    source=(batch_descent, Objective.gradient),
    exercises=(
        Exercise(
            "data=xor&names=exams",
            Amount(partial(least_that_learns, "degree"), 0),
            controls=("degree",),
            panels="plane",
        ),
        Exercise("data=exams&scaling=off&lr=0.01&steps=1000", controls=("lr", "steps")),
        Exercise(
            "data=moons&rows=100&noise=2&test=0.5&degree=8&optimiser=adam&lr=0.3&steps=3000",
            Goal("l2=0.01", least={"step": 3000, "train_loss": 0.25, "train_accuracy": 0.9}),
            controls=("l2",),
            panels="plane",
            hide="reading",
        ),
    ),
    idle=lambda settings: {"lr"} if settings.optimiser == "newton" else set(),
)
