"""How hard does one example push?"""

from itertools import count

import numpy as np

from logit_lab.core.links import sigmoid
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.engine.exercise import Amount, Exercise
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Number, Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Clock, Film, Handle, Panel, Say, Track, table
from logit_lab.stage.layouts import SQUARE_AND_ONE
from logit_lab.views.loss_comparison.losses import COLOURS, LOSSES, curves
from logit_lab.views.parts.curves import cursor, curve_keys, lines, upright

REACH = 8
MOST_DECIMALS = 10
SCORES = np.arange(-10 * REACH, 10 * REACH + 1) / 10


def compute(scene: None, settings: Settings) -> ViewResult:
    z, f = SCORES[:, None], sigmoid(SCORES)
    slopes = {
        y: {name: loss.slope(z, np.full_like(z, y))[:, 0] for name, loss in LOSSES.items()} for y in (1, 0)
    }
    heights = {y: {name: loss.value(z, np.full_like(z, y)) for name, loss in LOSSES.items()} for y in (1, 0)}

    def panel(name: str, shown: dict[str, np.ndarray], bottom: float, top: float) -> Panel:
        drawn = curves(shown, named=False)
        values = {
            "lines": lines(SCORES, drawn),
            "dots": cursor(SCORES, drawn),
            "rules": upright(Track(SCORES), bottom, top),
        }
        handle = Handle("z", "z", bottom + 0.55 * (top - bottom))
        return Panel(
            name,
            chart("rules", "lines", "dots"),
            (-REACH, REACH, bottom, top),
            values | {"xTitle": "z"},
            handles=[handle],
            keys=curve_keys(curves(shown)) if name.endswith("_1") else (),
        )

    panels = [
        panel("loss_1", heights[1], 0, 8.2),
        panel("loss_0", heights[0], 0, 8.2),
        panel("slope_1", slopes[1], -1.05, 0.05),
        panel("slope_0", slopes[0], -0.05, 1.05),
        _four_cases(slopes),
    ]
    ratio = 1 / (f * (1 - f))
    formats = [_product_formats(*pair) for pair in zip(f - 1, f * (1 - f), strict=True)]
    values = {name: Track(slope) for name, slope in slopes[1].items()} | {
        "z": Track(SCORES),
        "f": Track(f),
        "damping": Track(f * (1 - f)),
        "factor_format": Track([factors for factors, _ in formats]),
        "product_format": Track([product for _, product in formats]),
        "ratio": Track(ratio),
        "formula": [Say("formula.cross_entropy"), Say("formula.squared_error")],
        "reading": Track(
            [Say(f"reading.{'wrong' if z < -2 else 'right' if z > 2 else 'unsure'}") for z in SCORES]
        ),
    }
    columns = {
        f"{name}_{kind}_y{y}": both[y][name]
        for kind, both in (("loss", heights), ("slope", slopes))
        for y in both
        for name in LOSSES
    }
    return ViewResult(
        Film(SQUARE_AND_ONE, panels, values, Clock("z", len(SCORES)), opening=("slope_1", "loss_1")),
        tables={"curves": {"z": SCORES} | columns},
    )


def _product_formats(first: float, second: float) -> tuple[str, str]:
    """For the factors, and for a product of two digits or more that the printed factors really give."""
    product = first * second
    decimals = max(4, 1 - int(np.floor(np.log10(abs(product)))))
    places = next(
        places
        for places in count(4)
        if abs(round(first, places) * round(second, places) - round(product, decimals)) < 0.499 / 10**decimals
        or places == MOST_DECIMALS
    )
    return f".{places}f", f".{decimals}f"


def _four_cases(slopes: dict[int, dict[str, np.ndarray]]) -> Panel:
    """The size of each loss's push when f is near to its label or far from it, at the current |z|."""
    frames = np.arange(len(SCORES))
    high, low = np.maximum(frames, frames[::-1]), np.minimum(frames, frames[::-1])
    cases = {"far_1": (1, low), "near_1": (1, high), "far_0": (0, high), "near_0": (0, low)}
    pushes = Track(
        np.column_stack([np.abs(slopes[y][name][at]) for y, at in cases.values() for name in LOSSES])
    )
    middles = np.array([-row - offset for row in range(4) for offset in (0.5, 0.76)])
    colours = [*COLOURS.values()] * 4
    values = {
        "boxes": table(x=0, x2=pushes, y=middles - 0.12, y2=middles + 0.12, colour=colours),
        "labels": table(x=pushes, y=middles, dx=0.3, align="left", colour=colours, text=Say("push")),
        "cases": table(
            x=0, y=-np.arange(4) - 0.2, align="left", text=[Say(f"case.{name}") for name in cases]
        ),
    }
    return Panel(
        "cases",
        chart("boxes", "labels", "labels:cases", x="hidden", y="hidden"),
        (0, 1.3, -4, 0),
        values,
    )


def _hardest_push(request: FilmRequest) -> float:
    z = np.linspace(-8, 8, 1601)
    return z[LOSSES["squared_error"].slope(z, np.ones(1)).argmin()]


VIEW = View(
    "loss_comparison/slope",
    compute,
    None,
    controls=(),
    dragged=(Number("z", -6.0, -REACH, REACH, live=True),),
    source=(CrossEntropy.slope, SquaredError.slope),
    exercises=(
        Exercise("z=0", Amount(_hardest_push, 0.2), panels="slope_1"),
        Exercise("z=-8", Amount(0.5, 0.01), panels="loss_1,slope_1"),
    ),
)
