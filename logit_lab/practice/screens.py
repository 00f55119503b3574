"""What practice/web/page.js draws, ready for JSON. Whatever a student reads at length is HTML."""

from collections.abc import Container, Mapping
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlencode

from logit_lab import views
from logit_lab.data.messages import fill
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.exercise import Amount, Goal, MultipleChoice
from logit_lab.engine.markup import blocks, inline
from logit_lab.engine.words import Words
from logit_lab.practice import calculations
from logit_lab.practice.exercises import Task, exercises
from logit_lab.practice.judging import judge
from logit_lab.practice.path import UNITS
from logit_lab.practice.picture import Picture
from logit_lab.viewer.delivery import delivery, setting_rules

Screen = dict[str, Any]


def _words(language: str) -> Words:
    return Words(language, ("practice/page", "practice/path"))


def page(query: Mapping[str, str], language: str) -> Screen:
    """An address that names nothing known leads to the overview, with `unknown` set."""
    known: dict[str, Container[str]] = {
        "unit": UNITS,
        "exercise": exercises(),
        "calculation": calculations.KINDS,
    }
    place = dict([(key, query[key]) for key in known if query.get(key, "") in known[key]][:1])
    return {
        "place": place,
        "unknown": not place and any(key in query for key in known),
        "course": course(language),
        "unit": unit(place["unit"], language) if "unit" in place else None,
    }


def course(language: str) -> Screen:
    """The page's own words, and all that there is to do."""
    words = _words(language)
    units = [
        {
            "id": unit.id,
            "title": words.plain(f"unit.{unit.id}.title"),
            "chapter": words.plain(f"page.{unit.picture.view.page}"),
            "check": unit.check,
        }
        for unit in UNITS.values()
    ]
    lessons = [
        {
            "title": Words(language, (view.id,)).plain("question"),
            "checks": [e.id for e in exercises().values() if e.number and e.picture.view_id == view.id],
        }
        for view in views.every_view()
        if view.exercises
    ]
    titles = calculations.words(language)
    return {
        "language": language,
        "words": words.under("practice.") | {"more": words.plain("menu.more")},
        "units": units,
        "lessons": lessons,
        "calculations": [{"id": name, "title": titles.plain(f"{name}.title")} for name in calculations.KINDS],
    }


def unit(unit_id: str, language: str) -> Screen:
    shown, own = UNITS[unit_id], _words(language).under(f"unit.{unit_id}.")
    return {
        "question": inline(own["question"]),
        "options": _options(unit_id, own),
        "text": blocks(own["text"]),
        "before": _picture(unit_id, shown.unrevealed),
        "after": _picture(unit_id, shown.picture) | ({"cue": "play"} if shown.plays else {}),
    }


def check(check_id: str, seed: int, language: str) -> Screen:
    if check_id not in calculations.KINDS:
        return _exercise(exercises()[check_id], language)
    asked = calculations.calculation(check_id, seed)
    return {
        "id": check_id,
        "kind": "calculation",
        "task": inline(asked.task(language)),
        "tolerance": _tolerance(calculations.TOLERANCE, language),
        "hint": inline(asked.say(language, "hint")),
        "answer": blocks("\n".join(f"1. {line}" for line in asked.solution(language))),
    }


def verdict(check_id: str, seed: int, answer: str, changes: Mapping[str, str], language: str) -> Screen:
    judged = judge(check_id, seed, answer, changes, language)
    return {"outcome": judged.outcome, "why": inline(judged.why)}


def _exercise(exercise: Task, language: str) -> Screen:
    own, picture = exercise.words(language), exercise.picture
    screen = {
        "id": exercise.id,
        "task": inline(own["task"]),
        "answer": blocks(own["answer"]),
        "picture": _picture(exercise.id, picture),
    }
    if exercise.number:
        view, number = picture.view, exercise.number
        query = {"view": view.name, **dict(parse_qsl(view.exercises[number - 1].query)), "exercise": number}
        screen["link"] = f"{view.page}?{urlencode(query | {'lang': language}, safe=',')}"
    match exercise.check:
        case MultipleChoice():
            return screen | {"kind": "choice", "options": _options(exercise.id, own)}
        case Amount(_, tolerance):
            return screen | {
                "kind": "number",
                "ask": inline(own["ask"]),
                "tolerance": _tolerance(tolerance, language),
            }
        case Goal(solution, least, most):
            return screen | {
                "kind": "goal",
                "ask": inline(fill(own["ask"], {**least, **most})),
                "hint": inline(own["hint"]),
                "solution": dict(parse_qsl(solution)),
            }


def _tolerance(tolerance: float, language: str) -> str:
    return _words(language).plain("number.within" if tolerance else "number.whole", tolerance=tolerance)


def _options(owner: str, own: Mapping[str, str]) -> list[Screen]:
    """Always in the same order, in every language, but not with the right one first."""
    options = [
        {"place": int(key.removeprefix("options.")), "text": inline(text)}
        for key, text in own.items()
        if key.startswith("options.")
    ]
    return Random(owner).sample(options, len(options))


def _picture(owner: str, picture: Picture) -> Screen:
    folded = any(setting.key in picture.controls for setting in picture.view.folded)
    return {"owner": owner, "rules": setting_rules(picture.view), "base": picture.base, "folded": folded}


def film(
    owner: str,
    revealed: bool,
    query: Mapping[str, str],
    language: str,
    cache: ByteCache,
    is_preview: bool = False,
) -> Screen:
    """`owner` is a unit or an exercise."""
    if owner in UNITS:
        picture = UNITS[owner].picture if revealed else UNITS[owner].unrevealed
    else:
        picture = exercises()[owner].picture
    sent = delivery(picture.request(query, language), picture.controls, cache, is_preview)
    # Every answer is about these very points, and on a phone a stray tap would add one.
    for panel in sent.get("film", {}).get("panels", ()):
        panel["editor"] = None
    return sent
