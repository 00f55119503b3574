"""Where would a ball stop?"""

from itertools import product

import numpy as np

from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.core.metrics import accuracy
from logit_lab.core.objective import FixedBias
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise
from logit_lab.engine.fits import Descent, best_fit, make_design
from logit_lab.engine.initial_weights import turned_away
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import ITERATIONS, LEARNING_RATE, PAUSED_STEP, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Clock, Film, Handle, Say, Track
from logit_lab.stage.layouts import PAIR
from logit_lab.views.loss_comparison.losses import COLOURS, LOSSES
from logit_lab.views.parts.landscape import landscape
from logit_lab.views.parts.plane import linear, plane_values
from logit_lab.views.parts.training import frame_steps

FURTHEST = 100
SNAPS = np.linspace(-0.8, 0.8, 5)


def compute(scene: Scene, settings: Settings) -> ViewResult:
    best = best_fit(scene)
    design, optimum = make_design(scene), best.model.theta[:, 0]
    reach = min(FURTHEST, max(10, 1.3 * np.abs(optimum[1:]).max()))
    behind = 8 * turned_away(scene, 195)[:, 0]
    w = np.clip(
        [
            behind[j] if given is None else given
            for j, given in enumerate((settings.start_x, settings.start_y))
        ],
        -reach,
        reach,
    )
    start, steps = np.array([optimum[0], *w])[:, None], frame_steps(settings.steps)
    balls = {
        name: Descent(scene, design, start, settings.lr, settings.steps, loss, fixed_bias=True)
        for name, loss in LOSSES.items()
    }

    values = plane_values(scene) | {
        "model": linear(design, start),
        "bias": optimum[0],
        # On separable rows the loss may fall for ever, with no bottom.
        "shape": Say("shape.slope" if best.l2 else "shape.bowl"),
        "trained_from": w,
        "colours_of": COLOURS,
    }
    values |= {"start_x": w[0], "start_y": w[1], "step": Track(steps), "frame": Track(np.arange(len(steps)))}
    handle, panels = Handle("start", "start_x", "start_y", ("start_x", "start_y")), []
    for name, ball in balls.items():
        path = ball.run.path[:, 1:, 0]
        # A file holds one for each place of the start, and a drawing needs no more digits.
        drawn = path[steps].astype(np.float32)
        values |= {
            f"{name}_path": drawn,
            f"{name}_ball": Track(drawn, glide=True),
            f"{name}_moved": Track(np.linalg.norm(path[steps] - w, axis=1)),
            f"{name}_accuracy": Track(accuracy(scene.train.y, ball.measure(scene.train, steps)[1])),
        }
        box = (-reach, reach, -reach, reach)
        panels.append(
            landscape(
                name,
                ball.run.objective,
                optimum[0],
                box,
                "lines",
                "arrows",
                "dots",
                handles=[handle],
                click_moves=True,
            )
        )
    values["formula"] = [Say("formula")]
    film = Film(PAIR, panels, values, Clock("step", len(steps)), follower="loss_comparison/surface")
    snaps = [{"start_x": x, "start_y": y} for x, y in product(reach * SNAPS, repeat=2)]
    return ViewResult(film, balls, snaps=snaps)


VIEW = View(
    "loss_comparison/surface",
    compute,
    DataOptions("exams", features="two", rows=100, most_rows=200, noise=1.4, test=None),
    controls=(LEARNING_RATE, ITERATIONS.at(100)),
    dragged=(
        Number("start_x", None, -FURTHEST, FURTHEST),
        Number("start_y", None, -FURTHEST, FURTHEST),
        PAUSED_STEP,
    ),
    source=(CrossEntropy.value, SquaredError.value, FixedBias),
    exercises=(Exercise("start_x=0&start_y=0"), Exercise("steps=3000")),
)
