"""A check as data: its words, and what web/judge.js needs to judge an answer with no server."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any
from urllib.parse import parse_qsl

from logit_lab.data.messages import fill
from logit_lab.engine.exercise import Amount, Goal, MultipleChoice
from logit_lab.engine.markup import blocks, inline
from logit_lab.practice.calculations import KINDS, TOLERANCE, calculation
from logit_lab.practice.exercises import Task, exercises
from logit_lab.practice.glossary import vocabulary
from logit_lab.practice.picture import Picture
from logit_lab.viewer.delivery import setting_rules

Check = dict[str, Any]


def check(check_id: str, seed: int, language: str) -> Check:
    """web/check.js describes the result. Only a calculation depends on the seed."""
    made = _calculation(check_id, seed, language) if check_id in KINDS else _exercise(check_id, language)
    linked: Check = {key: vocabulary(language).linked(made[key]) for key in ("task", "hint") if key in made}
    return {"id": check_id, **made, **linked}


def _calculation(name: str, seed: int, language: str) -> Check:
    asked = calculation(name, seed)
    return {
        "kind": "calculation",
        "task": inline(asked.task(language)),
        "hint": inline(asked.say(language, "hint")),
        "answer": blocks("\n".join(f"1. {line}" for line in asked.solution(language))),
        "value": float(asked.answer),
        "tolerance": TOLERANCE,
        "slips": [
            {"name": slip, "value": float(value), "why": inline(asked.say(language, f"slip.{slip}"))}
            for slip, value in asked.slips.items()
        ],
    }


@lru_cache(300)
def _exercise(check_id: str, language: str) -> Check:
    task = exercises()[check_id]
    own = task.words(language)
    return {
        "task": inline(own["task"]),
        "answer": blocks(own["answer"]),
        "picture": picture_data(task.picture),
        "link": task.number and task.picture.link(language, exercise=str(task.number)),
    } | _how_it_is_judged(task, own)


def _how_it_is_judged(task: Task, own: Mapping[str, str]) -> Check:
    match task.check:
        case MultipleChoice(retry):
            texts, reasons = (
                [t for k, t in own.items() if k.startswith(f"{of}.")] for of in ("options", "reasons")
            )
            return {"kind": "choice", "options": options(task.id, texts, reasons), "retry": retry}
        case Amount() as amount:
            value = amount.answer_for(task.picture.request())
            return {
                "kind": "number",
                "ask": inline(own["ask"]),
                "value": value,
                "tolerance": amount.tolerance,
            }
        case Goal(solution, least, most):
            return {
                "kind": "goal",
                "ask": inline(fill(own["ask"], {**least, **most})),
                "hint": inline(own["hint"]),
                "now": own["now"],
                "least": dict(least),
                "most": dict(most),
                "solution": dict(parse_qsl(solution)),
            }


def options(owner: str, texts: Iterable[str], reasons: Sequence[str] = ()) -> list[Check]:
    """Shuffled alike in every language. The right one has place 0, and `reasons` are the others'."""
    whys = dict(enumerate(reasons, 1))
    made = [
        {"place": i, "text": inline(text), "why": inline(whys.get(i, ""))} for i, text in enumerate(texts)
    ]
    return Random(owner).sample(made, len(made))


def picture_data(picture: Picture) -> dict[str, Any]:
    return vars(picture) | {
        "rules": setting_rules(picture.view),
        "base": picture.base,
        "films_id": picture.films_id,
    }
