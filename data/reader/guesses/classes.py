"""Which column holds the classes, and which class is the positive one."""

from collections.abc import Iterator

from ...messages import DataError, Message
from ..label import check_label
from ..limits import MAX_CLASSES
from ..spelling import spelling_key
from ..words import means, mentions, negates, phrase
from .evidence import Evidence
from .features import holds_dates
from .record import Guess

_CLOSE = 0.5  # columns whose merits differ by less are equally likely
_MOST_ALTERNATIVES = 4


def can_be_label(evidence: Evidence, name: str) -> bool:
    column = evidence.column(name)
    if not 2 <= len(evidence.values(name)) <= MAX_CLASSES or holds_dates(column):
        return False
    try:
        check_label(column)
    except DataError:
        return False
    return name == evidence.label or not evidence.is_skipped(name) or _name_merit(name) > 0


def is_named_outcome(evidence: Evidence, name: str) -> bool:
    is_named = mentions(name, "label") or mentions(name, "event")
    return is_named and len(evidence.values(name)) == 2 and can_be_label(evidence, name)


def guess_label(evidence: Evidence) -> Iterator[Guess]:
    if "label" in evidence.options or evidence.has_trials:
        return
    default, positive = evidence.label, evidence.options.get("positive")
    names = [name for name in evidence.table.names if evidence.is_free(name) and can_be_label(evidence, name)]
    if positive is not None:
        names = [n for n in names if spelling_key(str(positive)) in map(spelling_key, evidence.values(n))]
    # An outcome that was never filled in is to be refused, not replaced.
    if not names or (_name_merit(default) >= 3 and not evidence.column(default).usable.any()):
        return
    first = next((name for name in evidence.table.names if not evidence.is_skipped(name)), None)
    merits = {name: _merit(evidence, name, name == default, name == first) for name in names}
    *others, best = sorted(names, key=merits.__getitem__)  # of equals, the later

    def is_likely_first(name: str) -> bool:
        """Statisticians often put the outcome first. Only a name can tell that from the last."""
        values = evidence.values(name)
        if name != first or len(values) != 2 or _name_merit(name) < 0:
            return False
        if best == default:
            return _name_merit(best) <= 0 and _are_opposite(values)
        return _name_merit(best) <= 0 or len(evidence.values(best)) > 2

    def is_rival(name: str) -> bool:
        is_usual = name == default and len(evidence.values(name)) == 2 and not mentions(name, "background")
        return merits[best] - merits[name] < (3 * _CLOSE if is_usual else _CLOSE)

    if rivals := list(dict.fromkeys([*filter(is_likely_first, others), *filter(is_rival, reversed(others))])):
        choices = tuple((name, {"label": name}) for name in [best, *rivals][:_MOST_ALTERNATIVES])
        yield Guess("label", {"label": best}, Message("guess_label_unsure", column=best), choices)
    elif best != default:
        key = "guess_label_name" if _name_merit(best) > 0 else "guess_label_values"
        yield Guess("label", {"label": best}, Message(key, column=best))


def _name_merit(name: str) -> float:
    if means(name, "label") or means(name, "event"):
        return 3
    if means(name, "class"):
        return 2.25
    if mentions(name, "label") or mentions(name, "event"):
        return 1.5
    return -2 if mentions(name, "background") else 0


def _merit(evidence: Evidence, name: str, is_last: bool, is_first: bool) -> float:
    """The name counts most, then the place where people put a label, then having two opposite values."""
    values = evidence.values(name)
    merit = _name_merit(name) + 0.25 * is_first
    if len(values) == 2:
        return merit + 1 + 2 * is_last + 0.5 * _are_opposite(values)
    column = evidence.column(name)
    if not column.is_numeric or merit > 0:
        return merit + 2.25 * is_last
    # A few whole numbers are as often a count or a scale as classes. Fractions are a measurement.
    return merit + 1.25 * (is_last and not (column.numbers[column.usable] % 1).any())


def _are_opposite(values: list[str]) -> bool:
    is_flag = values in (["0", "1"], ["0.0", "1.0"])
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
    first, last = evidence.values(label)
    lead = _lead(first, last, label) - _lead(last, first, label)
    if lead > 0:
        yield Guess(
            f"positive:{label}", {"positive": first}, Message("guess_positive", name=first, other=last)
        )
    elif lead == 0 and polarity(first) > 0:  # died or survived: each is somebody's event
        choices = tuple((name, {"positive": name}) for name in (last, first))
        reason = Message("guess_positive_unsure", name=last, other=first)
        yield Guess(f"positive:{label}", {"positive": last}, reason, choices)


def _lead(name: str, other: str, label: str) -> float:
    is_the_question = bool(phrase(name)) and phrase(name) == phrase(label)
    return 5 * is_the_question + polarity(name) + 1.5 * negates(other, name)
