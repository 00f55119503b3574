"""Which class is (1, 1)?"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

import numpy as np

from logit_lab.core import fit_bernoulli
from logit_lab.core.bernoulli import BernoulliModel, exact_factors
from logit_lab.core.links import sigmoid
from logit_lab.core.logistic import fit_stack
from logit_lab.core.metrics import accuracy
from logit_lab.data import Dataset
from logit_lab.engine.data_options import THIRTEEN_ROWS, DataOptions
from logit_lab.engine.exercise import Amount, Exercise, on_screen
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import RESCUE_PENALTY, Descent, Fit, NaiveBayes, make_design
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import (
    ITERATIONS,
    MODEL_PRIORS,
    PAUSED_STEP,
    Choice,
    Counts,
    Flag,
    Number,
    Settings,
    ladder,
    usable,
)
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import Problem
from logit_lab.stage.film import Clock, Film, Panel, Say, Track, Values
from logit_lab.stage.layouts import ALONE, MAIN_AND_TWO
from logit_lab.views.parts.cells import cell_panel
from logit_lab.views.parts.counts import bar_panel, bars
from logit_lab.views.parts.curves import Curve, history
from logit_lab.views.parts.training import frame_steps

ASKED = np.array([1.0, 1.0])
FIRST, SECOND, TIE = (Say(f"verdict.{key}") for key in ("first", "second", "tie"))
VOTES = {"1": FIRST, "2": SECOND}
# Descent only approaches a tie, so a probability that is ½ to this many places counts as one.
TIE_PLACES = 4


@dataclass(frozen=True)
class Working:
    """Naive Bayes on the asked row, in exact fractions. For each class: the prior, then each share."""

    factors: list[list[Fraction]]

    @property
    def joint(self) -> list[Fraction]:
        return [prod(own, start=Fraction(1)) for own in self.factors]

    @property
    def posterior(self) -> Fraction | None:
        return self.joint[1] / sum(self.joint) if any(self.joint) else None


def compute(scene: Scene, settings: Settings) -> ViewResult:
    rows = scene.train
    if not rows.counts.all():
        raise Problem("empty_class", name=scene.class_names[rows.counts.argmin()])
    by_name = settings.names == "exams" and scene.name == THIRTEEN_ROWS
    symbols = scene.class_names if by_name else ("C₂", "C₁")
    cells = cell_panel(scene, symbols)
    values: Values = {
        "c1": symbols[1],
        "c2": symbols[0],
        "any_class": Say("any_class") if by_name else "C",
        "crowd": 3 * len(rows.y),
        "n1": rows.counts[1],
        "n2": rows.counts[0],
    }
    vote = VOTES.get(settings.vote)
    values |= {"vote": vote} if vote else {}
    if not settings.reveal:
        reading = Say("reading.voted" if vote else "reading.ask")
        return ViewResult(Film(ALONE, [cells], values | {"reading": reading, "formula": Say("formula.ask")}))

    priors = usable(settings.prior, 2)
    working = _work_out(rows, priors, settings.smoothing)
    bayes = fit_bernoulli(rows.X, rows.y, smoothing=settings.smoothing, priors=priors)
    design = make_design(scene, scaled=False)
    descent = Descent(scene, design, np.zeros((3, 1)), 1.0, settings.steps, l2=settings.l2)
    steps = frame_steps(settings.steps)
    f = sigmoid(descent.run.path[steps].sum(axis=(1, 2)))

    drawn = [Curve(f, name="key.logistic")]
    if working.posterior is not None:
        drawn.append(Curve(np.full(len(steps), float(working.posterior)), "rival", True, "key.naive_bayes"))
    panels = [
        cells,
        _products(working, symbols),
        history("verdict", steps, drawn, percent=True, target=0.5),
    ]
    rounded = f.round(TIE_PLACES)
    verdicts = [_verdict(p) for p in rounded]
    outcome = Say("reading.undefined" if working.posterior is None else "reading.verdicts")
    cause = _cause(scene, working, settings.l2)
    values |= _formula(working, settings.smoothing) | {
        "step": Track(steps),
        "f": Track(f),
        "verdict": Track(verdicts),
        "f_format": Track([_format(p) for p in rounded]),
        "reading": Track([[outcome, *_agreement(vote, working, verdict), *cause] for verdict in verdicts]),
    }
    if not all(working.joint):
        values["excluded"] = SECOND if working.joint[1] else FIRST
    values |= _all_votes(scene) if scene.name != THIRTEEN_ROWS else {}
    fits: dict[str, Fit] = {"logistic": descent, "naive_bayes": NaiveBayes(rows, bayes, settings.smoothing)}
    return ViewResult(Film(MAIN_AND_TWO, panels, values, Clock("step", len(steps))), fits)


def _work_out(rows: Dataset, priors: tuple[float, ...] | None, smoothing: float) -> Working:
    first = Fraction(int(rows.counts[1]), len(rows.y))
    if priors:
        first = _as_typed(priors[1]) / sum(map(_as_typed, priors))
    shares = exact_factors(rows.X, rows.y, ASKED, _as_typed(smoothing))
    return Working([[prior, *own] for prior, own in zip((1 - first, first), shares, strict=True)])


def _as_typed(number: float) -> Fraction:
    """0.07 is 7/100, and not the binary fraction nearest to it."""
    return Fraction(f"{number:.12g}")


def _is_short(fraction: Fraction) -> bool:
    """Nobody can read 390784/409309 as a probability."""
    return fraction.denominator <= 1000


def _products(working: Working, symbols: tuple[str, ...]) -> Panel:
    joint = working.joint[::-1]
    heights = np.array(joint, dtype=float)
    texts = [str(product) if _is_short(product) else f"{float(product):.3g}" for product in joint]
    products = bars(heights, symbols[::-1], ["c1", "c0"], "bar.fraction", fraction=texts)
    return bar_panel("joint", 2, {"bars": products}, top=heights.max() or 1)


def _formula(working: Working, smoothing: float) -> Values:
    second, first = (" · ".join(map(str, own)) for own in working.factors)
    posterior = working.posterior
    result = "undefined" if posterior is None else "bayes" if _is_short(posterior) else "decimal"
    return {
        "first": first,
        "second": second,
        "fraction": str(posterior),
        "bayes": float(posterior or 0),
        "bayes_format": _format(float(posterior or 0)),
        "bayes_verdict": _verdict(posterior or 0),
        "smoothing": smoothing,
        "formula": [
            Say(f"formula.{result}"),
            *[Say("formula.smoothing")] * (smoothing > 0),
        ],
    }


def _agreement(vote: Say | None, working: Working, logistic: Say) -> list[Say]:
    if vote is None:
        return []
    if working.posterior is not None and _verdict(working.posterior) == vote:
        return [Say("agrees.both" if logistic == vote else "agrees.naive_bayes")]
    return [Say("agrees.logistic" if logistic == vote else "agrees.neither")]


def _cause(scene: Scene, working: Working, l2: float) -> list[Say]:
    """The first of the causes that applies. A zero comes before the penalty, since it settles a verdict."""
    if working.posterior is None:
        return []
    second_class = scene.train.X[scene.train.y == 0]
    causes = {
        "zero_prior": working.factors[1][0] in (0, 1),
        "zero_count": not all(working.joint),
        "penalty": l2 > 0,
        "all_votes": scene.name != THIRTEEN_ROWS,
        "independence": second_class.any(axis=0).all() and not second_class.all(axis=1).any(),
    }
    return [Say(f"because.{cause}") for cause, holds in causes.items() if holds][:1]


def _verdict(p: float | Fraction) -> Say:
    return TIE if p == 0.5 else FIRST if p > 0.5 else SECOND


def _format(p: float) -> str:
    """Enough places to show which side of ½ a probability is on."""
    return f".{next((places for places in range(2, 16) if round(p, places) != 0.5), 2)}f"


def _all_votes(scene: Scene) -> Values:
    source = scene.source.with_classes(scene.classes)
    train, test = source.with_rows(~scene.test), source.with_rows(scene.test)
    bayes, logistic = (
        fit_bernoulli(train.X, train.y, smoothing=1),
        fit_stack(train.X, train.y, l2=RESCUE_PENALTY),
    )
    scores = {
        "all_bayes": accuracy(test.y, bayes.predict(test.X)),
        "all_logistic": accuracy(test.y, logistic.predict(test.X)),
    }
    return {**scores, "l2": RESCUE_PENALTY}


def _prior_of_a_tie(request: FilmRequest) -> float:
    """With equal priors the posteriors are as the likelihoods, and the priors must make up for that."""
    return 1 - on_screen(replace(request, query={**request.query, "prior": "0.5"}))["bayes"]


VIEW = View(
    "generative/naive_bayes",
    compute,
    DataOptions(THIRTEEN_ROWS, (THIRTEEN_ROWS, "votes"), "two"),
    controls=(
        Flag("reveal", False),
        Choice("vote", "none", ("none", "1", "2"), depends_on=("data", "features", "pair")),
        MODEL_PRIORS,
        Number("smoothing", 0.0, 0, 3, 0.25),
        Number("l2", 0.0, 0, 0.3, stops=(0.0, *ladder(1e-3, 0.3))),
    ),
    folded=(Counts("counts", (1, 0, 0, 0, 0, 4, 4, 4), 20), ITERATIONS.at(1000)),
    dragged=(PAUSED_STEP,),
    source=(fit_bernoulli, BernoulliModel.scores),
    exercises=(
        Exercise("reveal=on&prior=0.05", Amount(_prior_of_a_tie, 0.01), controls=("prior",), panels="joint"),
        Exercise("reveal=on&l2=0.01", controls=("l2",), panels="verdict", hide="reading"),
        Exercise("reveal=on&data=votes&panels=rows&hide=formula"),
    ),
    idle=lambda settings: set() if settings.data == THIRTEEN_ROWS else {"counts"},
)
