"""Rows with two features of 0s and 1s, drawn as marks in four cells."""

from collections.abc import Sequence

import numpy as np

from logit_lab.engine.scene import Scene
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Key, Panel, Say, table
from logit_lab.views.parts.plane import one_line


def cell_panel(scene: Scene, symbols: Sequence[str]) -> Panel:
    """The cell (1, 1) is highlighted. `symbols` are what the sentences call each class."""
    rows, places, cells = scene.train, [], [(1, 1), (1, 0), (0, 1), (0, 0)]
    members = [np.sort(rows.y[np.equal(rows.X, cell).all(axis=1)])[::-1] for cell in cells]
    for cell, labels in zip(cells, members, strict=True):
        across = max(1, int(np.ceil(np.sqrt(2 * len(labels)))) if len(labels) > 4 else len(labels))
        line, column = np.divmod(np.arange(len(labels)), across)
        gap = min(0.17, 0.86 / across)
        places.append(
            cell
            + gap * np.column_stack([column - (across - 1) / 2, line.max(initial=0) / 2 - line])
            - [0, 0.06]
        )
    x, y = np.transpose(cells)
    first, second = ([int((labels == k).sum()) for labels in members] for k in (1, 0))
    values = {
        "boxes": table(
            x=x - 0.49,
            x2=x + 0.49,
            y=y - 0.49,
            y2=y + 0.49,
            colour=["accent", *["faint"] * 3],
            opacity=[0.14, 0.4, 0.4, 0.4],
        ),
        "points": table(x=np.vstack(places)[:, 0], y=np.vstack(places)[:, 1], label=np.concatenate(members)),
        "labels": table(
            x=x,
            y=y + 0.49,
            dy=0.9,
            x1=x,
            x2=y,
            first=first,
            second=second,
            text=Say("cell"),
            bold=[True, False, False, False],
        ),
        "xTicks": [0, 1],
        "yTicks": [0, 1],
        "xTitle": one_line(rows.feature_names[0]),
        "yTitle": one_line(rows.feature_names[1]),
        "largest": 2.5,
    }
    names = [
        name if symbol == name else f"{symbol}: {name}"
        for symbol, name in zip(symbols, scene.class_names, strict=True)
    ]
    keys = [Key(names[k], f"c{k}", k) for k in (1, 0)]
    return Panel(
        "rows",
        chart("boxes", "points", "labels", x="ticks", y="ticks"),
        (-0.5, 1.5, -0.5, 1.5),
        values,
        keys=keys,
    )
