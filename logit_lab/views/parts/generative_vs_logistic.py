"""What the views that set Gaussians against logistic regression share: settings, styles and words."""

from typing import Any

import numpy as np

from logit_lab.core.experiments import Outcome, mean_and_margin
from logit_lab.core.gaussian import COVARIANCES
from logit_lab.engine.settings import Choice, Number, ladder
from logit_lab.stage.film import Boundary, Field, Say, Values
from logit_lab.views.parts.curves import Curve, curve_keys

RESAMPLES = 100
A_HAIR = 0.005
# For an axis. It keeps whatever decimals a tick has, so that no two ticks read the same.
PERCENT = "~%"
COVARIANCE = Choice("covariance", "shared", COVARIANCES)
# Small samples are separable and their Σ is singular, so here neither of these can be 0.
SMALL_PENALTY = Number("l2", 1e-6, 1e-6, 1, stops=ladder(1e-6, 1, (1, 3)))
SMALL_RIDGE = Number("ridge", 1e-4, 1e-6, 1, stops=ladder(1e-6, 1, (1,)))
GAP = Number("gap", 2.6, 1, 5, 0.1)
FAMILIES = (
    Curve(np.empty(0), "rival", True, "key.generative"),
    Curve(np.empty(0), "ink", False, "key.logistic"),
)
FAMILY_KEYS = curve_keys(FAMILIES[::-1])
METHOD: Values = {"resamples": RESAMPLES, "formula": Say("contest.difference")}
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


def printed(outcome: Outcome) -> dict[str, Any]:
    """The numbers of the sentences. The difference is that of the two errors as printed, so that it adds up.

    They get further places until they bear out the verdict, and no error that is not 0 reads as 0.
    """
    errors, margin = outcome.errors.mean(axis=-1), float(outcome.difference[1])
    for places in range(2, 8):
        rounded, rounded_margin = errors.round(places + 2), round(margin, places + 2)
        difference = round(rounded[0] - rounded[1], places + 2)
        decisive = abs(difference) > rounded_margin
        if decisive == (outcome.winner != "tie") and np.array_equal(rounded > 0, errors > 0):
            break
    return {
        "printed_generative": rounded[0],
        "printed_logistic": rounded[1],
        "printed_difference": difference,
        "printed_margin": rounded_margin,
        "precision": f".{places}%",
    }


def sentences(outcome: Outcome, covariance: str, rows: int, features: int) -> Values:
    """Who won, and the worst thing that is wrong with samples of this size."""
    spare = {"shared": rows - 2 - features, "separate": rows // 2 - 1 - features}.get(covariance, 0)
    caveat = "singular" if spare < 0 else "separated" if outcome.separated >= 0.1 else None
    barely = "barely_" if outcome.winner != "tie" and abs(outcome.difference[0]) < A_HAIR else ""
    reading = [Say(f"contest.{key}") for key in (barely + outcome.winner, caveat) if key]
    return printed(outcome) | {"reading": reading}
