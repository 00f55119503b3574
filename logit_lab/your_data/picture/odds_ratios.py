"""The forest plot. Each effect has a line of words, and under it the crude and the adjusted interval."""

from math import ceil, floor, isfinite, log

import numpy as np

from logit_lab.stage.charts import chart
from logit_lab.stage.film import Key, Panel, Say, table
from logit_lab.your_data import figures
from logit_lab.your_data.statistics.forest import Forest

# An odds ratio beyond 10 to this power, or below its inverse, is drawn at the edge.
MOST_DECADES = 3


def draw(forest: Forest) -> Panel:
    trees, has_crude = forest.trees, any(tree.crude for tree in forest.trees)
    middle, apart = np.arange(0.5, len(trees))[::-1], min(0.2, 0.05 * len(trees))
    marks = [
        (ratio, y - down * apart, colour)
        for tree, y in zip(trees, middle, strict=True)
        for ratio, down, colour in ((tree.adjusted, 0.5, "c1"), (tree.crude, 1.7, "muted"))
        if ratio and isfinite(ratio.centre)
    ]
    powers = np.array([(r.centre, r.low, r.high) for r, _, _ in marks]).reshape(-1, 3)
    ticks = _ticks(np.nanmin(powers, initial=-0.05), np.nanmax(powers, initial=0.05))
    left, right = ticks[0], ticks[-1]
    centre, low, high = np.exp(powers.clip(log(left), log(right))).T
    y, colours = np.array([y for _, y, _ in marks]), np.array([colour for _, _, colour in marks], dtype=str)
    known, words = ~np.isnan(low), {"y": middle, "dy": -0.65}
    ratios = [tree.adjusted.centre for tree in trees]
    values = {
        # Stripes tie each bar to the words above it.
        "stripes": table(x=left, x2=right, y=middle[1::2] - 0.5, y2=middle[1::2] + 0.5, opacity=0.05),
        "one": table(x=[1], x2=1, y=0, y2=len(trees), colour="muted", width=1, dashed=True),
        "intervals": table(x=low[known], x2=high[known], y=y[known], y2=y[known], colour=colours[known]),
        "ratios": table(x=centre, y=y, colour=colours, size=np.where(colours == "c1", 0.8, 0.6)),
        "effects": table(
            x=left, text=[figures.compared(tree.effect) for tree in trees], align="left", room=0.76, **words
        ),
        "figures": table(
            x=right,
            text=[f"× {figures.spoken_ratio(r)}" if isfinite(r) else Say("infinite") for r in ratios],
            **words | {"align": "right", "room": 0.23, "bold": True},
        ),
        "xTicks": ticks,
        "xFormat": ",.3~r",
        "xTitle": Say(f"forest.{forest.method or 'bare'}"),
    }
    layers = (
        "boxes:stripes",
        "rules:one",
        "rules:intervals",
        "dots:ratios",
        "labels:effects",
        "labels:figures",
    )
    keys = [Key(Say("forest.adjusted"), "c1", 1), Key(Say("forest.crude"), "muted", 1)] * has_crude
    return Panel(
        "forest", chart(*layers, x="log", y="hidden"), (left, right, 0, len(trees)), values, keys=keys
    )


def _ticks(low: float, high: float) -> tuple[float, ...]:
    """Round odds ratios that cover these log odds, as finely as leaves about seven of them."""
    fine, medium = (0.5, 0.67, 0.8, 1, 1.25, 1.5, 2), (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)
    for ladder in (fine, medium):
        below, above = [t for t in ladder if log(t) <= low], [t for t in ladder if log(t) >= high]
        if below and above and len(ticks := ladder[len(below) - 1 : len(ladder) - len(above) + 1]) <= 8:
            return ticks
    first, last = max(floor(low / log(10)), -MOST_DECADES), min(ceil(high / log(10)), MOST_DECADES)
    return tuple(10.0**power for power in range(first, last + 1))
