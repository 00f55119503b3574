"""When do assumptions help?"""

from dataclasses import replace

import numpy as np

from logit_lab.core.experiments import Outcome, Pool, Population, TwoGaussians, contest
from logit_lab.engine.data_options import MANY_FEATURES, MEASURED, UPLOAD, DataOptions
from logit_lab.engine.exercise import Exercise, MultipleChoice
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import Number, Presets, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import Problem
from logit_lab.engine.work_queue import tracked
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Film, Panel, Say, Table, Track, table
from logit_lab.stage.layouts import MAIN_AND_ONE
from logit_lab.views.parts import generative_vs_logistic as rivals
from logit_lab.views.parts.curves import Curve, cursor, curve_keys, level, lines

SIZES = (10, 20, 40, 100, 200, 400, 1000)
# Real rows that are not drawn for training are the test set, so some must be left.
LARGEST_SHARE = 0.75


def compute(scene: Scene | None, settings: Settings) -> ViewResult:
    generated = TwoGaussians(settings.dimensions, settings.correlation, settings.gap)
    population: Population = Pool(scene.dataset.X, scene.dataset.y) if scene else generated
    features = scene.dataset.X.shape[1] if scene else settings.dimensions
    sizes = [n for n in SIZES if not scene or n <= LARGEST_SHARE * len(scene.ids)]
    if len(sizes) < 2:
        raise Problem("too_few_rows", needed=int(np.ceil(SIZES[1] / LARGEST_SHARE)))
    outcomes = [
        contest(
            population.draw(rivals.RESAMPLES, n, np.random.default_rng(settings.seed)),
            settings.covariance,
            settings.l2,
            settings.ridge,
        )
        for n in tracked(sizes)
    ]
    summaries = [rivals.summary(outcome) for outcome in outcomes]
    columns = {"size": np.array(sizes)} | {
        name: np.array([row[name] for row in summaries]) for name in summaries[0]
    }

    drawn = [
        replace(style, y=columns[name])
        for style, name in zip(rivals.FAMILIES, ("generative", "logistic"), strict=True)
    ]
    errors = _panel("errors", sizes, drawn, [columns["generative_margin"], columns["logistic_margin"]])
    errors = replace(errors, keys=curve_keys(drawn))
    if not scene:
        errors.values["rules"] = level(generated.bayes_error, sizes[0], sizes[-1])
        errors.values["labels"] = table(
            x=sizes[0],
            y=generated.bayes_error,
            dx=0.4,
            dy=0.9,
            align="left",
            colour="muted",
            text=Say("bayes_error"),
        )
    gap = _panel("gap", sizes, [Curve(columns["difference"], "muted")], [columns["margin"]])
    reach = 1.45 * max(0.01, (np.abs(columns["difference"]) + columns["margin"]).max())
    gap.values["rules"] = level(0, sizes[0], sizes[-1], "ink")
    gap.values["labels"] = table(
        x=sizes[-1],
        y=[0.85 * reach, -0.8 * reach],
        align="right",
        colour=["ink", "rival"],
        text=[Say("better.logistic"), Say("better.generative")],
    )

    said = [
        rivals.sentences(o, settings.covariance, n, features) for o, n in zip(outcomes, sizes, strict=True)
    ]
    values = rivals.METHOD | {name: Track(column) for name, column in columns.items()}
    values |= {name: Track([frame[name] for frame in said]) for name in said[0]}
    panels = [errors, replace(gap, box=(sizes[0], sizes[-1], -reach, reach))]
    return ViewResult(
        Film(MAIN_AND_ONE, panels, values, Clock("size", len(sizes))), tables={"errors": columns}
    )


def _panel(name: str, sizes: list[int], drawn: list[Curve], margins: list[np.ndarray]) -> Panel:
    curves, margin = lines(sizes, drawn), np.concatenate(margins)
    y = curves.columns["y"]
    values = {
        "bands": Table({**curves.columns, "y": y - margin, "y2": y + margin}),
        "lines": curves,
        "dots": cursor(sizes, drawn),
        "xTicks": sizes,
        "xTitle": Say("size.name"),
        "yFormat": rivals.PERCENT,
    }
    return Panel(
        name,
        chart("rules", "bands", "lines", "dots", "labels", x="log"),
        (sizes[0], sizes[-1], 0, 1.1 * max(0.01, (y + margin).max())),
        values,
    )


PRESETS = (
    ("right", "data=features&dimensions=20&correlation=0&covariance=shared_diagonal&l2=1e-06&size=40"),
    ("wrong", "data=features&correlation=0.3&size=1000"),
    ("flat", "data=features&dimensions=2&size=40"),
    ("real", "data=breast_cancer&size=10"),
    ("penalised", "data=breast_cancer&l2=0.1&size=10"),
)

VIEW = View(
    "generative/sample_size",
    compute,
    DataOptions(MANY_FEATURES, (MANY_FEATURES, *MEASURED, "votes", UPLOAD), "all", most_rows=1000, test=None),
    controls=(
        Presets("preset", None, PRESETS),
        Number("dimensions", 20, 2, 24, 1),
        Number("correlation", 0.0, 0, 0.9, 0.05),
        rivals.COVARIANCE.at("shared_diagonal"),
    ),
    folded=(rivals.GAP, rivals.SMALL_PENALTY, rivals.SMALL_RIDGE),
    dragged=(Number("size", 40, SIZES[0], SIZES[-1], 1, live=True),),
    slow=True,
    source=(contest, Outcome),
    exercises=(
        Exercise(
            "correlation=0.3&size=1000",
            MultipleChoice(retry="estimates"),
            controls=("covariance",),
            panels="errors",
            hide="formula",
        ),
        Exercise("dimensions=2"),
        Exercise("data=breast_cancer&size=10", controls=("l2",), panels="errors"),
    ),
    idle=lambda settings: set() if settings.data == MANY_FEATURES else {"dimensions", "correlation", "gap"},
)
