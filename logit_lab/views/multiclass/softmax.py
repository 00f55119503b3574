"""Why not one sigmoid per class?"""

import numpy as np

from logit_lab.core.links import log_softmax, softmax
from logit_lab.core.losses import CrossEntropy
from logit_lab.engine.exercise import Amount, Exercise
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Dial, Film, Handle, Panel
from logit_lab.stage.layouts import ALONE, HALVES, MAIN_AND_TWO, Layout
from logit_lab.views.parts.counts import bar_panel
from logit_lab.views.parts.curves import level
from logit_lab.views.parts.drawings import diagram

SCORES = (3.0, 1.0, -3.0, 0.0, -1.0)
LARGEST, LARGEST_SHIFT = 5, 3
# The later panels may be diagrams, which need half a laptop's width and all of a phone's.
FOUR_PANELS = Layout(
    "'a b d' 1fr 'a c d' 1fr / 1.2fr 1fr 1.7fr", "'a a' 220px 't t' auto 'b c' 140px 'd d' 210px / 1fr 1fr"
)
FIVE_PANELS = Layout(
    "'a a b b c c' 4fr 'd d d e e e' 5fr / 1fr 1fr 1fr 1fr 1fr 1fr",
    "'a a' 200px 't t' auto 'b c' 140px 'd d' 200px 'e e' 200px / 1fr 1fr",
)
LAYOUT = Layout(
    "'a b c d' 4fr 'e e f f' 5fr / 1fr 1fr 1fr 1fr",
    "'a b' 180px 'c d' 160px 't t' auto 'e e' 200px 'f f' 200px / 1fr 1fr",
)


def compute(scene: None, settings: Settings) -> ViewResult:
    k, reach = settings.k, LARGEST + LARGEST_SHIFT + 2
    handles = [Handle(f"z{i + 1}", i, f"shifted{i + 1}", (f"z{i + 1}",)) for i in range(k)]
    zero = {"rules": level(0, -0.5, k - 0.5), "lift": 1.4}
    panels = [
        Panel(
            "scores",
            chart("rules", "bars", x="names", y="hidden"),
            (-0.5, k - 0.5, -reach, reach),
            zero,
            handles=handles,
        ),
        bar_panel("sigmoids", k),
        bar_panel("powers", k),
        bar_panel("softmax", k),
        # The follower sets their height, to suit K.
        *(
            diagram(
                name, 27, 12, wiring="boxes lines dots labels", outputs="boxes lines labels", total="labels"
            )
            for name in ("neurons", "network")
        ),
    ]
    values = {"k": k, "truth": settings.truth - 1, "limit": LARGEST}
    dial = Dial("shift", -LARGEST_SHIFT, LARGEST_SHIFT, 0.1)
    return ViewResult(
        Film(
            LAYOUT,
            panels,
            values,
            dials=[dial],
            follower="multiclass/softmax",
            opening=("scores", "sigmoids", "softmax"),
            fewer=(ALONE, HALVES, MAIN_AND_TWO, FOUR_PANELS, FIVE_PANELS),
        )
    )


def _cost_of_lowering_the_truth(request: FilmRequest) -> float:
    z, label = np.array(SCORES[:3]), np.eye(3)[request.settings.truth - 1]
    return np.diff(CrossEntropy(softmax).value(np.array([z, z - label]), label))[0]


VIEW = View(
    "multiclass/softmax",
    compute,
    None,
    controls=(Number("k", 3, 2, len(SCORES), 1), Number("truth", 1, 1, len(SCORES), 1, at_most="k")),
    dragged=(
        *(Number(f"z{i + 1}", z, -LARGEST, LARGEST, live=True) for i, z in enumerate(SCORES)),
        Number("shift", 0.0, -LARGEST_SHIFT, LARGEST_SHIFT, live=True),
    ),
    source=(softmax, log_softmax),
    exercises=(
        Exercise("shift=0"),
        Exercise("k=2", Amount(np.log(0.88 / 0.12), 0.1), panels="scores,softmax"),
        Exercise("truth=3", Amount(_cost_of_lowering_the_truth, 0.05), panels="scores,softmax"),
    ),
)
