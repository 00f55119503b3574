"""What does a weight mean?"""

from typing import Any

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.arrays import Floats
from logit_lab.core.inference import standard_errors
from logit_lab.core.links import sigmoid
from logit_lab.core.objective import with_ones
from logit_lab.core.profile import plausible_lines, profile_interval
from logit_lab.core.significance import chi_squared_tail, deviance, deviance_of_shares
from logit_lab.data import Dataset
from logit_lab.data.generators import GENERATORS
from logit_lab.engine.data_options import MEASURED, UPLOAD, DataOptions
from logit_lab.engine.exercise import Amount, Exercise
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import best_fit
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import OTHER_FEATURES, Number, Settings, ladder
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Dial, Film, Handle, Key, Panel, Say, Table, Values, table
from logit_lab.stage.layouts import WIDE_AND_TWO
from logit_lab.views.parts.plane import one_line

# A value of x that the data's story is about: the temperature on the morning of the last launch.
LANDMARKS = {"challenger": 31.0}
CURVE_POINTS = 81
MOST_DOTS = 300
MOST_GROUPS = 25
# Examples that share their x are shown as proportions when there are this many to a value, on average.
GROUP_SIZE = 5


def compute(scene: Scene, settings: Settings) -> ViewResult:
    best, rows = best_fit(scene), scene.train
    line = scene.scaler.in_original_units(best.model)
    low, high = float(rows.X.min()), float(rows.X.max())
    span = high - low or max(1.0, abs(low))
    landmark = LANDMARKS.get(scene.name)
    left, right = low - 0.3 * span if landmark is None else landmark - 0.1 * span, high + 0.45 * span
    x = np.linspace(left, right, CURVE_POINTS)
    z = line.scores(x[:, None])[:, 0]

    # A penalised fit has no interval, and nor has the weight of a constant.
    has_band = not best.l2 and high > low
    theta = best.model.theta
    lines = plausible_lines(theta, scene.scaler.apply(rows.X), rows.y) if has_band else theta.T
    z_low, z_high = profile_interval(lines, with_ones(scene.scaler.apply(x[:, None])))

    def panel(name: str, bottom: float, top: float, *layers: str, **options: Any) -> Panel:
        spec = chart(
            "boxes:outside", "bands:band", "lines:curve", *layers, "lines:stair", "dots:ends", "labels:change"
        )
        return Panel(name, spec, (left, right, bottom, top), **options)

    observed, grouped = _observed(rows)
    notes = [(low + left) / 2, (high + right) / 2]
    lead = {
        "observed": observed,
        "notes": table(x=notes, y=0.12, text=Say("no_data"), colour="muted", room=0.2),
        "landmark": []
        if landmark is None
        else [
            {
                "x": landmark,
                "y": -0.04,
                "dx": -0.3,
                "align": "left",
                "text": Say("landmark"),
                "colour": "rival",
            }
        ],
    }
    keys = (
        [Key(Say("key.shares"), "c1", 1)]
        if grouped
        else [Key(name, f"c{k}", 1) for k, name in enumerate(rows.class_names)]
    )
    reach = 1.15 * max(1.0, float(np.abs(z).max()))
    panels = [
        panel(
            "probability",
            -0.09,
            1.09,
            "dots:observed",
            "labels:notes",
            "labels:landmark",
            values=lead,
            handles=[Handle("probe", "probe_x", "f", ("probe_x",))],
            keys=[*keys, *[Key(Say("key.band"), "c5", 2)] * has_band],
            click_moves=True,
        ),
        panel("odds", 0, 1),
        panel("log_odds", -reach, reach),
    ]
    # With two or three values, such as 0 and 1, the step that means something goes from one to the next.
    gap = np.diff(np.unique(rows.X)).min(initial=span) if high > low else 0
    is_coarse = gap > span / 2.5
    strides = ladder(span / 40, max(gap, span / 2.5), (1, 2, 5))
    grain = 10.0 ** np.floor(np.log10(span / 25))
    b, w = line.theta[:, 0]
    values: Values = {
        "xTitle": one_line(rows.feature_names[0]),
        "positive": rows.class_names[1],
        "grid": x,
        "scores": z,
        "lows": z_low,
        "highs": z_high,
        "reach": reach,
        "seen": [low, high],
        "b": b,
        "w": w,
        # In standardised units, where it is accurate.
        "plausible": lines,
        "centre": scene.scaler.centre[0],
        "scale": scene.scaler.scale[0],
        "has_band": has_band,
        "l2": best.l2,
        "is_alone": scene.name == UPLOAD and (scene.source.X.shape[1] > 1 or settings.other_features),
        "grain": grain,
        "probe_x": low if is_coarse else grain * np.round((low + span / 4) / grain),
        "strides": strides,
        "stride": strides[-1],
        "landmark_x": landmark,
    }
    dial = Dial("stride", strides[0], strides[-1], stops=strides)
    film = Film(WIDE_AND_TWO, panels, values, dials=[dial], follower="statistics/odds")
    with np.errstate(over="ignore"):
        tables = {"odds": {"x": x, "probability": sigmoid(z), "odds": np.exp(z), "log_odds": z}}
        if has_band:
            tables["odds"] |= {
                "probability_low": sigmoid(z_low),
                "probability_high": sigmoid(z_high),
            }
            tables["coefficients"] = _coefficients(scene, line, lines)
            tables["goodness"] = _goodness(line, rows, grouped)
    return ViewResult(film, {"logistic": best}, tables)


def counts_at_each_x(rows: Dataset) -> tuple[Floats, Floats]:
    """Each distinct x, and how many examples of each class have it: (m,) and (m, 2)."""
    x, group = np.unique(rows.X[:, 0], return_inverse=True)
    return x, np.column_stack([np.bincount(group, rows.y == k) for k in (0, 1)])


def _observed(rows: Dataset) -> tuple[Table, bool]:
    """Dots whose areas follow their numbers of examples, and whether they are proportions of groups."""
    x, counts = counts_at_each_x(rows)
    if len(rows.y) < GROUP_SIZE * len(x) and np.count_nonzero(counts) <= MOST_DOTS:
        place, label = counts.nonzero()
        size = np.sqrt(counts[place, label]) * min(0.75, 1.7 / np.sqrt(counts.max()), 6 / np.sqrt(len(place)))
        return table(x=x[place], y=label, size=size, colour=[f"c{k}" for k in label], opacity=0.85), False
    if len(x) > MOST_GROUPS:  # Neighbours are pooled, at their mean x.
        pools = np.array_split(np.arange(len(x)), MOST_GROUPS)
        x = np.array([np.average(x[pool], weights=counts[pool].sum(axis=1)) for pool in pools])
        counts = np.array([counts[pool].sum(axis=0) for pool in pools])
    sizes = counts.sum(axis=1)
    return table(x=x, y=counts[:, 1] / sizes, size=1.2 * np.sqrt(sizes / sizes.max()), colour="c1"), True


def _coefficients(scene: Scene, line: LinearModel, lines: Floats) -> dict[str, Any]:
    theta, errors = line.theta[:, 0], standard_errors(line, scene.train.X, scene.train.y)[:, 0]
    centre, scale = scene.scaler.centre[0], scene.scaler.scale[0]
    low, high = profile_interval(lines, np.array([[1, -centre / scale], [0, 1 / scale]]))
    return {
        "term": ["b", "w"],
        "estimate": theta,
        "standard_error": errors,
        "exp_estimate": np.exp(theta),
        "exp_low": np.exp(low),
        "exp_high": np.exp(high),
        "interval": ["95%, profile likelihood"] * 2,
    }


def _goodness(line: LinearModel, rows: Dataset, grouped: bool) -> dict[str, Any]:
    """The fit against one that ignores x and, for counts, against one that gives each x its own share."""
    fitted = deviance(line.scores(rows.X), rows.y)
    ratio = deviance_of_shares(rows.counts[None].astype(float)) - fitted
    columns = {"likelihood_ratio": [ratio], "p": [chi_squared_tail(ratio, 1)], "deviance": [fitted]}
    return columns | (
        {"deviance_of_groups": [fitted - deviance_of_shares(counts_at_each_x(rows)[1])]} if grouped else {}
    )


def _odds_ratio(request: FilmRequest) -> float:
    return request.result().tables["coefficients"]["exp_estimate"][1]


VIEW = View(
    "statistics/odds",
    compute,
    DataOptions(
        "challenger",
        ("challenger", "beetles", *GENERATORS, *MEASURED, UPLOAD),
        features="one",
        most_rows=20_000,
        test=None,
    ),
    controls=(),
    dragged=(
        Number("probe_x", None, -1e30, 1e30, live=True, depends_on=("data", "features")),
        Number("stride", None, 0, 1e30, live=True, depends_on=("data", "features")),
    ),
    fixed=(OTHER_FEATURES,),
    source=(sigmoid, plausible_lines, profile_interval),
    exercises=(
        Exercise("probe_x=65&stride=1", Amount(_odds_ratio, 0.005), panels="probability", hide="reading"),
        Exercise("probe_x=31", panels="probability", hide="reading"),
        Exercise("data=beetles&stride=0.02", panels="probability,odds"),
    ),
    mix_in_sight=True,
)
