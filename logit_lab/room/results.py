"""A room's answers: checked as they come, counted for the lecturer, and listed for a spreadsheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

from logit_lab.export.spreadsheet import as_csv
from logit_lab.lecture.model import Lecture, Moment
from logit_lab.lecture.moment import LETTERS
from logit_lab.lecture.tables import LARGEST_NUMBER
from logit_lab.room.limits import Refusal
from logit_lab.room.model import Answer, Room
from logit_lab.views.everyones_line import ENDS

COLUMNS: tuple[str, ...] = (
    "moment",
    "question",
    "round",
    "participant",
    "choice",
    "choice_text",
    "correct",
    *ENDS,
)
COLUMNS += ("estimate", "true_value")
# Estimates pile up at this many even places along their line.
PLACES = 41

Rounds = Sequence[Mapping[str, Answer]]


def checked_answer(moment: Moment, answer: Any) -> Answer:
    if type(answer) is int and 0 <= answer < len(moment.choices):
        return answer
    if (number := moment.number) and type(answer) in (int, float) and number.low <= answer <= number.high:
        return float(answer)
    are_ends = moment.is_drawn and type(answer) is list and len(answer) == len(ENDS)
    are_ends = are_ends and all(type(end) in (int, float) and abs(end) < LARGEST_NUMBER for end in answer)
    if are_ends and answer[:2] != answer[2:]:
        return [float(end) for end in answer]
    raise Refusal("malformed")


def counts(moment: Moment, rounds: Rounds) -> list[list[int]]:
    """For each round, how many took each choice. For a number, how many are at each place of its line."""
    if number := moment.number:
        shares = ((value - number.low) / (number.high - number.low) for value in _estimates(rounds))
        piled = Counter(round(share * (PLACES - 1)) for share in shares)
        return [[piled[place] for place in range(PLACES)]]
    taken = [Counter(answers.values()) for answers in rounds] if moment.choices else []
    return [[counted[choice] for choice in range(len(moment.choices))] for counted in taken]


def _estimates(rounds: Rounds) -> list[float]:
    return [answer for answer in rounds[0].values() if isinstance(answer, float)]


def tally(lecture: Lecture, room: Room, rounds: Rounds) -> dict[str, Any]:
    moment = lecture.moments[room.position.index]
    return {
        "version": room.tally_version,
        "closed": room.closed,
        "joined": room.joined,
        "edition": lecture.edition,
        "position": {"moment": moment.id, "step": room.position.step, "changes": room.position.changes},
        "rounds": counts(moment, rounds),
        "lines": list(rounds[0].values()) if moment.is_drawn else [],
        "median": median(estimates) if (estimates := _estimates(rounds)) else None,
    }


def results_csv(lecture: Lecture, answers: Sequence[tuple[int, int, str, Answer]]) -> bytes:
    """Participants are numbered in the order of their hashes, which says nothing about them."""
    devices = sorted({device for _, _, device, _ in answers})
    numbers = {device: number for number, device in enumerate(devices, start=1)}

    def row(index: int, round_: int, device: str, answer: Answer) -> tuple[object, ...]:
        moment = lecture.moments[index]
        asked = moment.id, moment.question.typed, round_ + 1, numbers[device]
        if isinstance(answer, list):
            return *asked, "", "", "", *answer, "", ""
        if moment.number:
            return *asked, "", "", "", *[""] * len(ENDS), answer, moment.number.answer
        correct = "" if moment.answer is None else int(answer == moment.answer)
        chosen = LETTERS[int(answer)], moment.choices[int(answer)].text.typed, correct
        return *asked, *chosen, *[""] * len(ENDS), "", ""

    rows = [row(*answer) for answer in answers]
    return as_csv((name, [cells[place] for cells in rows]) for place, name in enumerate(COLUMNS))
