"""Everything that one screen can export."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Labels
from data import Dataset
from ui.fits import Descent, Fit
from ui.production import Production
from ui.text import Problem


@dataclass(frozen=True, eq=False)
class Rows:
    dataset: Dataset
    test: NDArray[np.bool_]
    label: str = "class"
    # Where each row is in the visitor's file, if that is known.
    numbers: Labels | None = None

    def unseen_by(self, fit: Fit) -> NDArray[np.bool_]:
        """A model that was fitted on the whole data set has no test rows."""
        return np.zeros_like(self.test) if training_rows(fit) is self.dataset else self.test


@dataclass(frozen=True, eq=False)
class Results:
    rows: Rows | None
    fits: Mapping[str, Fit] = field(default_factory=dict)
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    threshold: float = 0.5
    has_picture: bool = True


def results_of(production: Production) -> Results:
    scene = production.scene
    rows = Rows(scene.dataset, scene.test) if scene else None
    try:
        show = production.show()
    except Problem:
        return Results(rows, has_picture=False)
    return Results(rows, show.fits, show.tables, production.settings.get("threshold", 0.5))


def training_rows(fit: Fit) -> Dataset:
    return fit.scene.train if isinstance(fit, Descent) else fit.rows
