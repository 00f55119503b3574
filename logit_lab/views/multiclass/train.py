"""What shape are the regions?"""

import numpy as np

from logit_lab.core.links import softmax
from logit_lab.core.losses import CrossEntropy
from logit_lab.core.metrics import confusion
from logit_lab.engine.data_options import MOST_CLASSES, DataOptions
from logit_lab.engine.exercise import Exercise, MultipleChoice
from logit_lab.engine.fits import Descent, make_design
from logit_lab.engine.initial_weights import wrong_start
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import ITERATIONS, LEARNING_RATE, PAUSED_STEP, PENALTY, PROBE, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Film
from logit_lab.stage.layouts import MAIN_AND_THREE
from logit_lab.views.parts.counts import bar_panel, confusion_panel
from logit_lab.views.parts.plane import PROBE_HANDLE, plane, plane_values, probe_start
from logit_lab.views.parts.training import Training


def compute(scene: Scene, settings: Settings) -> ViewResult:
    design, classes = make_design(scene), len(scene.class_names)
    start = wrong_start(scene, design)
    if classes == 2:
        start = np.hstack([-start, start]) / 2
    descent = Descent(scene, design, start, settings.lr, settings.steps, CrossEntropy(softmax), settings.l2)
    training = Training(descent)
    _, predicted = descent.measure(scene.held_out, training.steps)
    matrices = np.array([confusion(scene.held_out.y, frame, classes) for frame in predicted])
    panels = [
        plane(scene, over=("labels",), handles=[PROBE_HANDLE]),
        confusion_panel(matrices, scene.class_names),
        bar_panel("probe", classes),
        training.panel("loss"),
    ]
    values = plane_values(scene) | training.values() | training.reading() | probe_start(scene, 0.72, 0.57)
    values |= {"model": training.model(), "exact": training.model(glide=False)}
    return ViewResult(
        Film(MAIN_AND_THREE, panels, values, training.clock, follower="multiclass/train"),
        {"softmax": descent},
    )


VIEW = View(
    "multiclass/train",
    compute,
    DataOptions("blobs", most_classes=MOST_CLASSES, blobs=4, noise=1.3, wants_several=True),
    controls=(LEARNING_RATE.at(1.0), ITERATIONS.at(300)),
    folded=(PENALTY.at(0.003),),
    dragged=(*PROBE, PAUSED_STEP),
    mix_in_sight=True,
    source=(softmax, CrossEntropy.value, CrossEntropy.slope),
    exercises=(
        Exercise("data=blobs&k=6", panels="plane,probe", hide="reading"),
        Exercise(
            "data=blobs&k=3&noise=2&prior=0.8,0.1,0.1",
            MultipleChoice(retry="border"),
            controls=("prior",),
            panels="plane",
            hide="formula,reading,labels,handles",
        ),
        Exercise("data=iris&l2=0&steps=3000", controls=("l2",), panels="plane", hide="reading"),
    ),
)
