"""Is 0.5 sacred?"""

import numpy as np

from logit_lab.core import metrics
from logit_lab.core.arrays import Floats
from logit_lab.core.links import sigmoid
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise, Goal
from logit_lab.engine.fits import Design, best_fit
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Field, Film, Handle, Panel, Say, Track, table
from logit_lab.stage.layouts import MAIN_AND_FOUR
from logit_lab.views.parts.counts import confusion_panel
from logit_lab.views.parts.curves import upright
from logit_lab.views.parts.plane import linear, plane, plane_values, points, require_test_rows, rescue_note

THRESHOLDS = np.arange(1, 100) / 100
UNIT_BOX = (0, 1, 0, 1.02)
DIAGONAL = table(x=0, y=0, x2=1, y2=1, colour="muted", dashed=True, width=1)


def compute(scene: Scene, settings: Settings) -> ViewResult:
    require_test_rows(scene)
    best, y = best_fit(scene), scene.held_out.y
    z = best.model.scores(scene.scaler.apply(scene.held_out.X))[:, 0]
    levels = np.log(THRESHOLDS / (1 - THRESHOLDS))
    matrices = np.array([metrics.confusion(y, (z >= level).astype(np.int64), 2) for level in levels])
    swept = {
        "threshold": THRESHOLDS,
        "precision": metrics.precision(matrices),
        "recall": metrics.recall(matrices),
        "false_rate": metrics.false_positive_rate(matrices),
        "test_accuracy": matrices.trace(axis1=1, axis2=2) / len(y),
        "found": matrices[:, 1, 1],
        "false_alarms": matrices[:, 0, 1],
    }
    every = metrics.confusion_at_each_score(y, z)[1:]
    said, happened, counts = metrics.calibration(y, sigmoid(z), bins=5)
    calibration = {
        "rules": DIAGONAL,
        "marker": upright(Track(THRESHOLDS), 0, 1),
        "lines": table(x=said, y=happened, width=1.5),
        "dots": table(x=said, y=happened, size=0.4 + 0.7 * np.sqrt(counts / len(y))),
    }
    panels = [
        plane(scene, field=Field(rings="test")),
        confusion_panel(matrices, scene.class_names, [Say(f"outcome.{k}") for k in ("tn", "fp", "fn", "tp")]),
        Panel(
            "calibration",
            chart("rules", "rules:marker", "lines", "dots"),
            UNIT_BOX,
            calibration,
            handles=[Handle("threshold", "threshold", 0.88)],
        ),
        _curve("roc", metrics.roc_curve(y, z), (swept["false_rate"], swept["recall"]), (0, 1)),
        _curve(
            "precision",
            (metrics.recall(every), metrics.precision(every)),
            (swept["recall"], swept["precision"]),
            (y.mean(),) * 2,
        ),
    ]
    values = plane_values(scene) | {name: Track(column) for name, column in swept.items()}
    values |= {
        "points": points(scene, opacity=np.where(scene.test, 1, 0.3)),
        "model": linear(Design(scene.scaler), best.model.theta) | {"level": Track(levels, glide=True)},
        "positives": y.sum(),
        "auc": metrics.roc_auc(y, z),
        "baseline": np.mean(y == scene.train.counts.argmax()),
        "majority": scene.class_names[scene.train.counts.argmax()],
        "l2": best.l2,
        "formula": [Say("formula.precision"), Say("formula.recall")],
        "reading": [Say("reading"), *rescue_note(best.l2)],
    }
    film = Film(
        MAIN_AND_FOUR, panels, values, Clock("threshold", len(THRESHOLDS)), opening=("plane", "confusion")
    )
    return ViewResult(film, {"logistic": best}, {"thresholds": swept})


def _curve(
    name: str, curve: tuple[Floats, Floats], now: tuple[Floats, Floats], chance: tuple[float, float]
) -> Panel:
    values = {
        "rules": table(x=0, y=chance[0], x2=1, y2=chance[1], colour="muted", dashed=True, width=1),
        "lines": table(x=curve[0], y=curve[1], width=2),
        "dots": table(x=Track(now[0]), y=Track(now[1]), colour="accent", size=0.9),
    }
    return Panel(name, chart("rules", "lines", "dots"), UNIT_BOX, values)


VIEW = View(
    "binary/evaluate",
    compute,
    DataOptions("gaussians", rows=400, noise=1.4, mix=(0.85, 0.15), test=0.5),
    controls=(),
    dragged=(Number("threshold", 0.5, 0.01, 0.99, live=True),),
    mix_in_sight=True,
    source=(metrics.confusion_at_each_score, metrics.roc_auc, metrics.calibration),
    exercises=(
        Exercise(
            "data=breast_cancer",
            Goal("threshold=0.1", least={"recall": 0.95, "precision": 0.6}),
            panels="plane",
        ),
        Exercise("data=gaussians&prior=0.03&noise=2.5"),
    ),
)
