"""Where would you draw the line? A lecture's class draws, and gradient descent then overtakes them."""

from dataclasses import replace

from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.fits import Descent, make_design
from logit_lab.engine.initial_weights import wrong_start
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import ITERATIONS, LEARNING_RATE, PAUSED_STEP, ROWS, Choice, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Field, Film, Handle, Track
from logit_lab.stage.layouts import MAIN_AND_ONE
from logit_lab.views.parts.curves import Curve, history
from logit_lab.views.parts.plane import class_keys, plane, plane_values
from logit_lab.views.parts.training import Training

# A line is two points on it.
ENDS = ("from_x", "from_y", "to_x", "to_y")
_DESCENT = "shading,boundaries,trails,dots,transport"
PHASES = {
    "ask": {"phase": "ask", "panels": "plane", "hide": f"{_DESCENT},drawn_lines,handles,reading"},
    "vote": {"phase": "vote", "panels": "plane", "hide": f"{_DESCENT},reading"},
    "compare": {"phase": "compare", "panels": "all", "hide": f"{_DESCENT},handles"},
    "reveal": {"phase": "reveal", "panels": "all", "hide": "handles"},
}
# In a handout nobody has drawn a line.
ON_PAPER = {"panels": "plane", "hide": "buttons,handles,drawn_lines,reading"}
# An unsure start is wrong without a loss that dwarfs the class's.
START_LENGTH = 0.25


def compute(scene: Scene, settings: Settings) -> ViewResult:
    design = make_design(scene)
    descent = Descent(scene, design, START_LENGTH * wrong_start(scene, design), settings.lr, settings.steps)
    training = Training(descent)
    losses, given = descent.measure(scene.train, training.steps)
    left, right, bottom, top = scene.box
    across, low = right - left, bottom + 0.1 * (top - bottom)
    untouched = (left + 0.2 * across, low, right - 0.2 * across, low)
    values = plane_values(scene) | {
        "step": Track(training.steps),
        "loss": Track(losses),
        "right": Track((given == scene.train.y).sum(axis=-1)),
        "judged": len(scene.train.y),
        "model": training.model(),
        "last_step": training.steps[-1],
        "plane_box": scene.box,
        # A host with a class puts its lines here, each as its four ENDS.
        "class_lines": [],
        "untouched": untouched,
        **dict(zip(ENDS, untouched, strict=True)),
    }
    handles = [Handle(end, f"{end}_x", f"{end}_y", ENDS) for end in ("from", "to")]
    lines = plane(
        scene,
        field=Field(rings="none"),
        under=("rules:drawn_lines",),
        keys=class_keys(scene),
        handles=handles,
    )
    race = history("race", training.steps, [Curve(losses, name="key.descent", width=3.5)])
    race = replace(
        race,
        chart=chart("rules:drawn_losses", "trails", "dots", "labels:drawn_label", x="symlog"),
        box=(0, training.steps[-1], 0, 1.05 * max(losses.max(), 0.7)),
    )
    return ViewResult(Film(MAIN_AND_ONE, [lines, race], values, training.clock, follower="everyones_line"))


VIEW = View(
    "everyones_line",
    compute,
    DataOptions("exams", features="two", rows=60, test=None),
    controls=(LEARNING_RATE, ITERATIONS.at(1000)),
    dragged=(
        *(Number(name, None, -1e30, 1e30, live=True, depends_on=ROWS) for name in ENDS),
        Choice("phase", "reveal", tuple(PHASES), live=True),
        PAUSED_STEP,
    ),
)
