"""Is this answer right? If not, what can be said about it?"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from logit_lab.data.messages import fill
from logit_lab.engine.exercise import Amount, Goal, MultipleChoice
from logit_lab.engine.words import Words
from logit_lab.practice.calculations import KINDS, TOLERANCE, calculation
from logit_lab.practice.exercises import exercises
from logit_lab.practice.typed import is_within, typed_number


@dataclass(frozen=True)
class Verdict:
    # What cannot be read as a number is not counted as a miss.
    outcome: Literal["right", "wrong", "unreadable"]
    why: str = ""  # Markdown


def judge(check_id: str, seed: int, answer: str, changes: Mapping[str, str], language: str) -> Verdict:
    """`answer` is a typed number or an option's place. A goal looks only at the changes to its picture."""
    if check_id in KINDS:
        asked = calculation(check_id, seed)

        def explain(value: float) -> str:
            return asked.say(language, f"slip.{slip}") if (slip := asked.slip(value)) else ""

        return _number(answer, asked.answer, TOLERANCE, language, explain)
    exercise = exercises()[check_id]
    match exercise.check:
        case MultipleChoice():
            return Verdict("right" if answer == "0" else "wrong")
        case Amount() as amount:
            return _number(
                answer, amount.answer_for(exercise.picture.request({})), amount.tolerance, language
            )
        case Goal() as goal:
            measured = goal.measure(exercise.picture.request(changes))
            if goal.is_met(measured):
                return Verdict("right")
            return Verdict("wrong", fill(exercise.words(language)["now"], dict(measured)))


def _number(
    typed: str, target: float, tolerance: float, language: str, explain: Callable[[float], str] = lambda _: ""
) -> Verdict:
    words = Words(language, ("practice/page",))
    if (value := typed_number(typed)) is None:
        return Verdict("unreadable", words.plain("number.unreadable"))
    if is_within(value, target, tolerance):
        return Verdict("right")
    near_misses = {
        "close": is_within(value, target, 3 * tolerance),
        "sign": is_within(-value, target, tolerance),
        "percent": 0 < target < 1 and is_within(value / 100, target, tolerance),
    }
    remarks = [words.plain(f"number.{miss}") for miss, holds in near_misses.items() if holds]
    return Verdict("wrong", explain(value) or "".join(remarks[:1]))
