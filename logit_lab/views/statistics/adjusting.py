"""Why did the odds ratio change?"""

from dataclasses import replace
from typing import Any

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.counts import common_log_odds_ratio, fit_counts
from logit_lab.core.inference import Z_95
from logit_lab.core.significance import chi_squared_tail
from logit_lab.engine.data_options import UPLOAD, DataOptions
from logit_lab.engine.exercise import Amount, Exercise
from logit_lab.engine.factors import MOST_LEVELS, Factor, factors, sides_and_groups
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import best_fit
from logit_lab.engine.scene import Scene, whole_scene
from logit_lab.engine.settings import Flag, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import Problem
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Dial, Film, Key, Panel, Say, Track, Values
from logit_lab.stage.layouts import MAIN_AND_UNEVEN_TWO
from logit_lab.views.parts.drawings import mixed
from logit_lab.views.parts.plane import one_line

SWAPS = np.linspace(0, 1, 51)
SPLITS = np.linspace(0, 1, 41)
COLOURS = ("c3", "c2")


def compute(scene: Scene, settings: Settings) -> ViewResult:
    rows = scene.train
    if not (chosen := sides_and_groups(list(factors(rows)))):
        raise Problem("no_groups", most=MOST_LEVELS)
    side, group = chosen
    counts = np.zeros((len(group.levels), 2, 2))
    np.add.at(counts, (group.codes, side.codes, rows.y), 1)
    tables = swapped(counts)

    crude = common_log_odds_ratio(tables.sum(axis=1, keepdims=True))
    adjusted = common_log_odds_ratio(tables)
    # Swapping leaves each group's own odds ratio alone.
    own = common_log_odds_ratio(counts[:, None])
    errors = np.concatenate([crude[1][:1], adjusted[1][:1], own[1]])
    ratios = np.exp(np.column_stack([crude[0], adjusted[0], np.tile(own[0], (len(SWAPS), 1))]))
    has_interval = (ratios[0] > 0) & (ratios[0] < np.inf)
    low, high = ratios[0] * np.exp(np.outer([-Z_95, Z_95], np.where(has_interval, errors, np.nan)))
    shown = ratios.shape[1] if settings.interaction else 2
    degrees = max(0, int(counts.sum(axis=2).all(axis=1).sum()) - 1)

    sides = [one_line(name) for name in _names(side, in_full=scene.name == UPLOAD)]
    values: Values = {
        "tables": tables,
        "ratios": [[_written(ratio) for ratio in row] for row in ratios[:, :shown].tolist()],
        "intervals": [[low[i], high[i]] if has_interval[i] else [] for i in range(shown)],
        "sides": sides,
        "colours_of_sides": COLOURS,
        "groups": [Say("other") if level is None else one_line(level) for level in group.levels],
        "column": one_line(group.name),
        "classes": [one_line(name) for name in rows.class_names],
        "interaction": settings.interaction,
        "drop": adjusted[2][0],
        "degrees": degrees,
        "p": chi_squared_tail(adjusted[2][0], degrees),
        "split": Track(SPLITS, glide=True),
        "swap": 0,
    }
    keys = [Key(sides[k], COLOURS[k], 2) for k in (1, 0)]
    forest = mixed(scale="lines labels", crude="lines dots labels", adjusted="lines dots labels")
    panels = [
        Panel(
            "groups",
            chart(*mixed(shares="boxes labels", overall="lines labels"), x="names"),
            (0, 1.1 * len(counts), 0, 1.05),
            {"yFormat": ".0%"},
            keys=[*keys, Key(Say("key.overall"), "muted", "dashed")],
        ),
        Panel("table", chart(*mixed(cells="boxes labels"), x="hidden", y="hidden"), (0, 1, 0, 3)),
        Panel("ratios", chart(*forest, x="names", y="hidden"), (0, 1, -shown, 0)),
    ]
    clock, dial = Clock("split", len(SPLITS)), Dial("swap", 0, 1, SWAPS[1])
    film = Film(MAIN_AND_UNEVEN_TWO, panels, values, clock, [dial], follower="statistics/adjusting")

    names = _names(group, in_full=True)
    estimates: dict[str, Any] = {"odds_ratio": ratios[0], "wald_95_low": low, "wald_95_high": high}
    exported = {
        "odds_ratios": {"estimate": ["crude", "adjusted", *names], **estimates},
        "counts": {
            "group": np.repeat(names, 2).tolist(),
            "side": sides * len(names),
            **{f"count({name})": counts[..., k].ravel() for k, name in enumerate(rows.class_names)},
        },
    }
    coded = _coded(scene, side, group, settings.interaction)
    best = best_fit(coded)
    # With no finite optimum, a script would have a penalty that the picture has not.
    fits = {} if best.l2 else {"logistic": best}
    return ViewResult(film, fits, exported, coded, caveat="real_counts" if settings.swap else None)


def swapped(counts: Floats) -> Floats:
    """For each of SWAPS, the counts if that share of each side picked its group as the other side does.

    Each side keeps its share of yeses in each group. A group that lacks a side stays out.
    """
    sizes = counts.sum(axis=2, keepdims=True)
    mixed_groups = sizes.all(axis=(1, 2))
    shares = sizes[mixed_groups] / sizes[mixed_groups].sum(axis=0)
    growth = np.ones_like(sizes)
    growth[mixed_groups] = shares[:, ::-1] / shares
    return counts * (1 + SWAPS[:, None, None, None] * (growth - 1))


def _names(factor: Factor, in_full: bool) -> list[str]:
    baseline = f"{factor.name} ≠ {', '.join(filter(None, factor.levels))}"
    prefix = f"{factor.name} = " * in_full
    return [baseline if level is None else prefix + level for level in factor.levels]


def _written(ratio: float) -> float | str:
    return ratio if np.isfinite(ratio) else "∞" if ratio > 0 else "–"


def _coded(scene: Scene, side: Factor, group: Factor, interaction: bool) -> Scene:
    """The rows as the model sees them: a 0/1 feature for every level but the first, and perhaps products."""
    x, others = side.codes[:, None], np.eye(len(group.levels))[group.codes, 1:]
    name, names = _names(side, in_full=True)[1], _names(group, in_full=True)[1:]
    X = np.hstack([x, others, *[x * others] * interaction])
    features = (name, *names, *[f"{name} × {other}" for other in names] * interaction)
    return whole_scene(replace(scene.train, X=X, feature_names=features), scene.name)


def _crude_when_alike(request: FilmRequest) -> float:
    return request.result().film.values["ratios"][len(SWAPS) // 2][0]


VIEW = View(
    "statistics/adjusting",
    compute,
    DataOptions("berkeley", ("berkeley", UPLOAD), features="factors", most_rows=20_000, test=None),
    controls=(Flag("interaction", False),),
    dragged=(
        Number("split", None, 0, 1, live=True),
        Number("swap", None, 0, 1, live=True, depends_on=("data", "features")),
    ),
    source=(common_log_odds_ratio, fit_counts),
    exercises=(
        Exercise("swap=0", Amount(_crude_when_alike, 0.015), panels="groups,ratios", hide="reading"),
        Exercise("interaction=on", panels="groups,ratios", hide="reading"),
    ),
)
