"""What the views that set Gaussians against logistic regression share: settings, styles and words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_lab.core.experiments import Outcome, mean_and_margin
from logit_lab.core.gaussian import COVARIANCES
from logit_lab.engine.settings import Choice, Number, Settings, ladder
from logit_lab.stage.film import Boundary, Field, Say, Values
from logit_lab.views.parts.curves import Curve

RESAMPLES = 100
A_HAIR = 0.005
COVARIANCE = Choice("covariance", "shared", COVARIANCES)
# Small samples are separable and their Σ is singular, so here neither of these can be 0.
SMALL_PENALTY = Number("l2", 1e-6, 1e-6, 1, stops=ladder(1e-6, 1, (1, 3)))
SMALL_RIDGE = Number("ridge", 1e-4, 1e-6, 1, stops=ladder(1e-6, 1, (1,)))
GAP = Number("gap", 2.6, 1, 5, 0.1)
FAMILIES = (
    Curve(np.empty(0), "rival", True, "key.generative"),
    Curve(np.empty(0), "ink", False, "key.logistic"),
)
# The Gaussians' shading, under both families' boundaries.
BOTH_BOUNDARIES = Field(
    "model", (Boundary("logistic_line"), Boundary("model", "rival", True, 3)), rings="none"
)


def summary(outcome: Outcome) -> dict[str, Any]:
    (generative, logistic), margins = mean_and_margin(outcome.errors)
    difference, margin = outcome.difference
    return {
        "generative": generative,
        "generative_margin": margins[0],
        "logistic": logistic,
        "logistic_margin": margins[1],
        "difference": difference,
        "margin": margin,
        "separated": outcome.separated,
    }


def reading(outcome: Outcome, covariance: str, rows: int, features: int) -> Sequence[Say]:
    """Who won, and the worst thing that is wrong with samples of this size."""
    spare = {"shared": rows - 2 - features, "separate": rows // 2 - 1 - features}.get(covariance, 0)
    caveat = "singular" if spare < 0 else "separated" if outcome.separated >= 0.1 else None
    barely = "barely_" if outcome.winner != "tie" and abs(outcome.difference[0]) < A_HAIR else ""
    return [Say(f"contest.{key}") for key in (barely + outcome.winner, caveat) if key]


def method_values(settings: Settings) -> Values:
    formula = [Say("contest.difference"), Say("contest.method")]
    return {"resamples": RESAMPLES, "l2": settings.l2, "ridge": settings.ridge, "formula": formula}
