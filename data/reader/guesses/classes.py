"""Which column holds the classes, and which class is the positive one."""

import re
from collections.abc import Iterator

import pandas as pd

from ...messages import DataError, Message
from ..label import check_label
from ..limits import MAX_CLASSES
from ..numerals import as_cells, parse_numbers
from ..spelling import spelling_key
from ..words import means, mentions, negates, phrase
from .evidence import Evidence
from .features import holds_dates, indicator_sets, keeps_books
from .layout import BLANK
from .record import Guess, question

_CLOSE = 0.5  # columns whose merits differ by less are equally likely
_MOST_ALTERNATIVES = 5
_MOST_COMPARED = 12


def can_be_label(evidence: Evidence, name: str) -> bool:
    column, size = evidence.column(name), len(evidence.values(name))
    if not 2 <= size <= MAX_CLASSES or holds_dates(column) or keeps_books(evidence, name):
        return False
    try:
        check_label(column)
    except DataError:
        return False
    is_lopsided = column.cells[column.usable].value_counts(normalize=True).iloc[0] > 0.98
    return name == evidence.label or name_merit(name) > 0 or not (is_lopsided or evidence.is_skipped(name))


def guess_label(evidence: Evidence) -> Iterator[Guess]:
    if "label" in evidence.options or evidence.has_trials:
        return
    default, positive = evidence.label, evidence.options.get("positive")
    names = [name for name in evidence.table.names if evidence.is_free(name) and can_be_label(evidence, name)]
    if positive is not None:
        names = [n for n in names if spelling_key(str(positive)) in map(spelling_key, evidence.values(n))]
    varied = (name for name in evidence.table.names if len(evidence.values(name)) != 1)
    first = next((name for name in varied if not evidence.is_skipped(name)), None)
    # A column that was spread into 0/1 columns is last only because those were added to the table.
    spread = {name for members in indicator_sets(evidence, names[-_MOST_COMPARED:]) for name in members}
    last = None if default in spread else default
    merits = {name: _merit(evidence, name, name == last, name == first) - (name in spread) for name in names}
    # An outcome that was never filled in is to be refused, not replaced.
    empty = [name for name in evidence.table.names if not evidence.column(name).usable.any()]
    if not names or (default in empty and name_merit(default) >= 3):
        return
    best, *others = sorted(names, key=merits.__getitem__)[::-1]  # of equals, the later
    is_named = name_merit(best) > 0 and (best == default or len(evidence.values(best)) == 2)

    def is_rival(name: str) -> bool:
        """Where no name tells, the outcome is often first or last, and depends on the measurements."""
        values = evidence.values(name)
        if is_named or len(values) != 2 or name_merit(name) < 0:
            is_leading = name == first and best != default and not evidence.column(name).is_numeric
            is_likely = not is_named and (is_leading or name_merit(name) > 2)
            is_called_so = len(values) == 2 and means(name, "label") and not means(best, "label")
            return is_likely or is_called_so or merits[best] - merits[name] < _CLOSE
        is_placed = name == default or (name == first and are_opposite(values))
        is_plain = best == last and are_opposite(evidence.values(best)) and name_merit(name) == 0
        return is_placed or not is_plain or _dependence(evidence, name) > 2.5 > _dependence(evidence, best)

    others.sort(key=lambda name: name not in (first, default))
    likely = [best, *filter(is_rival, others[:_MOST_COMPARED])][:_MOST_ALTERNATIVES]
    answers = {name: {"label": name} for name in likely}
    suspects = (
        name for name in evidence.table.names if name == default or name_merit(name) > 2 > name_merit(best)
    )
    constant = [name for name in suspects if len(evidence.values(name)) == 1 and evidence.is_free(name)]
    column = max([*empty, *constant], key=name_merit, default=None)
    if column and name_merit(column) >= int(is_named):
        words = Message("ask_label_empty" if column in empty else "ask_label_constant", column=column)
        # It is no answer. But where nobody can be asked, its refusal is better than another outcome.
        assumed = column if name_merit(column) > name_merit(best) else best
        yield Guess("label", {"label": assumed}, words, tuple(answers.items()))
    elif len(answers) > 1:
        yield question("label", Message("ask_label"), answers)
    elif best != default:
        yield Guess("label", {"label": best}, Message("guess_label", column=best))


def name_merit(name: str) -> float:
    if means(name, "label") or means(name, "event"):
        return 3
    if mentions(name, "label") or mentions(name, "event"):
        return 1.5
    return -2 if mentions(name, "background") else 0


def _dependence(evidence: Evidence, name: str) -> float:
    """The most standard errors by which a measurement differs between the column's two values."""
    side = (evidence.column(name).cells == evidence.values(name)[0]).to_numpy(dtype=float)
    measures = [evidence.column(n).numbers for n in evidence.table.names if len(evidence.values(n)) != 2]
    scores = (abs(pd.DataFrame({0: side, 1: x}).rank().corr()[0][1]) for x in measures[:_MOST_COMPARED])
    return float(max([0, *scores]) * len(side) ** 0.5)


def _merit(evidence: Evidence, name: str, is_last: bool, is_first: bool) -> float:
    """The name counts most, then the place where people put a label, then having two opposite values."""
    values, column = evidence.values(name), evidence.column(name)
    merit = name_merit(name) + 0.25 * is_first
    if len(values) == 2:
        return merit + 1 + 2 * is_last + 0.5 * are_opposite(values)
    # Fractions are a measurement. A few whole numbers are as often a count or a scale as classes.
    if column.is_numeric and (column.numbers[column.usable] % 1).any():
        return 0
    return merit + (1.25 if column.is_numeric and merit <= 0 else 2.25) * is_last


def are_opposite(values: list[str]) -> bool:
    is_flag = values in (["0", "1"], ["0.0", "1.0"]) or BLANK in values
    return is_flag or (len(values) == 2 and polarity(values[0]) != polarity(values[1]))


def polarity(text: str) -> int:
    """Above 0 for what people count as the event, such as yes or case, and below 0 for its absence."""
    if text in ("+", "+ve") or means(text, "yes"):
        return 2
    if text in ("-", "−", "-ve") or means(text, "no"):
        return -2
    return -1 if mentions(text, "no") else int(mentions(text, "yes") or means(text, "event"))


def guess_positive(evidence: Evidence) -> Iterator[Guess]:
    label = evidence.label
    if "positive" in evidence.options or evidence.has_trials or len(evidence.values(label)) != 2:
        return
    first, last = values = evidence.values(label)
    codes = [evidence.column(label).codes.get(v, parse_numbers(as_cells([v]), ".")[0]) for v in values]
    meanings = [_meaning(value, label) for value in values]
    lead = _lead(meanings[0], meanings[1], label) - _lead(meanings[1], meanings[0], label)
    # Of 0 and 1, the event is 1. Of 1 and 2, or of died and survived, each is somebody's event.
    is_against_codes = lead > 0 and codes == [0, 1] and meanings == values
    is_open = lead == 0 and (codes == [1, 2] or (polarity(first) > 0 and codes != [0, 1]))
    if is_against_codes or is_open:
        answers = {name: {"positive": name} for name in (last, first)}
        yield question(f"positive:{label}", Message("ask_positive", column=label), answers)
    elif lead > 0:
        reason = Message("guess_positive", name=first, other=last)
        yield Guess(f"positive:{label}", {"positive": first}, reason)


def _meaning(value: str, label: str) -> str:
    """A name such as "ill (1 = yes, 2 = no)" explains its codes."""
    code, word = re.escape(value.removesuffix(".0")), r"([^\W\d][^\d,;/()，；（）]*)"
    after, before = rf"(?<!\d){code} ?[=:＝：-] ?{word}", rf"{word}[=＝] ?{code}(?!\d)"
    found = re.search(after, label) or re.search(before, label)
    return found[1].strip() if found and value[:1].isdigit() else value


def _lead(name: str, other: str, label: str) -> float:
    is_the_question = bool(phrase(name)) and phrase(name) == phrase(label)
    return 5 * is_the_question + polarity(name) + 1.5 * negates(other, name)
