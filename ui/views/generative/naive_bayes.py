"""Which class is (1, 1)?"""

from fractions import Fraction
from math import prod

import numpy as np

from core import fit_bernoulli, fit_logistic
from core.bernoulli import BernoulliModel, exact_factors
from core.links import sigmoid
from core.metrics import accuracy
from ui.charts import chart
from ui.fits import RESCUE_PENALTY, Descent, NaiveBayes, frame_steps, make_design
from ui.offers import THIRTEEN_ROWS, Offer
from ui.parts.counts import bar_panel, bars
from ui.parts.curves import Curve, history
from ui.parts.plane import one_line
from ui.scene import Scene
from ui.settings import ITERATIONS, Choice, Counts, Flag, Number, Priors, Settings, ladder, usable
from ui.stage.film import Clock, Film, Key, Panel, Say, Track, Values, table
from ui.stage.layouts import ALONE, MAIN_AND_TWO
from ui.text import Problem
from ui.view import Show, View

ASKED = np.array([1.0, 1.0])


def show(scene: Scene, settings: Settings) -> Show:
    rows = scene.train
    if not rows.counts.all():
        raise Problem("empty_class", name=scene.class_names[rows.counts.argmin()])
    values: Values = {
        "crowd": 3 * len(rows.y),
        "n1": rows.counts[1],
        "n2": rows.counts[0],
        "vote": settings.vote,
    }
    if not settings.reveal:
        reading = Say("reading.ask" if settings.vote == "none" else "reading.voted")
        return Show(Film(ALONE, [_rows(scene)], values | {"reading": reading, "formula": Say("formula.ask")}))

    given, smoothing = usable(settings.prior, 2), Fraction(settings.smoothing).limit_denominator(100)
    first = (
        Fraction(given[1] / sum(given)).limit_denominator(1000)
        if given
        else Fraction(int(rows.counts[1]), len(rows.y))
    )
    factors = [
        [prior, *own]
        for prior, own in zip(
            (1 - first, first), exact_factors(rows.X, rows.y, ASKED, smoothing), strict=True
        )
    ]
    joint = [prod(own) for own in factors]
    posterior = joint[1] / sum(joint) if any(joint) else None

    descent = Descent(
        scene, make_design(scene, scaled=False), np.zeros((3, 1)), 1.0, settings.steps, l2=settings.l2
    )
    steps = frame_steps(settings.steps)
    f = sigmoid(descent.run.path[steps].sum(axis=(1, 2)))
    drawn = [Curve(f, name="key.logistic")]
    if posterior is not None:
        drawn.append(Curve(np.full(len(steps), float(posterior)), "rival", True, "key.naive_bayes"))
    heights = np.array([float(joint[1]), float(joint[0])])
    products = bars(
        heights, ["C₁", "C₂"], ["c1", "c0"], "bar.fraction", fraction=[str(joint[1]), str(joint[0])]
    )
    panels = [
        _rows(scene),
        bar_panel("joint", 2, {"bars": products}, top=heights.max() or 1),
        history("verdict", steps, drawn, percent=True, target=0.5),
    ]
    values |= {
        "first": " · ".join(map(str, factors[1])),
        "second": " · ".join(map(str, factors[0])),
        "fraction": str(posterior),
        "bayes": float(posterior or 0),
        "bayes_verdict": _verdict(posterior or 0),
        "step": Track(steps),
        "f": Track(f),
        "verdict": Track([_verdict(p) for p in f]),
        "smoothing": settings.smoothing,
        "formula": [
            Say("formula.undefined" if posterior is None else "formula.bayes"),
            *[Say("formula.smoothing")] * (smoothing > 0),
        ],
    }
    values |= _all_votes(scene) if scene.name != THIRTEEN_ROWS else {}
    seen = (rows.X[rows.y == 0] == ASKED).all(axis=1).any()
    causes = {
        "penalty": settings.l2 > 0,
        "zero_prior": first in (0, 1),
        "zero_count": not all(joint),
        "all_votes": scene.name != THIRTEEN_ROWS,
        "independence": not seen and rows.X[rows.y == 0].max(axis=0).min() == 1,
    }
    because = [Say(f"because.{cause}") for cause, holds in causes.items() if holds][:1]
    values["reading"] = (
        [Say("reading.undefined")] if posterior is None else [Say("reading.verdicts"), *because]
    )
    bayes = NaiveBayes(
        rows, fit_bernoulli(rows.X, rows.y, smoothing=settings.smoothing, priors=given), settings.smoothing
    )
    return Show(
        Film(MAIN_AND_TWO, panels, values, Clock("step", len(steps))),
        {"logistic": descent, "naive_bayes": bayes},
    )


def _verdict(p: float | Fraction) -> Say:
    return Say("verdict.tie" if p == 0.5 else "verdict.first" if p > 0.5 else "verdict.second")


def _rows(scene: Scene) -> Panel:
    """Every training row as a mark in the cell of its two features."""
    rows, places, cells = scene.train, [], [(1, 1), (1, 0), (0, 1), (0, 0)]
    members = [np.sort(rows.y[np.equal(rows.X, cell).all(axis=1)])[::-1] for cell in cells]
    for cell, labels in zip(cells, members, strict=True):
        across = max(1, int(np.ceil(np.sqrt(2 * len(labels)))) if len(labels) > 4 else len(labels))
        line, column = np.divmod(np.arange(len(labels)), across)
        gap = min(0.17, 0.86 / across)
        places.append(
            cell
            + gap * np.column_stack([column - (across - 1) / 2, line.max(initial=0) / 2 - line])
            - [0, 0.06]
        )
    x, y = np.transpose(cells)
    first, second = ([int((labels == k).sum()) for labels in members] for k in (1, 0))
    values = {
        "boxes": table(
            x=x - 0.49,
            x2=x + 0.49,
            y=y - 0.49,
            y2=y + 0.49,
            colour=["accent", *["faint"] * 3],
            opacity=[0.14, 0.4, 0.4, 0.4],
        ),
        "points": table(x=np.vstack(places)[:, 0], y=np.vstack(places)[:, 1], label=np.concatenate(members)),
        "labels": table(
            x=x,
            y=y + 0.49,
            dy=0.9,
            x1=x,
            x2=y,
            first=first,
            second=second,
            text=Say("cell"),
            bold=[True, False, False, False],
        ),
        "xTicks": [0, 1],
        "yTicks": [0, 1],
        "xTitle": one_line(rows.feature_names[0]),
        "yTitle": one_line(rows.feature_names[1]),
        "largest": 2.5,
    }
    keys = [Key(f"{symbol}: {scene.class_names[k]}", f"c{k}", k) for k, symbol in ((1, "C₁"), (0, "C₂"))]
    return Panel(
        "rows",
        chart("boxes", "points", "labels", x="ticks", y="ticks"),
        (-0.5, 1.5, -0.5, 1.5),
        values,
        keys=keys,
    )


def _all_votes(scene: Scene) -> Values:
    source = scene.source.with_classes(scene.classes)
    train, test = source.with_rows(~scene.test), source.with_rows(scene.test)
    bayes, logistic = (
        fit_bernoulli(train.X, train.y, smoothing=1),
        fit_logistic(train.X, train.y, l2=RESCUE_PENALTY),
    )
    scores = {
        "all_bayes": accuracy(test.y, bayes.predict(test.X)),
        "all_logistic": accuracy(test.y, logistic.predict(test.X)),
    }
    return {**scores, "l2": RESCUE_PENALTY}


VIEW = View(
    "generative/naive_bayes",
    show,
    Offer(THIRTEEN_ROWS, (THIRTEEN_ROWS, "votes"), "two"),
    controls=(
        Flag("reveal", False),
        Choice("vote", "none", ("none", "1", "2")),
        Priors("prior", None),
        Number("smoothing", 0.0, 0, 3, 0.25),
        Number("l2", 0.0, 0, 0.3, stops=(0.0, *ladder(1e-3, 0.3))),
    ),
    folded=(Counts("counts", (1, 0, 0, 0, 0, 4, 4, 4), 20), ITERATIONS.at(1000)),
    source=(fit_bernoulli, BernoulliModel.scores),
    exercises=("reveal=on&prior=0.05", "reveal=on&l2=0.01", "reveal=on&data=votes"),
    idle=lambda settings: set() if settings.data == THIRTEEN_ROWS else {"counts"},
)
