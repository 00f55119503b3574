"""The loss over (w₁, w₂). The bias is fixed, in the picture and in training, so paths lie exactly on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.objective import Objective
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Panel, Relief

GRID = 37
CONTOURS = 13


def landscape(
    name: str, objective: Objective, bias: float, box: Sequence[float], *layers: str, **options: Any
) -> Panel:
    w1, w2 = np.meshgrid(np.linspace(box[0], box[1], GRID), np.linspace(box[2], box[3], GRID))
    thetas = np.stack([np.full_like(w1, bias), w1, w2], axis=-1)[..., None]
    heights = np.array([objective.value(row) for row in thetas])
    # Equal steps in height, so that crowded contours mean steep ground.
    levels = np.linspace(heights.min(), heights.max(), CONTOURS * 2 + 1)[1::2]
    values = {"xTitle": "w₁", "yTitle": "w₂"} | options.pop("values", {})
    painter = Relief(heights.astype(np.float32), levels)
    return Panel(name, chart("lines:contours", *layers), box, values, painter, **options)


def square_around(corners: Floats, margin: float) -> tuple[float, ...]:
    middle, half = (corners.max(axis=0) + corners.min(axis=0)) / 2, np.ptp(corners, axis=0).max() / 2 + margin
    return (middle[0] - half, middle[0] + half, middle[1] - half, middle[1] + half)
