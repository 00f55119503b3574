"""Which species is a new penguin? The home page's picture."""

from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.fits import Descent, make_design
from logit_lab.engine.initial_weights import wrong_start
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Field, Film, Handle, Say
from logit_lab.stage.layouts import Layout
from logit_lab.views.parts.counts import bar_panel
from logit_lab.views.parts.plane import class_keys, plane, plane_values, points, probe_start
from logit_lab.views.parts.training import Training

LAYOUT = Layout("'a b' 1fr / 3.1fr 1fr", "'a' 265px 'b' 92px 't' auto / 1fr")
PENGUIN = Handle("penguin", "probe_x", "probe_y")


def compute(scene: Scene, settings: Settings) -> ViewResult:
    design = make_design(scene)
    training = Training(
        Descent(scene, design, wrong_start(scene, design), rate=1.0, steps=200), most_frames=40
    )
    field, keys = Field(rings="none"), class_keys(scene)
    panels = [
        plane(scene, field=field, over=("labels",), keys=keys, handles=[PENGUIN], click_moves=True),
        bar_panel("chances", len(scene.class_names)),
    ]
    values = plane_values(scene) | training.values() | probe_start(scene, 0.23, 0.675)
    values |= {"model": training.model(), "exact": training.model(glide=False), "reading": Say("reading")}
    # Hollow test points would need a key, and nothing here is about testing.
    values["points"] = points(scene, test=False)
    return ViewResult(Film(LAYOUT, panels, values, training.clock, follower="new_penguin"))


VIEW = View("home", compute, DataOptions("penguins", most_classes=3))
