"""The probabilities of one new row, with their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.inference import Z_95
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.significance import score_for_each_class
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.comparison import FARTHEST


@dataclass(frozen=True, eq=False)
class Prediction:
    """One entry for each class. An interval that the data cannot give is NaN."""

    probabilities: Floats
    low: Floats
    high: Floats
    outside: tuple[str, ...]  # columns whose value lies beyond every row of the table
    separating: tuple[str, ...]  # categories of this row in which some class never occurs


def predict(analysis: Analysis, values: Sequence[float | str]) -> Prediction:
    """`values` has one for each term, as it would be written in the file."""
    best, terms = analysis.best, analysis.reading.terms
    x = np.zeros(best.rows.X.shape[1])
    for term, value in zip(terms, values, strict=True):
        x[list(term.indices)] = term.encode(value)
    lowest, highest = analysis.ranges
    beyond = (x < lowest) | (x > highest)
    x = x.clip(*(best.scaler.centre + side * FARTHEST * best.scaler.scale for side in (-1, 1)))

    z = score_for_each_class(best.model.scores(best.scaler.apply(x[None])))[0]
    # Row k holds the scores of k's rivals. Its log odds are against all of them together.
    rivals = np.where(np.eye(len(z), dtype=bool), -np.inf, z)
    log_odds, errors = z - np.logaddexp.reduce(rivals, axis=1), np.full(len(z), np.nan)
    if analysis.uncertainty:
        slopes = np.eye(len(z)) - softmax(rivals)  # of each class's log odds in each score
        errors = analysis.uncertainty.errors(np.append(1, x)[None], slopes[:, 1:])[0]
    return Prediction(
        sigmoid(log_odds),
        sigmoid(log_odds - Z_95 * errors),
        sigmoid(log_odds + Z_95 * errors),
        tuple(term.column for term in terms if beyond[list(term.indices)].any()),
        tuple(category.name for category in analysis.separating if category.holds(x[None])[0]),
    )
