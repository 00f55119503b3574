"""Tables whose rows are groups: successes out of trials, or cells with their frequencies."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...messages import Message
from ..limits import MAX_CLASSES
from ..words import means, mentions, negates, phrase
from .classes import can_be_label, is_named_outcome, polarity
from .evidence import COUNT_OPTIONS, Evidence
from .record import Guess

Counts = dict[str, NDArray[np.float64]]

_LEAST_SHARE_OF_CELLS = 0.25  # a table of frequencies may omit its empty cells


def guess_counts(evidence: Evidence) -> Iterator[Guess]:
    if any(key in evidence.chosen for key in COUNT_OPTIONS):
        return
    # "No" numbers the rows only as the first column. Further on, it may count those who said no.
    names = [
        name
        for position, name in enumerate(evidence.table.names)
        if not evidence.is_skipped(name) or (position and means(name, "no"))
    ]
    label, kinds = evidence.options.get("label"), evidence.options.get("kinds", ())
    counts = {
        name: evidence.column(name).numbers
        for name in names
        if (name == label or (evidence.is_free(name) and name not in kinds)) and _holds_counts(evidence, name)
    }
    found = _frequency(evidence, counts, names)
    # Beside a column of outcomes, each row is one observation, whatever else it counts.
    outcomes = [] if _is_two_by_two(evidence) else [label] if label else names
    if not found and not any(is_named_outcome(evidence, name) for name in outcomes):
        found = _successes(evidence, counts) if len(names) > 2 else None
    if found:
        yield found


def _holds_counts(evidence: Evidence, name: str) -> bool:
    column = evidence.column(name)
    values = column.numbers[column.usable]
    # Groups are often all of one size, and a column that never varies is not read as numbers.
    is_size = len(set(values)) == 1 and not mentions(name, "background")
    if not (column.is_numeric or is_size) or "%" in name + column.cells[column.usable].iloc[0]:
        return False
    return bool((values % 1 == 0).all() and values.min() >= 0 and values.max() > 1)


def _is_two_by_two(evidence: Evidence) -> bool:
    """In two rows any count has two values, which is no sign of two classes."""
    return len(evidence.table.cells) == 2


def _frequency(evidence: Evidence, counts: Counts, names: list[str]) -> Guess | None:
    """The other columns cross to make the cells, and each cell comes once."""
    cells, label = evidence.table.cells, evidence.options.get("label")
    levels = cells[names].nunique().to_dict()
    for name in sorted(counts, key=lambda name: not mentions(name, "count")):
        others = [other for other in names if other != name]
        if name == label or len(others) < 2 or not evidence.column(name).is_numeric:
            continue
        filled = len(cells) / math.prod(levels[other] for other in others)
        if means(name, "frequency") or mentions(name, "count") or means(name, "count"):
            is_filled = means(name, "frequency") or filled >= _LEAST_SHARE_OF_CELLS
            is_table = is_filled and all(levels[other] <= len(cells) / 2 for other in others)
        else:
            is_large = counts[name].max() > MAX_CLASSES or not can_be_label(evidence, name)
            sizes = [counts[other] for other in others if other in counts and levels[other] == 1]
            is_part = any((counts[name] <= size).all() for size in sizes)
            is_table = filled == 1 and name == names[-1] and is_large and not is_part
        has_classes = is_table and any(can_be_label(evidence, other) for other in others)
        if has_classes and not cells.duplicated(others).any():
            return Guess("counts", {"count": name}, Message("guess_count", column=name))
    return None


def _successes(evidence: Evidence, counts: Counts) -> Guess | None:
    """Two columns whose names and sizes say that one is a part, and the other the whole or the rest."""
    label = evidence.options.get("label")
    sides = {name: _side(name) for name in counts}
    wholes = [name for name in counts if sides[name] == 0 and _names_trials(name)]
    parts = [name for name in reversed(counts) if name not in wholes and label in (None, name)]
    parts = [name for name in parts if evidence.column(name).is_numeric]
    # Where the last column holds two classes, both names must be clear.
    has_classes = len(evidence.values(evidence.label)) == 2 and can_be_label(evidence, evidence.label)
    is_needed = _is_two_by_two(evidence) or not has_classes

    def lies_within(part: str, whole: str) -> bool:
        return not (counts[part] > counts[whole]).any() and bool((counts[part] < counts[whole]).any())

    def out_of(part: str, whole: str) -> Guess:
        rest = [name for name in parts if np.array_equal(counts[name] + counts[part], counts[whole])]
        options = {"label": part, "trials": whole}
        reason = Message("guess_trials", column=part, trials=whole)
        return Guess(
            "counts", options | {"leave_out": rest} if rest and part not in rest else options, reason
        )

    def against(part: str, rest: str) -> Guess:
        reason = Message("guess_failures", column=part, failures=rest)
        return Guess("counts", {"label": part, "failures": rest}, reason)

    for part in sorted((part for part in parts if sides[part] > 0 or label), key=lambda part: -sides[part]):
        if whole := next((whole for whole in wholes if lies_within(part, whole)), None):
            return out_of(part, whole)
        if is_needed and (rest := next((name for name in counts if sides[name] < 0 and name != part), None)):
            return against(part, rest)

    if not is_needed:
        return None
    for part, rest in product(parts, counts):
        if negates(rest, part) or _are_fates(part, rest) or (label and _are_fates(rest, part)):
            return against(part, rest)
    # One clear name is enough for two columns side by side at the end of the table.
    last_two = evidence.table.names[-2:]
    for part, whole in (last_two, last_two[::-1]):
        is_pair = part in parts and whole in counts and lies_within(part, whole)
        if is_pair and (means(whole, "trials") or (sides[part] > 0 and not mentions(whole, "background"))):
            return out_of(part, whole)
    return None


def _are_fates(dead: str, living: str) -> bool:
    """Each is somebody's event, yet neither is a part of the other."""
    return mentions(dead, "died") and mentions(living, "survived") and dead != living


def _side(name: str) -> int:
    """Above 0 for a count of successes, and below 0 for one of failures."""
    if means(name, "trials"):
        return 0
    if mentions(name, "trials") and polarity(name) < 0:
        return 0  # in n_total and "No. tested", N and No stand for a number
    is_event = mentions(name, "event") or means(name, "successes")
    is_number_of = phrase(name).split()[:1] == ["n"] or phrase(name).startswith("no of ")
    return polarity(phrase(name).split()[-1] if is_number_of else name) or int(is_event)


def _names_trials(name: str) -> bool:
    return mentions(name, "trials") or means(name, "count")
