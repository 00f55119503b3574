"""Tables whose rows are groups: successes out of trials, or cells with their frequencies."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
import pandas as pd

from ...messages import Message
from ..limits import MAX_CLASSES
from ..words import means, mentions, negates, phrase
from .classes import are_opposite, can_be_label, name_merit, polarity
from .evidence import COUNTING, Evidence
from .features import follows_from
from .record import Guess, Options, ask, question

_FEW_ROWS = 60
_SUCCESSES = ("y", "r", "k", "s", "hits", "correct")  # as textbooks name them
_UNGROUPED: Options = {"count": None}


def guess_counts(evidence: Evidence) -> Iterator[Guess]:
    # "No" numbers the rows only as the first column. Further on, it may count those who said no.
    columns = enumerate(evidence.table.names)
    names = [name for j, name in columns if not evidence.is_skipped(name) or (j and means(name, "no"))]
    if len(names) > 2 and not any(key in evidence.chosen for key in COUNTING):
        counts = [name for name in names if _holds_counts(evidence, name)]
        yield from filter(None, [_frequency(evidence, counts, names) or _successes(evidence, counts, names)])


def _holds_counts(evidence: Evidence, name: str) -> bool:
    column, label = evidence.column(name), evidence.options.get("label")
    values = column.numbers[column.usable]
    is_free = name == label or (evidence.is_free(name) and name not in evidence.options.get("kinds", ()))
    # Groups are often all of one size, and a column that never varies is not read as numbers.
    is_number = column.is_numeric or (len(set(values)) == 1 and not mentions(name, "background"))
    if not is_free or not is_number or "%" in name + column.cells[column.usable].iloc[0]:
        return False
    return bool((values % 1 == 0).all() and values.min() >= 0 and values.max() > 1)


def _frequency(evidence: Evidence, counts: list[str], names: list[str]) -> Guess | None:
    """The other columns cross to make the cells, and each cell comes once. Empty cells may be omitted."""
    cells = evidence.table.cells
    levels = cells[names].nunique().to_dict()
    for name in sorted(counts, key=lambda name: not mentions(name, "count")):
        others, numbers = [other for other in names if other != name], evidence.column(name).numbers
        filled, most = len(cells) / math.prod(map(levels.__getitem__, others)), max(levels[n] for n in others)
        if mentions(name, "count"):
            is_sure = filled >= 0.25 and most <= len(cells) / 2
            is_table = is_sure or (means(name, "count") and most <= min(MAX_CLASSES, len(cells) / 2))
        else:
            is_large = np.nanmax(numbers) > MAX_CLASSES or not can_be_label(evidence, name)
            is_part = any(levels[n] == 1 and (numbers <= evidence.column(n).numbers).all() for n in counts)
            is_sure, is_table = filled == 1 and name == names[-1], filled > 0.7 and is_large and not is_part
        is_table = is_table and levels[name] > 1 and name != evidence.options.get("label")
        if is_table and any(can_be_label(evidence, n) for n in others) and not cells.duplicated(others).any():
            if is_sure:
                return Guess("counts", {"count": name}, Message("guess_count", column=name))
            words = Message("ask_counts", column=name)
            return ask("counts", words, answer_count={"count": name}, answer_ungrouped=_UNGROUPED)
    return None


def _successes(evidence: Evidence, counts: list[str], names: list[str]) -> Guess | None:
    """Two columns of which one is a part, and the other the whole or the rest."""
    label, is_short = evidence.options.get("label"), len(evidence.table.cells) <= _FEW_ROWS
    # Beside a column of outcomes, each row is one observation, whatever else it counts.
    classes = [name for name in ([label] if label else names) if _may_be_outcome(evidence, name)]
    flags = [name for name in classes if are_opposite(evidence.values(name))]
    if any(name_merit(name) > 0 for name in flags):
        return None
    has_outcome = bool(classes and (flags or label or names[-1] in classes))
    found, is_guarded = [], has_outcome or bool(classes and not is_short)
    for part, other in permutations(_outer(names)[::-1], 2):
        if other in counts and label in (None, part) and evidence.column(part).is_numeric:
            # Such columns usually stand side by side, at the end.
            place = (names[-1] in (part, other)) + _closeness(evidence, names, part, other)
            place -= 2 * (_is_setting(evidence, part) + _is_setting(evidence, other))
            for clues, key, options in _pairings(evidence, part, other):
                merit = place + ("trials" in options) + (names.index(part) < names.index(other)) / 10
                needed = 1 + (place < 2) if is_guarded else int(merit < 2 or not is_short)
                if place >= 0 and clues >= needed:
                    found.append((merit + 2 * clues, clues, Message(key, column=part, other=other), options))
    if not found:
        return None
    (merit, clues, words, options), *rest = found = sorted(found, key=lambda pairing: -pairing[0])[:4]
    is_clear = clues >= 2 and not has_outcome and merit > 6 * is_guarded
    if is_clear and all(rival[0] < merit - 0.5 for rival in rest):
        key = "guess_failures" if "failures" in options else "guess_trials"
        return Guess("counts", options, Message(key, **words.values))
    answers: dict[str, Options] = {words: options for _, _, words, options in found}
    single: dict[str, Options] = {Message("answer_ungrouped"): _UNGROUPED}
    is_alone = set(classes) <= set(words.values.values())
    is_likely = is_clear or (clues >= 2 and is_short if is_guarded else clues or is_alone)
    return question("counts", Message("ask_counts"), answers | single if is_likely else single | answers)


def _closeness(evidence: Evidence, names: list[str], part: str, other: str) -> float:
    """1 for neighbours. Of two parts that stand before their total, the first is a little likelier."""
    start, end = names.index(part), names.index(other)
    if end - start == 2:
        hits, rest, whole = (evidence.column(name).numbers for name in names[start : end + 1])
        return 1.1 * np.array_equal(hits + rest, whole)
    return abs(end - start) == 1


def _pairings(evidence: Evidence, part: str, other: str) -> Iterator[tuple[int, str, Options]]:
    """Each way in which the two columns fit together, with the number of clues that speak for it."""
    hits, size = evidence.column(part).numbers, evidence.column(other).numbers
    names, is_count = _outer(evidence.table.names), _holds_counts(evidence, part)
    thirds = [evidence.column(name).numbers for name in names if name not in (part, other)]
    known = ~np.isnan(hits) & (size >= 0)
    k, n = hits[known], size[known]
    is_total = _side(other) == 0 and (mentions(other, "trials") or means(other, "count"))
    is_rest = _side(other) < 0 or negates(other, part)
    is_event = _side(part) or negates(other, part) or (is_total and phrase(part) in _SUCCESSES)
    if is_count and not is_total and n.any():
        adds_up = np.ptp(k + n) == 0 or any(follows_from(third, hits, hits + size) for third in thirds)
        is_named = is_rest or bool((k < n).any() and (k > n).any())  # else one may well lie within the other
        clues = is_named * (is_event + is_rest) + 2 * int(adds_up)
        yield clues, "answer_failures", {"label": part, "failures": other}
    if is_rest or not n.any():
        return
    options = {"label": part, "trials": other}
    if is_count and (k <= n).all() and (k < n).any():
        # Had the two nothing to do with each other, some row would have more successes than trials.
        chance = (1 - np.searchsorted(np.sort(n), k).mean() / len(n)) ** len(n)
        is_bound = chance < 0.02 and (k <= n / 4).any()
        is_repeated = any(follows_from(third, hits, size) for third in thirds)
        yield max(is_total + is_event, int(is_bound)) + 3 * is_repeated, "answer_trials", options
    # A share of a small group can take only a few values, to the places that are written.
    scale, n = 1 if k.max() <= 1 else 100, np.maximum(n, 1)
    unit = next((10.0**-d for d in range(-1, 6) if np.abs(k - k.round(d)).max() < 1e-9), 1e-6) / scale
    fits = np.abs((k / scale * n).round() / n - k / scale).max() <= 0.501 * unit
    if fits and len(set(k)) > 2 and 0 <= k.min() <= k.max() <= 100:
        clues = 2 * int(np.minimum(1, n * unit).prod() < 0.002)
        clues += "%" in part + evidence.column(part).cells[known].iloc[0]
        if clues or scale == 1 or (is_total and not is_count):
            yield clues + is_total, "answer_share", options | ({"percent": part} if scale == 100 else {})


def _may_be_outcome(evidence: Evidence, name: str) -> bool:
    """Classes that recur, and were not laid out evenly against another column, as in an experiment."""
    cells, size = evidence.table.cells, len(evidence.values(name))
    is_rare = size > len(cells) / (4 if evidence.column(name).is_numeric and size > 2 else 2)
    if is_rare or len(cells) <= cells.shape[1] or name_merit(name) < 0 or mentions(name, "trials"):
        return False
    others = _outer(evidence.table.names) if len(cells) <= _FEW_ROWS else ()
    factors = (cells[other] for other in others if 1 < len(evidence.values(other)) <= len(cells) / 2)
    return can_be_label(evidence, name) and all(np.ptp(pd.crosstab(cells[name], f).values) for f in factors)


def _outer(names: Sequence[str]) -> list[str]:
    """Of a wide table, only the first and last columns are tried in pairs."""
    return [*names[:4], *names[4:][-8:]]


def _is_setting(evidence: Evidence, name: str) -> bool:
    """A dose or an age: it rises in even steps, or has each of its values equally often."""
    numbers = evidence.column(name).numbers
    times = np.unique(numbers, return_counts=True)[1]
    is_even = len(times) > 1 and np.ptp(times) == 0 and (times[0] > 1 or np.ptp(np.diff(numbers)) < 1e-9)
    is_named = mentions(name, "background") and not mentions(name, "count")
    return is_named or bool(is_even and len(numbers) > 3)


def _side(name: str) -> int:
    """1 for a count of successes, and −1 for one of failures."""
    name = re.sub("^no of ", "", phrase(name))
    side = int(np.sign(polarity(name) or int(mentions(name, "event"))))
    return max(side, 0) if mentions(name, "trials") else side  # in "No. tested", No stands for a number
