"""Everything that one screen can export."""

from collections.abc import Callable, Mapping
from contextlib import ContextDecorator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logit_lab.core.arrays import Labels
from logit_lab.data import Dataset
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import Descent, Fit
from logit_lab.engine.scene import Scene
from logit_lab.engine.words import Problem
from logit_lab.engine.work_queue import Busy, quick_turn
from logit_lab.export.html import as_html


@dataclass(frozen=True, eq=False)
class Rows:
    dataset: Dataset
    test: NDArray[np.bool_]
    label: str = "class"
    # Where each row is in the visitor's file, if that is known.
    numbers: Labels | None = None

    def unseen_by(self, fit: Fit) -> NDArray[np.bool_]:
        """A model that was fitted on the whole data set has no test rows."""
        return np.zeros_like(self.test) if fit.rows is self.dataset else self.test


@dataclass(frozen=True, eq=False)
class Results:
    rows: Rows | None
    fits: Mapping[str, Fit] = field(default_factory=dict)
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    threshold: float = 0.5
    has_picture: bool = True
    html: Callable[[], str] | None = None
    caveat: str | None = None
    # Whether the rows are from the visitor's own table.
    is_private: bool = False
    # A view's rows are few, so a file of them is no more work than a film.
    turn: Callable[[], ContextDecorator] = quick_turn


def results_of(request: FilmRequest) -> Results:
    """It raises Busy rather than give less than the screen has."""
    try:
        result = request.result()
    except Busy:
        raise
    except Problem:
        return Results(_rows(request.scene), has_picture=False, is_private=request.is_private)
    return Results(
        _rows(result.scene or request.scene),
        result.fits,
        result.tables,
        request.settings.get("threshold", 0.5),
        html=partial(as_html, request),
        caveat=result.caveat or _paused(request, result.fits),
        is_private=request.is_private,
    )


def _paused(request: FilmRequest, fits: Mapping[str, Fit]) -> str | None:
    step = request.settings.get("step")
    ends = [fit.run.steps for fit in fits.values() if isinstance(fit, Descent)]
    return "paused" if step is not None and step < max(ends, default=0) else None


def _rows(scene: Scene | None) -> Rows | None:
    return Rows(scene.dataset, scene.test) if scene else None
