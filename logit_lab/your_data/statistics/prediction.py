"""The probabilities of one new row, with their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.inference import Z_95
from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.significance import score_for_each_class
from logit_lab.data.reader import Term
from logit_lab.data.reader.numerals import as_cells, parse_numbers
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.comparison import FARTHEST
from logit_lab.your_data.statistics.design import Value
from logit_lab.your_data.statistics.uncertainty import differs


@dataclass(frozen=True, eq=False)
class Prediction:
    """One entry for each class. An interval that the data cannot give is NaN."""

    probabilities: Floats
    low: Floats
    high: Floats
    method: str | None  # "wald", or "profile" where that differs materially
    outside: tuple[str, ...]  # columns whose value lies beyond every row of the table
    separating: tuple[str, ...]  # categories of this row in which some class never occurs


def predict(analysis: Analysis, values: Sequence[float | str], decimal: str = ".") -> Prediction:
    """`values` has one for each term, as it would be written in a file with this decimal mark."""
    best, terms = analysis.best, analysis.reading.terms
    row = {term.column: _read(term, value, decimal) for term, value in zip(terms, values, strict=True)}
    x = analysis.design.encode(terms, [row])[0]
    lowest, highest = analysis.ranges
    beyond = (x < lowest) | (x > highest)
    x = x.clip(*(best.scaler.centre + side * FARTHEST * best.scaler.scale for side in (-1, 1)))

    z = score_for_each_class(best.model.scores(best.scaler.apply(x[None])))[0]
    # Row k holds the scores of k's rivals. Its log odds are against all of them together.
    rivals = np.where(np.eye(len(z), dtype=bool), -np.inf, z)
    log_odds, errors = z - np.logaddexp.reduce(rivals, axis=1), np.full(len(z), np.nan)
    inputs = np.append(1, x)[None]
    if analysis.uncertainty:
        slopes = np.eye(len(z)) - softmax(rivals)  # of each class's log odds in each score
        errors = analysis.uncertainty.errors(inputs, slopes[:, 1:])[0]
    low, high, method = log_odds - Z_95 * errors, log_odds + Z_95 * errors, "wald"
    if (ends := analysis.profile(inputs)) and differs(ends, (low[None, 1:], high[None, 1:])).any():
        low, high, method = np.append(-ends[1], ends[0]), np.append(-ends[0], ends[1]), "profile"
    return Prediction(
        sigmoid(log_odds),
        sigmoid(low),
        sigmoid(high),
        method if analysis.uncertainty else None,
        tuple(term.column for term in terms if beyond[list(term.indices)].any()),
        tuple(category.name for category in analysis.separating if category.holds(x[None])[0]),
    )


def _read(term: Term, value: float | str, decimal: str) -> Value:
    if term.categories:
        return term.categories[int(np.dot(term.encode(value), range(1, len(term.categories))))]
    number = parse_numbers(as_cells([value.strip()]), decimal)[0] if isinstance(value, str) else value
    # The term reads a time of day, and refuses anything else.
    return term.encode(value if np.isnan(number) else float(number))[0] * term.step
