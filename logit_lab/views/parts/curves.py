"""Curves, and the panel that follows some of them through training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Key, Panel, Say, Table, Track, table


@dataclass(frozen=True)
class Curve:
    y: Floats
    colour: str = "ink"
    dashed: bool = False
    name: str | None = None  # the key of its words
    width: float = 2.5


def lines(x: Any, curves: Sequence[Curve]) -> Table:
    def each(attribute: str) -> Any:
        return np.repeat([getattr(curve, attribute) for curve in curves], len(x))

    return table(
        x=np.tile(np.asarray(x, dtype=float), len(curves)),
        y=np.concatenate([curve.y for curve in curves]),
        series=np.repeat(np.arange(len(curves)), len(x)),
        **{attribute: each(attribute) for attribute in ("colour", "dashed", "width")},
    )


def line_key(name: str, colour: str, dashed: bool = False, layer: str | None = None) -> Key:
    return Key(Say(name), colour, "dashed" if dashed else "solid", layer)


def curve_keys(curves: Sequence[Curve]) -> list[Key]:
    return [line_key(c.name, c.colour, c.dashed) for c in curves if c.name]


def cursor(x: Any, curves: Sequence[Curve]) -> Table:
    """A dot on each curve, where the curves have one point for each frame."""
    return table(
        x=Track(np.asarray(x, dtype=float)),
        y=Track(np.column_stack([curve.y for curve in curves])),
        colour=[curve.colour for curve in curves],
    )


def level(y: Any, left: float, right: float, colour: str = "muted") -> Table:
    return table(x=left, x2=right, y=y, y2=y, colour=colour, dashed=True, width=1.2)


def upright(x: Any, bottom: float, top: float, colour: str = "accent") -> Table:
    return table(x=x, x2=x, y=bottom, y2=top, colour=colour, width=1.5)


def history(
    name: str,
    steps: Labels,
    curves: Sequence[Curve],
    *,
    percent: bool = False,
    log: bool = False,
    target: float | None = None,
) -> Panel:
    """Curves against the step, on an axis that spreads the early steps out as the frames do."""
    last = max(1, int(steps[-1]))
    heights = np.concatenate([curve.y for curve in curves])
    values: dict[str, Any] = {
        "xTitle": Say("step.name"),
        "xTicks": [t for t in (0, 1, 10, 100, 1000, 10_000) if t <= last],
    }
    if log:
        top = np.ceil(np.log10(max(heights.max(), 1e-6)))
        bottom = min(top - 1, max(top - 8, np.floor(np.log10(max(heights.min(), 1e-300)))))
        curves = [replace(c, y=c.y.clip(min=10**bottom)) for c in curves]
        limits = (10**bottom, 10**top)
        values["yTicks"] = 10 ** np.arange(top, bottom - 1, -np.ceil((top - bottom) / 3))
    else:
        limits = (0, 1.02 if percent else 1.05 * max(heights.max(), 1e-9))
    values |= {
        "trails": lines(steps, curves),
        "until": Track(steps),
        "dots": cursor(steps, curves),
        # A run that diverges reaches numbers too long to write out.
        "yFormat": ".0%" if percent else ".1~e" if limits[1] > 1e5 else None,
    }
    if target is not None:
        values["rules"] = level(target, 0, last)
    layers = ("trails", "dots") if target is None else ("rules", "trails", "dots")
    spec = chart(*layers, x="symlog", y="log" if log else "linear")
    return Panel(name, spec, (0, last, *limits), values, keys=curve_keys(curves))
