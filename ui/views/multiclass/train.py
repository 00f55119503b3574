"""What shape are the regions?"""

import numpy as np

from core.links import softmax
from core.losses import CrossEntropy
from core.metrics import confusion
from ui.fits import Descent, make_design
from ui.offers import MOST_CLASSES, Offer
from ui.parts.counts import bar_panel, confusion_panel
from ui.parts.plane import PROBE_HANDLE, plane, plane_values, probe_start
from ui.parts.training import Training
from ui.scene import Scene
from ui.settings import ITERATIONS, LEARNING_RATE, PENALTY, PROBE, Settings
from ui.stage.film import Film, Say
from ui.stage.layouts import MAIN_AND_THREE
from ui.starts import wrong_start
from ui.view import Show, View


def show(scene: Scene, settings: Settings) -> Show:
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
        training.loss_panel(),
    ]
    values = plane_values(scene) | training.values() | probe_start(scene, 0.72, 0.57)
    values |= {
        "model": training.model(),
        "reading": training.reading(),
        "exact": training.model(glide=False),
        "formula": [Say("softmax"), Say("losses")],
    }
    return Show(
        Film(MAIN_AND_THREE, panels, values, training.clock, follower="multiclass/train"),
        {"softmax": descent},
    )


VIEW = View(
    "multiclass/train",
    show,
    Offer("blobs", most_classes=MOST_CLASSES, blobs=4, noise=1.3),
    controls=(LEARNING_RATE.at(1.0), ITERATIONS.at(300)),
    folded=(PENALTY.at(0.003),),
    dragged=PROBE,
    source=(softmax, CrossEntropy.value, CrossEntropy.slope),
    exercises=("data=blobs&k=6", "data=blobs&k=3&noise=2&prior=0.8,0.1,0.1", "data=iris&l2=0&steps=3000"),
)
