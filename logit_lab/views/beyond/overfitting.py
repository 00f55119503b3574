"""How do we choose λ?"""

from functools import partial

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.core.features import polynomial_powers, standardiser
from logit_lab.core.logistic import minimise
from logit_lab.core.metrics import accuracy
from logit_lab.core.model import decide
from logit_lab.core.objective import make_objective, scores, with_ones
from logit_lab.core.validation import cross_validate, deal_folds
from logit_lab.data import Dataset
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.exercise import Exercise, Goal
from logit_lab.engine.fits import MOST_NEWTON_STEPS, Descent, Design
from logit_lab.engine.scene import Scene, whole_scene
from logit_lab.engine.settings import ROWS, Flag, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import Problem
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Dial, Field, Film, Key, Panel, Say, Track
from logit_lab.stage.layouts import Layout
from logit_lab.views.parts.plane import linear, plane, plane_values, points

PENALTIES = np.array(ladder(1e-6, 1, (1, 3)))
DEGREES = range(1, 7)
FOLDS = 5
# A validation loss within this share of the lowest is as good as the lowest.
MARGIN = 0.1
LAYERS = ("rules:marker", "lines:training", "lines:validation", "dots:now", "dots:validated", "labels:best")
LAYOUT = Layout("'a b' 1fr 'a c' 1fr / 3fr 2fr", "'a' 260px 't' auto 'b' 180px 'c' 180px / 1fr")

Fitted = tuple[Design, Floats]


def compute(scene: Scene, settings: Settings) -> ViewResult:
    train, tested = scene.train, settings.reveal
    if train.counts.min() < 2:
        raise Problem("cannot_validate", name=scene.class_names[train.counts.argmin()])
    fold = deal_folds(train.y, FOLDS)
    fitted = [_fit(degree, train.X, train.y) for degree in DEGREES]
    # Every table has a row for each degree and a column for each λ.
    training, _ = _measure(fitted, train)
    validation = np.array([cross_validate(partial(_learn, d), train.X, train.y, fold) for d in DEGREES])
    best = np.unravel_index(validation.argmin(), validation.shape)

    shown = scene if tested else whole_scene(train, scene.name)
    values = plane_values(shown) | {
        "penalties": PENALTIES,
        "models": [_models(*fit) for fit in fitted],
        "training_losses": training,
        "validation_losses": validation,
        "best_place": np.array(best),
        "best_degree": DEGREES[best[0]],
        "best_l2": PENALTIES[best[1]],
        "lowest": validation[best],
        "margin": MARGIN,
        "tested": tested,
        "formula": [Say("formula.training"), Say("formula.validation")],
    }
    if tested:
        test_losses, test_accuracies = _measure(fitted, scene.held_out)
        values |= {"test_losses": test_losses, "test_accuracies": test_accuracies, "reading": Say("tested")}
        values["points"] = points(scene, opacity=np.where(scene.test, 1, 0.3))
    else:
        misfit = np.where(training < training[best], "overfits", "underfits")
        verdicts = np.where(validation > (1 + MARGIN) * validation[best], misfit, "close")
        verdicts[best] = "best"
        values |= {"l2": Track(PENALTIES), "readings": [[Say(f"reading.{v}") for v in r] for r in verdicts]}

    # The follower sets each plot's height, to suit the curves in it.
    ticks = {"yTicks": [0, 0.25, 0.5, 1, 2, 5, 10, 30, 100, 1000, 10_000]}
    keys = [Key(Say("key.train"), "ink", "solid"), Key(Say("key.validation"), "rival", "solid")]
    panels = [
        plane(shown, field=Field(rings="test" if tested else "all"), box=scene.box),
        Panel(
            "penalty",
            chart(*LAYERS, x="log", y="symlog"),
            (PENALTIES[0], PENALTIES[-1], 0, 1),
            ticks | {"xTicks": PENALTIES[::4], "xFormat": "~f"},
            keys=keys,
        ),
        Panel(
            "degree",
            chart(*LAYERS, x="ticks", y="symlog"),
            (DEGREES[0], DEGREES[-1], 0, 1),
            ticks | {"xTicks": list(DEGREES)},
            keys=keys,
        ),
    ]
    # Once the test set is open, the sliders are gone: it judges one choice, and must not help to make it.
    clock = None if tested else Clock("l2", len(PENALTIES))
    dials = [] if tested else [Dial("degree", DEGREES[0], DEGREES[-1])]
    film = Film(LAYOUT, panels, values, clock, dials, "beyond/overfitting", opening=("plane", "penalty"))

    design, thetas = fitted[DEGREES.index(settings.degree)]
    l2 = float(PENALTIES[np.abs(PENALTIES - settings.l2).argmin()])
    fit = Descent(shown, design, np.zeros_like(thetas[0]), 1, MOST_NEWTON_STEPS, l2=l2, optimiser="newton")
    losses = {
        "degree": np.repeat(DEGREES, len(PENALTIES)),
        "l2": np.tile(PENALTIES, len(DEGREES)),
        "train_loss": training.ravel(),
        "validation_loss": validation.ravel(),
    }
    return ViewResult(film, {"logistic": fit}, {"validation": losses}, shown, None if tested else "sealed")


def _fit(degree: int, X: Floats, y: Labels) -> Fitted:
    """The best θ for each λ. The scaling is learned too, so it sees only these examples."""
    terms = Design(standardiser(X), polynomial_powers(X.shape[1], degree))
    design = Design(terms.inner, terms.powers, standardiser(terms.inputs(X)))
    objective = make_objective(design.inputs(X), y, l2=PENALTIES[:, None])
    return design, minimise(objective, np.tile(objective.zeros(), (len(PENALTIES), 1, 1)))


def _learn(degree: int, X: Floats, y: Labels, unseen: Floats) -> Floats:
    design, thetas = _fit(degree, X, y)
    return scores(with_ones(design.inputs(unseen)), thetas)


def _measure(fitted: list[Fitted], rows: Dataset) -> tuple[Floats, Floats]:
    """The mean loss without the penalty, and the accuracy."""
    on_rows = [(make_objective(design.inputs(rows.X), rows.y), thetas) for design, thetas in fitted]
    losses = [objective.mean_loss(thetas) for objective, thetas in on_rows]
    right = [accuracy(rows.y, decide(objective.inputs @ thetas)) for objective, thetas in on_rows]
    return np.array(losses), np.array(right)


def _models(design: Design, thetas: Floats) -> dict[str, object]:
    """The follower picks among the weights, since λ has no clock once it is chosen."""
    model = linear(design, thetas)
    return model | {"weights": model["weights"].track[..., 0]}


VIEW = View(
    "beyond/overfitting",
    compute,
    DataOptions("moons", features="two", rows=100, most_rows=300, noise=1.4, seed=10, test=0.5),
    controls=(Flag("reveal", False, depends_on=ROWS),),
    dragged=(
        Number("l2", float(PENALTIES[0]), PENALTIES[0], PENALTIES[-1], live=True),
        Number("degree", DEGREES[-1], DEGREES[0], DEGREES[-1], 1, live=True),
    ),
    source=(deal_folds, cross_validate),
    exercises=(
        Exercise(
            "degree=6&l2=1e-06",
            Goal("l2=0.01", least={"degree": 6}, most={"validation_loss": 0.3}),
            controls=("reveal",),
            panels="penalty",
            hide="reading",
        ),
        Exercise("data=xor&degree=1&l2=0.01"),
    ),
)
