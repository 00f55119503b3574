"""Why is it called cross-entropy?"""

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.links import softmax
from logit_lab.core.losses import CrossEntropy
from logit_lab.engine.data_options import NAMES
from logit_lab.engine.exercise import Amount, Exercise
from logit_lab.engine.settings import Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Dial, Film, Handle, Key, Panel, Say, Track, table
from logit_lab.stage.layouts import MAIN_AND_TWO

PREDICTIONS = np.arange(1, 100) / 100
LABELS = np.arange(21) / 20
SYMBOLS = ("C₁", "C₂", "C₃", "C₄", "C₅")


def compute(scene: None, settings: Settings) -> ViewResult:
    k, loss = settings.k, CrossEntropy(softmax)
    p, q = _distributions(LABELS, k), _distributions(PREDICTIONS, k)
    # The softmax of ln q is q. In the entropy, a class with p = 0 adds nothing.
    losses = loss.value(np.log(q), p[:, None])
    entropies = loss.value(np.log(p.clip(min=1e-300)), p) + 0.0
    top, second = 1.05 * float(losses.max()), k + 0.6
    headings = table(
        x=[(k - 1) / 2, second + (k - 1) / 2],
        y=1.27,
        text=[Say("label"), Say("prediction")],
        bold=True,
        room=0.48,
    )
    panels = [
        Panel(
            "pair",
            chart("bars:label_bars", "bars:prediction_bars", "labels:headings", x="names", y="hidden"),
            (-0.6, second + k - 0.4, 0, 1.35),
            {"headings": headings, "lift": 1.5},
            handles=[Handle("f", second, "f"), Handle("target", 0, "target", ("target",))],
        ),
        Panel(
            "curve",
            chart("rules:entropy_floor", "lines:loss_curve", "rules:gap", "dots:least"),
            (0, 1, 0, top),
            {"xTitle": "f"},
            handles=[Handle("f", "f", "loss")],
            keys=[Key(Say("key.entropy"), "c2", "dashed"), Key(Say("key.divergence"), "rival", "solid")],
        ),
        Panel("terms", chart("bars:term_bars", x="names", y="hidden"), (-0.5, k - 0.5, 0, 1.15 * top)),
    ]
    names = [Say("pass"), Say("fail")] if settings.names == "exams" and k == 2 else list(SYMBOLS[:k])
    values = {
        "k": k,
        "class_names": names,
        "first_class": names[0],
        "second": second,
        "f": Track(PREDICTIONS),
        "q": Track(q),
        "frame": Track(np.arange(len(PREDICTIONS))),
        "predictions": PREDICTIONS,
        "targets": LABELS,
        "label_shares": p,
        "losses": losses,
        "entropies": entropies,
    }
    film = Film(
        MAIN_AND_TWO,
        panels,
        values,
        Clock("f", len(PREDICTIONS)),
        [Dial("target", 0, 1, stops=LABELS.tolist())],
        "loss_comparison/cross_entropy",
        opening=("pair", "curve"),
    )
    shown = np.abs(LABELS - settings.target).argmin()
    columns = {
        "y": np.full_like(PREDICTIONS, LABELS[shown]),
        "f": PREDICTIONS,
        "cross_entropy": losses[shown],
        "entropy": np.full_like(PREDICTIONS, entropies[shown]),
        "kl_divergence": (losses[shown] - entropies[shown]).clip(min=0),
    }
    return ViewResult(film, tables={"cross_entropy": columns})


def _distributions(first: Floats, classes: int) -> Floats:
    """C₁ has these probabilities, and the other classes share the rest equally."""
    return np.column_stack([first, *[(1 - first) / (classes - 1)] * (classes - 1)])


VIEW = View(
    "loss_comparison/cross_entropy",
    compute,
    None,
    controls=(Number("k", 2, 2, len(SYMBOLS), 1),),
    dragged=(Number("f", 0.3, 0.01, 0.99, live=True), Number("target", 1.0, 0, 1, live=True), NAMES),
    source=(CrossEntropy.value,),
    exercises=(
        Exercise("f=0.5", Amount(0.5**2, 0.01), panels="curve"),
        Exercise("target=0.7", Amount(-0.7 * np.log(0.7) - 0.3 * np.log(0.3), 0.005), panels="curve"),
        Exercise("k=4&f=0.4&panels=all", controls=("k",), panels="pair"),
    ),
)
