"""Columns that could be read as features, but that their owner would leave out."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...messages import Message
from ..columns import FEW_VALUES, Column
from ..features import ID_NAME
from ..notes import lost_groups
from ..numerals import matches
from ..report import listed
from ..words import phrase
from .evidence import Evidence
from .record import Guess, ask

_MONTH = r"[^0-9 ,./-]{3,10}\.?"
_DATE = (
    r"(?:[12][0-9]{3} ?[-/.年년] ?[01]?[0-9] ?[-/.月월] ?[0-3]?[0-9] ?[日일]?"
    r"|[0-3]?[0-9][-/.] ?[0-3]?[0-9][-/.] ?(?:[12][0-9])?[0-9]{2}"
    rf"|[0-3]?[0-9]\.?[- ]?(?:de )?{_MONTH}(?:[- ]?(?:de )?[12][0-9]|-)[0-9]{{2}}"
    rf"|{_MONTH} [0-3]?[0-9],? [12][0-9]{{3}})(?:[ T,]+[0-9]{{1,2}}:.*)?"
)
_DIGITS_DATE = r"(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])[0-3][0-9]"
# What SPSS, Stata and scripts add to say which rows to use.
_BOOKKEEPING = re.compile(r"(?i:filter_.?|primary(first|last)|_merge|_est_.*|(is|in)[ _]?(train|test)(ing)?)")
_NUMBERING = re.compile(r"\b(number|no|nr|num|n[uú]m[eé]ro|code|ref|mrn|mã|номер)\b|nummer|号")
_ROWS_TO_RULE_OUT_CHANCE = 20


def guess_left_out(evidence: Evidence) -> Iterator[Guess]:
    if "features" in evidence.options:
        return
    outcome = (evidence.label, *evidence.tallies)
    used = [name for name in evidence.table.names if evidence.uses(name) and name not in outcome]
    free = [name for name in used if evidence.is_free(name) and name not in evidence.options.get("kinds", ())]
    reasons = {name: reason for name in free if (reason := _reason_against(evidence, name))}
    for baseline, *others in indicator_sets(evidence, [name for name in free if name not in reasons]):
        reasons[baseline] = Message("guess_baseline", column=baseline, others=listed(others, most=4))
    if len(reasons) == len(used):
        return
    yield from (Guess(f"leave_out:{name}", {"leave_out": [name]}, reason) for name, reason in reasons.items())
    used = [name for name in used if name not in reasons]
    for name in (name for name in free if name in used and len(used) > 1):
        if words := _doubt_about(evidence, name, used):
            kind = "number" if evidence.column(name).is_numeric else "categories"
            drop, keep = {"leave_out": [name]}, {"kinds": {name: kind}}
            yield ask(f"leave_out:{name}", words, answer_leave_out=drop, answer_keep=keep)
            used.remove(name)


def _reason_against(evidence: Evidence, name: str) -> Message | None:
    column = evidence.column(name)
    if holds_dates(column):
        return Message("guess_date", column=name)
    if _holds_codes(column) or keeps_books(evidence, name):
        return Message("guess_identifier", column=name)
    if evidence.has_trials:
        hits, other = (evidence.column(one).numbers for one in (evidence.label, *evidence.tallies[:1]))
        restates = follows_from(column.numbers, hits, other if "trials" in evidence.options else other + hits)
    else:
        ranges = _ranges(evidence, name)
        restates = _restates_label(evidence, name) or (len(ranges) == 2 and ranges[0][1] == ranges[0][0] == 0)
    return Message("guess_restates", column=name, label=evidence.label) if restates else None


def _doubt_about(evidence: Evidence, name: str, used: list[str]) -> Message | None:
    """The label may have been cut from this column, or its gaps may cost a whole group."""
    ranges, usable = _ranges(evidence, name), evidence.column(name).usable
    if len(ranges) > 1 and max(ranges[1:, 0] - ranges[:-1, 1]) <= np.ptp(ranges) / 10:
        return Message("ask_made_from", column=name, label=evidence.label, value=float(ranges[1][0]))
    for group in [] if usable.all() else [evidence.label] * (not evidence.has_trials) + used:
        names, rows = lost_groups(evidence.column(group), usable, share=0.75)
        if names and rows.sum() >= max(4, (~usable).sum() / 2):
            return Message("ask_gaps", column=name, group=group, names=listed(names))
    return None


def _ranges(evidence: Evidence, name: str) -> NDArray[np.float64]:
    """Each class's least and greatest value, in order. Empty if two overlap, or may be apart by chance."""
    label, column = evidence.column(evidence.label), evidence.column(name)
    if evidence.values(label.name) and column.is_numeric and not evidence.has_trials:
        values = pd.Series(column.numbers[label.usable]).groupby(evidence.categories[label].codes)
        ranges = values.agg(["min", "max"]).dropna().sort_values("min").to_numpy()
        is_enough = values.count().sum() >= _ROWS_TO_RULE_OUT_CHANCE and values.count().min() >= 3
        if is_enough and (ranges[1:, 0] > ranges[:-1, 1]).all():
            return ranges
    return np.empty((0, 2))


def keeps_books(evidence: Evidence, name: str) -> bool:
    values = {value.casefold().removesuffix("ing") for value in evidence.values(name)}
    return bool(_BOOKKEEPING.fullmatch(name)) or {"train", "test"} <= values


def holds_dates(column: Column) -> bool:
    cells = column.cells[column.usable].head(200)
    return len(cells) > 0 and matches(cells, _DIGITS_DATE if column.is_numeric else _DATE).mean() > 0.9


def _holds_codes(column: Column) -> bool:
    """Values that name something. "Number" may also count, so it needs more evidence than "ID"."""
    cells = column.cells[column.usable]
    if cells.nunique() <= FEW_VALUES or (column.numbers % 1 > 0).any() or (column.numbers < 0).any():
        return False
    is_serial = cells.nunique() >= 0.95 * len(cells) and cells.str.len().min() == cells.str.len().max() >= 4
    # An index that jumps about measures something.
    is_measure = phrase(column.name) == "index" and np.isin(np.diff(column.numbers), (0, 1)).mean() < 0.5
    is_id = ID_NAME.fullmatch(column.name) and not (column.is_numeric and is_measure)
    is_named = is_id or (is_serial and _NUMBERING.search(phrase(column.name)))
    is_counter = len(cells) >= 30 and np.array_equal(column.numbers, np.arange(len(column.cells)) + 1)
    return bool(is_named or is_counter or matches(cells, "0[0-9]{4,}").mean() > 0.05)


def _restates_label(evidence: Evidence, name: str) -> bool:
    """The label again in other words, as `alive` is beside `survived`."""
    both = evidence.column(evidence.label).usable & evidence.column(name).usable
    pairs = evidence.table.cells[[evidence.label, name]][both]
    sizes = {len(pairs.drop_duplicates()), *pairs.nunique()}
    return len(pairs) >= _ROWS_TO_RULE_OUT_CHANCE and len(sizes) == 1 and 1 < min(sizes) <= len(pairs) / 2


def follows_from(values: NDArray[np.float64], hits: NDArray[np.float64], whole: NDArray[np.float64]) -> bool:
    """The counts again: their total, the failures, or a share of either, to a whole percent."""
    known = ~np.isnan(values + hits) & (whole > 0)
    values, hits, whole = values[known], hits[known], whole[known]
    shares = [values / scale - side / whole for scale in (1, 100) for side in (hits, whole - hits)]
    errors = (values - whole, values + hits - whole, *shares)
    return len(values) > 1 and min(np.abs(errors).max(axis=1)) <= min(0.0051, np.ptp(hits / whole) / 5)


def indicator_sets(evidence: Evidence, names: list[str]) -> Iterator[list[str]]:
    """Sets of two-valued columns in which every row has exactly one 1."""
    ones = {}
    for name in names:
        values, column = [value.casefold() for value in evidence.values(name)], evidence.column(name)
        if values == ["false", "true"] or set(column.numbers[column.usable]) == {0, 1}:
            is_one = (column.numbers == 1) | matches(column.cells, "(?i:true)")
            ones[name] = np.where(column.usable, is_one, np.nan)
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
