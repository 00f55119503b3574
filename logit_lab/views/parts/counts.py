"""Bars and confusion matrices."""

from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from logit_lab.core.arrays import Labels
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Panel, Say, Table, Track, table


def bars(heights: Any, names: Any, colours: Any, text: str = "bar.percent", **columns: Any) -> Table:
    """`text` is the key of the words at each bar's tip; they may use the row's columns."""
    return table(x=np.arange(len(names)), y=heights, name=names, colour=colours, text=Say(text), **columns)


def bar_panel(name: str, count: int, values: dict[str, Any] | None = None, top: float = 1.0) -> Panel:
    return Panel(name, chart("bars", x="names", y="hidden"), (-0.5, count - 0.5, 0, 1.2 * top), values or {})


def confusion_panel(matrices: Labels, names: Sequence[str], outcomes: Sequence[Say] = ()) -> Panel:
    """One matrix for each frame, with the true classes down the side and the predicted along the top.

    `outcomes` name the cells, row by row.
    """
    classes = len(names)
    true, predicted = np.divmod(np.arange(classes**2), classes)
    shares = matrices / matrices.sum(axis=-1, keepdims=True).clip(min=1)
    cells = table(
        x=predicted,
        y=-true,
        text=Track(matrices.reshape(len(matrices), -1)),
        opacity=Track((0.06 + 0.45 * shares).reshape(len(matrices), -1).astype(np.float32)),
        colour=[f"c{k}" for k in predicted],
    )
    side = classes * min(0.5, 0.15 + 0.05 * max(map(_letters_wide, names)))
    headings = table(
        x=[*range(classes), *[-0.58] * classes],
        y=[*[0.5] * classes, *range(0, -classes, -1)],
        text=[*names, *names],
        align=["center"] * classes + ["right"] * classes,
        dy=[-0.55] * classes + [0] * classes,
        room=[0.96 / (classes + side)] * classes + [(side - 0.1) / (classes + side)] * classes,
    )
    box = (-0.5 - side, classes - 0.5, 0.5 - classes, 0.5 + 0.13 * classes)
    values = {"cells": cells, "labels": headings}
    if outcomes:
        values["outcomes"] = table(
            x=predicted, y=0.5 - true, dy=0.9, text=list(outcomes), room=0.96 / (classes + side)
        )
    layers = chart("cells", "labels", *["labels:outcomes"] * bool(outcomes), x="hidden", y="hidden")
    return Panel("confusion", layers, box, values)


def _letters_wide(name: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in name)
