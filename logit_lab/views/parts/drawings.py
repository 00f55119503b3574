"""Layers with marks of several kinds, and diagrams made of them. views/drawing.js makes their rows."""

from collections.abc import Sequence

from logit_lab.stage.charts import chart
from logit_lab.stage.film import Key, Panel


def mixed(**kinds: str) -> list[str]:
    """Each table with its kinds of mark. Lines lie lowest and labels on top, whichever table has them."""
    layers = [f"{kind}:{table}" for table, names in kinds.items() for kind in names.split()]
    order = ("boxes", "lines", "arrows", "points", "rings", "dots", "labels")
    return sorted(layers, key=lambda layer: order.index(layer.partition(":")[0]))


def diagram(name: str, across: float, down: float, keys: Sequence[Key] = (), **kinds: str) -> Panel:
    """A panel with no axes, which needs room for so many letters across and down."""
    spec = chart(*mixed(**kinds), x="hidden", y="hidden")
    return Panel(name, spec, (0, across, 0, down), keys=keys, in_letters=True)
