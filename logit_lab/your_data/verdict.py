"""Is the present model better than the pinned one?"""

from dataclasses import dataclass, replace

from logit_lab.your_data.model import Pinned, pin
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.goodness import RatioTest


@dataclass(frozen=True)
class Verdict:
    # "nested" and "refitted" have a test. "same" and "not_nested" have AICs that can be compared.
    # "outcome", "penalised" and "rows" have neither.
    kind: str
    pinned: Pinned  # when refitted, with the rows and the AIC of that fit
    present: Pinned
    test: RatioTest | None = None


def compare(pinned: Pinned, analysis: Analysis) -> Verdict:
    present = pin(analysis)
    if (pinned.label, pinned.classes) != (present.label, present.classes):
        return Verdict("outcome", pinned, present)
    if pinned.aic is None or present.aic is None:
        return Verdict("penalised", pinned, present)
    if pinned.rows_digest != present.rows_digest:
        return _on_fewer_rows(pinned, present, analysis)
    small, large = sorted((pinned, present), key=lambda model: (model.weights, len(model.terms)))
    if not _parts(small) <= _parts(large):
        return Verdict("not_nested", pinned, present)
    if small.weights == large.weights:
        return Verdict("same", pinned, present)
    rise = 2 * ((large.log_likelihood or 0) - (small.log_likelihood or 0))
    return Verdict("nested", pinned, present, RatioTest(max(0.0, rise), large.weights - small.weights))


def _on_fewer_rows(pinned: Pinned, present: Pinned, analysis: Analysis) -> Verdict:
    """A new column with gaps loses rows. The pinned terms are all at hand, so they are fitted on the rest."""
    if present.rows >= pinned.rows or not _parts(pinned, 2) < _parts(present, 2) or present.aic is None:
        return Verdict("rows", pinned, present)
    kept, names = _parts(pinned), {name for name, _, _ in pinned.columns}
    added = [
        *(j for term in analysis.reading.terms if term.column not in names for j in term.indices),
        *(j for one in analysis.design.products if frozenset(one.columns) not in kept for j in one.indices),
    ]
    (test,) = analysis.without([tuple(added)])
    aic, weights = present.aic + test.chi_squared - 2 * test.degrees, present.weights - test.degrees
    refitted = replace(pinned, rows=present.rows, weights=weights, aic=aic)
    return Verdict("refitted" if test.degrees else "same", refitted, present, test if test.degrees else None)


def _parts(model: Pinned, detail: int = 3) -> set[object]:
    """With less detail, a column is known only by its name and its kind."""
    return {*(column[:detail] for column in model.columns), *map(frozenset, model.products)}
