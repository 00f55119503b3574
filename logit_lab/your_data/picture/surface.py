"""The plane of two measurements, shaded by the reported model."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from logit_lab.core.features import polynomial, polynomial_powers, standardiser
from logit_lab.core.objective import with_ones
from logit_lab.data.sampling import sample
from logit_lab.engine.data_options import MOST_DRAWN, UPLOAD
from logit_lab.engine.fits import Design
from logit_lab.engine.scene import whole_scene
from logit_lab.stage.film import Field, Panel, Say, Values
from logit_lab.views.parts.plane import linear, plane, plane_values
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.design import Value, values_of
from logit_lab.your_data.statistics.optimum import ROUNDING


def draw(analysis: Analysis, across: str, up: str, held: Mapping[str, Value]) -> tuple[Panel, Values]:
    best, terms = analysis.best, {term.column: term for term in analysis.reading.terms}
    X = np.column_stack([values_of(best.rows.X, terms[column]) for column in (across, up)])
    drawn, scaler = replace(best.rows, X=X, feature_names=(across, up)), standardiser(X)
    if len(X) > MOST_DRAWN:
        drawn = drawn.with_rows(sample(drawn.y, MOST_DRAWN))
    scene = whole_scene(drawn, UPLOAD)

    # With the rest held, the scores are a polynomial of degree 2 at most, which nine points give exactly.
    grid, powers = np.array(list(product((-1.0, 0.0, 1.0), repeat=2))), polynomial_powers(2, 2)
    rows = [{**held, across: x, up: y} for x, y in scaler.undo(grid)]
    z = best.model.scores(best.scaler.apply(analysis.design.encode(analysis.reading.terms, rows)))
    powers = powers if analysis.products else np.eye(2, dtype=int)
    theta = np.linalg.lstsq(with_ones(polynomial(grid, powers)), z)[0].astype(float)
    theta[np.abs(theta) < ROUNDING] = 0

    values = plane_values(scene) | {
        "model": linear(Design(scaler, powers), theta, best.model.link),
        "right": np.mean(best.model.predict(best.scaler.apply(best.rows.X)) == best.rows.y),
        "rows": len(X),
    }
    values["reading"] = [Say("right")] * bool(theta[1:].any()) + [Say("sampled")] * (len(drawn.y) < len(X))
    # A row's own prediction also depends on its other columns, so then the shading cannot tell its mistakes.
    field = Field(rings="none" if held else "all") if theta[1:].any() else Field(boundaries=[], rings="none")
    return plane(scene, field=field), values
