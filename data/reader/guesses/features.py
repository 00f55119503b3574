"""Columns that could be read as features, but that their owner would leave out."""

from collections.abc import Iterator

import numpy as np

from ...messages import Message
from ..columns import FEW_VALUES, Column
from ..numerals import matches
from ..report import listed
from ..words import means, mentions
from .evidence import Evidence
from .record import Guess

_MONTH = r"[^0-9 ,./-]{3,10}\.?"
_DATES = (
    r"[12][0-9]{3}[-/.][01]?[0-9][-/.][0-3]?[0-9]",
    r"[12][0-9]{3} ?[年년] ?[01]?[0-9] ?[月월] ?[0-3]?[0-9] ?[日일]?",
    r"[0-3]?[0-9][-/.] ?[0-3]?[0-9][-/.] ?(?:[12][0-9])?[0-9]{2}",
    rf"[0-3]?[0-9]\.?[- ]?(?:de )?{_MONTH}[- ]?(?:de )?[12][0-9]{{3}}",
    rf"[0-3]?[0-9]-{_MONTH}-[0-9]{{2}}",
    rf"{_MONTH} [0-3]?[0-9],? [12][0-9]{{3}}",
)
_DATE = f"(?:{'|'.join(_DATES)})(?:[ T,]+[0-9]{{1,2}}:.*)?"
_DIGITS_DATE = r"(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])[0-3][0-9]"
_SERIAL_DATE = r"[2-5][0-9]{4}(?:[.,][0-9]+)?"  # a spreadsheet's days since 1900
_ROWS_TO_RULE_OUT_CHANCE = 20
_ROUNDED_SHARE = 0.0051  # to a whole percent


def guess_left_out(evidence: Evidence) -> Iterator[Guess]:
    if "features" in evidence.options:
        return
    used = [
        n for n in evidence.table.names if evidence.uses(n) and n not in (evidence.label, *evidence.tallies)
    ]
    free = [name for name in used if evidence.is_free(name) and name not in evidence.options.get("kinds", ())]
    reasons = {name: reason for name in free if (reason := _reason_against(evidence, name))}
    for baseline, *others in _indicator_sets(evidence, [name for name in free if name not in reasons]):
        reasons[baseline] = Message("guess_baseline", column=baseline, others=listed(others, most=4))
    if len(reasons) < len(used):
        for name, reason in reasons.items():
            yield Guess(f"leave_out:{name}", {"leave_out": [name]}, reason)


def _reason_against(evidence: Evidence, name: str) -> Message | None:
    column = evidence.column(name)
    if holds_dates(column):
        return Message("guess_date", column=name)
    if _holds_codes(column):
        return Message("guess_identifier", column=name)
    if _restates_label(evidence, name) or _is_share_of_successes(evidence, name):
        return Message("guess_restates", column=name, label=evidence.label)
    return None


def holds_dates(column: Column) -> bool:
    cells = column.cells[column.usable].head(200)
    if column.is_numeric and mentions(column.name, "date") and matches(cells, _SERIAL_DATE).all():
        return True
    return len(cells) > 0 and matches(cells, _DIGITS_DATE if column.is_numeric else _DATE).mean() > 0.9


def _holds_codes(column: Column) -> bool:
    """Values that name something. "Number" may also count, so it needs more evidence than "ID"."""
    if not column.is_numeric:
        return mentions(column.name, "identifier") and column.cells.nunique() > FEW_VALUES
    values = column.numbers[column.usable]
    distinct = np.unique(values)
    if (values % 1 != 0).any() or len(distinct) <= FEW_VALUES or distinct[0] < 0:
        return False
    if mentions(column.name, "identifier") or matches(column.cells, "0[0-9]{4,}").mean() > 0.05:
        return True
    is_run = np.ptp(distinct) + 1 == len(distinct)
    if means(column.name, "numbering") and is_run:
        return True
    has_one_length = len(f"{distinct[0]:.0f}") == len(f"{distinct[-1]:.0f}") >= 4
    is_unique = len(distinct) >= 0.95 * len(values)
    return bool(is_unique and (is_run or has_one_length) and mentions(column.name, "numbering"))


def _restates_label(evidence: Evidence, name: str) -> bool:
    """The label again in other words, as `alive` is beside `survived`."""
    classes, categories = evidence.categories(evidence.label), evidence.categories(name)
    if evidence.has_trials or not classes or not categories or len(classes.names) != len(categories.names):
        return False
    in_label, in_column = evidence.column(evidence.label).usable, evidence.column(name).usable
    pairs = np.column_stack([classes.codes[in_column[in_label]], categories.codes[in_label[in_column]]])
    is_enough = len(pairs) >= _ROWS_TO_RULE_OUT_CHANCE
    return is_enough and 1 < len(classes.names) == len(np.unique(pairs, axis=0))


def _is_share_of_successes(evidence: Evidence, name: str) -> bool:
    """The counts again as a proportion or a percentage, as `% dead` is beside `dead` and `n`."""
    trials, failures = evidence.options.get("trials"), evidence.options.get("failures")
    if not (other := trials or failures) or not evidence.column(name).is_numeric:
        return False
    values, hits, whole = (evidence.column(one).numbers for one in (name, evidence.label, other))
    whole = whole if trials else whole + hits
    known = ~np.isnan(values + hits) & (whole > 0)
    share = hits[known] / whole[known]
    return len(share) > 1 and any(
        np.allclose(values[known] / scale, side, rtol=0, atol=_ROUNDED_SHARE)
        for scale in (1, 100)
        for side in (share, 1 - share)
    )


def _indicator_sets(evidence: Evidence, names: list[str]) -> Iterator[list[str]]:
    """Sets of two-valued columns in which every row has exactly one 1."""
    ones = {}
    for name in names:
        values, column = [value.casefold() for value in evidence.values(name)], evidence.column(name)
        is_flag = values == ["false", "true"] or set(column.numbers[column.usable]) == {0, 1}
        if is_flag and (categories := evidence.categories(name)):
            ones[name] = np.full(len(column.cells), np.nan)
            ones[name][column.usable] = categories.codes
    while ones:
        first = next(iter(ones))
        members, total = [first], ones.pop(first)
        for name, flags in ones.items():
            if not (total + flags > 1).any():
                members, total = [*members, name], total + flags
                if not (total == 0).any():
                    break
        if len(members) > 1 and not (total == 0).any() and (total == 1).sum() >= FEW_VALUES:
            yield members
            ones = {name: flags for name, flags in ones.items() if name not in members}
