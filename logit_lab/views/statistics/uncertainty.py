"""Would new data give the same line?"""

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.inference import Z_95, covariance, standard_errors
from logit_lab.engine.data_options import MEASURED, UPLOAD, DataOptions
from logit_lab.engine.exercise import Exercise, MultipleChoice
from logit_lab.engine.fits import best_fit
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import THE_FILM, Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Film, Key, Panel, Say, Table, Track, Values, table
from logit_lab.stage.layouts import WIDE_AND_TWO
from logit_lab.views.parts.plane import class_keys, one_line, plane_values
from logit_lab.views.statistics.refits import bootstrap_samples, fresh_samples, refit, true_line

SAMPLES = 100
BINS = 27
GENERATED = "gaussians"
DATA = DataOptions(
    GENERATED, (GENERATED, *MEASURED, UPLOAD), features="two", rows=150, noise=1.5, seed=3, test=None
)


def compute(scene: Scene, settings: Settings) -> ViewResult:
    rows, generated = scene.train, scene.name == GENERATED
    # A stream of its own, so that no new sample repeats the one on screen.
    random = np.random.default_rng([settings.seed, 1])
    samples = (
        fresh_samples(rows.y, settings.noise, SAMPLES, random)
        if generated
        else bootstrap_samples(rows.X, rows.y, SAMPLES, random)
    )
    own, again = refit(scene, rows.X[None]), refit(scene, samples)
    weights, margins = again.weight, Z_95 * again.error
    found, has_own = ~np.isnan(weights), not np.isnan(own.weight[0])

    # With no noise, each class is a single point, and no finite weight is true.
    truth = true_line(rows.counts, settings.noise) if generated and settings.noise >= 1e-6 else None
    target = float(truth.w[0, 0]) if truth else float(own.weight[0]) if has_own else None
    caught = np.abs(weights - (np.nan if target is None else target)) <= margins
    middle = target if target is not None else float(np.median(weights[found])) if found.any() else 0.0
    # For generated data the scale holds still as n grows, so that the pile can be seen to narrow.
    far = float(np.quantile(np.abs(weights[found] - middle), 0.9)) if found.any() else 0.0
    half = max(2 * far, 1.2 * abs(middle) if generated else 0.0) or 1.0
    edges = np.linspace(middle - half, middle + half, BINS + 1)
    piles = np.cumsum(np.digitize(weights, edges)[:, None] == 1 + np.arange(BINS), axis=0)

    x = np.linspace(edges[0], edges[-1], 81 if has_own else 0)
    # The share of the refits that the standard error expects in a bin.
    bell = (
        np.exp(-0.5 * ((x - middle) / own.error[0]) ** 2)
        / own.error[0]
        / np.sqrt(2 * np.pi)
        * 2
        * half
        / BINS
    )
    top = 1.15 * max(piles.max(), found.sum() * bell.max(initial=0), 1)
    order = np.arange(1, SAMPLES + 1)
    name = Say("key.truth" if generated else "key.own")
    colour = "c2" if generated else "ink"

    def marked(height: float) -> Values:
        at = [] if target is None else [target]
        return {"xTitle": "w₁", "target": table(x=at, x2=at, y=0, y2=height, colour=colour, dashed=generated)}

    true_theta = [] if truth is None else [_standardised(scene, truth.theta[:, 0])]
    plane = {
        "xTitle": one_line(rows.feature_names[0]),
        "yTitle": one_line(rows.feature_names[1]),
        "own": _boundaries(scene, own.theta[: int(has_own)], colour="ink"),
        "truth": _boundaries(scene, np.reshape(true_theta, (-1, 3)), colour="c2", dashed=True, width=3.5),
    }
    line_keys = [Key(Say("key.refits"), "muted", "solid"), *[Key(Say("key.own"), "ink", "solid")] * has_own]
    target_key = [Key(name, colour, "dashed" if generated else "solid")] * (target is not None)
    panels = [
        Panel(
            "plane",
            chart("rules:fan", "points", "rules:own", "rules:truth"),
            scene.box,
            plane,
            keys=[*class_keys(scene), *line_keys, *target_key * generated],
        ),
        Panel(
            "histogram",
            chart("boxes:pile", "lines:bell", "rules:target", "labels:beyond"),
            (edges[0], edges[-1], 0, top),
            marked(top)
            | {"pile": table(x=edges[:-1], x2=edges[1:], y=0, y2=Track(piles), colour="muted", opacity=0.6)},
            keys=[Key(Say("key.bell"), "ink", "solid")] * has_own,
        ),
        Panel(
            "intervals",
            chart("rules:catches", "rules:target"),
            (edges[0], edges[-1], 0, SAMPLES + 1),
            marked(SAMPLES + 1),
            keys=[Key(Say("key.miss"), "rival", "solid"), *target_key] if target_key else [],
        ),
    ]
    counted = {
        "caught": caught,
        "usable": found,
        "separable": again.separable,
        "collinear": ~found & ~again.separable,
    }
    so_far = {name: np.cumsum(flags) for name, flags in counted.items()}
    low, high = np.quantile(weights[found], [0.025, 0.975]) if found.any() else (0.0, 0.0)
    values = plane_values(scene) | {name: Track(count) for name, count in so_far.items()}
    values |= {
        "sample": Track(order),
        "off_scale": Track(so_far["usable"] - piles.sum(axis=1)),
        "n": len(rows.y),
        "all_lines": _boundaries(
            scene, again.theta, colour=np.where(found, "muted", "rival").tolist(), opacity=0.3, width=1.2
        ),
        "all_intervals": table(
            x=(weights - margins)[found].clip(middle - 9 * half, middle + 9 * half),
            x2=(weights + margins)[found].clip(middle - 9 * half, middle + 9 * half),
            y=order[found],
            y2=order[found],
            colour=np.where(caught | (target is None), "muted", "rival")[found].tolist(),
            width=np.where(caught | (target is None), 0.7, 2)[found],
        ),
        "shares": table(x=x, y=bell),
        "corner": [edges[-1], 0.9 * top],
        "true_weight": target or 0.0,
        "own_weight": np.nan_to_num(own.weight[0]),
        "own_error": np.nan_to_num(own.error[0]),
        "z_95": Z_95,
        "spread": Track([float(weights[found][:k].std(ddof=1)) if k > 1 else 0.0 for k in so_far["usable"]]),
        "low": low,
        "high": high,
        "formula": Track(
            [
                [Say("formula.own" if has_own else "formula.none"), *[Say("formula.spread")] * int(k > 1)]
                for k in so_far["usable"]
            ]
        ),
        "reading": Track([_reading(so_far, i, generated, truth is not None) for i in range(SAMPLES)]),
    }
    film = Film(WIDE_AND_TWO, panels, values, Clock("sample", SAMPLES), follower="statistics/uncertainty")
    refits = {
        "sample": order,
        "w1": weights,
        "standard_error": again.error,
        "low": weights - margins,
        "high": weights + margins,
    }
    return ViewResult(film, {"logistic": best_fit(scene)}, {"refits": refits}, caveat="one_sample")


def _reading(so_far: dict[str, np.ndarray], frame: int, generated: bool, has_truth: bool) -> list[Say]:
    if generated:
        first = "caught" if has_truth else "no_noise"
    else:
        # Percentiles of the refits that happen to exist would make the interval look too narrow.
        first = "bootstrap" if so_far["usable"][frame] == SAMPLES else "redrawing"
    faults = [fault for fault in ("separable", "collinear") if so_far[fault][frame]]
    return [Say(f"reading.{name}") for name in (first, *faults)]


def _standardised(scene: Scene, theta: Floats) -> Floats:
    return np.append(theta[0] + theta[1:] @ scene.scaler.centre, theta[1:] * scene.scaler.scale)


def _boundaries(scene: Scene, theta: Floats, **style: object) -> Table:
    """A rule right across the picture for each standardised θ. With w = 0 it has no length."""
    length = np.linalg.norm(theta[:, 1:], axis=1, keepdims=True).clip(min=1e-12)
    normal = theta[:, 1:] / length * (length > 1e-12)
    reach = 2 * np.abs(scene.scaler.apply(np.reshape(scene.box, (2, 2)).T)).max()
    nearest, along = -(theta[:, :1] / length).clip(-reach, reach) * normal, reach * normal[:, ::-1] * [1, -1]
    (x, y), (x2, y2) = (scene.scaler.undo(nearest + side * along).T for side in (-1, 1))
    return table(x=x, y=y, x2=x2, y2=y2, **style)


VIEW = View(
    "statistics/uncertainty",
    compute,
    DATA,
    controls=tuple(setting for setting in DATA.settings if setting.name == "rows"),
    dragged=(Number("sample", None, 1, SAMPLES, 1, live=True, depends_on=(THE_FILM,)),),
    source=(standard_errors, covariance),
    exercises=(
        Exercise(
            "rows=600",
            MultipleChoice(retry="standard_error"),
            controls=("rows",),
            panels="intervals",
            hide="formula",
        ),
        Exercise("rows=12", controls=("rows",), panels="intervals"),
        Exercise("data=breast_cancer", panels="histogram"),
    ),
    idle=lambda settings: set() if settings.data == GENERATED else {"rows"},
)
