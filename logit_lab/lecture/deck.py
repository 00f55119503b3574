"""A lecture as the player gets it. web/position.js describes each field. The notes travel apart."""

from typing import Any

from logit_lab.engine import markup
from logit_lab.engine.derivations import derivation
from logit_lab.engine.words import Words
from logit_lab.lecture.model import Lecture, Moment, Query
from logit_lab.viewer.delivery import setting_rules


def deck(lecture: Lecture, language: str) -> dict[str, Any]:
    shown = {moment.view for moment in lecture.moments if moment.view}
    return {
        "title": lecture.title,
        "language": language,
        "words": Words(language, ("player",)).under("player."),
        "rules": {view.id: setting_rules(view) for view in sorted(shown, key=lambda view: view.id)},
        "credits": _credits(lecture, language),
        "moments": [slide(moment, language) for moment in lecture.moments],
    }


def understood(lecture: Lecture, query: Query, language: str) -> Query:
    """The part of an address that makes sense in this lecture. It is empty if it names no moment."""
    if not (moment := lecture.find(query.get("moment"))):
        return {}
    blanks = {key: text for key, text in query.items() if not text}
    changes = blanks | moment.request(query, language).own_query if moment.view else {}
    return changes | {key: query[key] for key in ("at", "answer") if key in query} | {"moment": moment.id}


def _credits(lecture: Lecture, language: str) -> list[str]:
    """For the real data that it shows."""
    requests = (
        m.request(query, language) for m in lecture.moments if m.view for query in (m.asked, m.revealed)
    )
    return sorted({request.credit for request in requests} - {""})


def slide(moment: Moment, language: str) -> dict[str, Any]:
    lines = [{"html": line.html} for line in moment.lines] + [
        {"html": markup.mathml(step.latex, large=True), "reason": markup.inline(step.reason)}
        for step in (derivation(moment.derivation, language).steps if moment.derivation else ())
    ]
    return {
        "id": moment.id,
        "section": moment.section,
        "minutes": moment.minutes,
        "question": moment.question.html,
        "text": moment.text.html,
        "lines": lines,
        "choices": [{"html": choice.text.html, "reason": choice.reason.html} for choice in moment.choices],
        "answer": moment.answer,
        "number": moment.number and vars(moment.number),
        "takeaway": moment.takeaway.html,
        "page": moment.page,
        "view": moment.view and moment.view.id,
        "hasControls": bool(moment.controls),
        "play": moment.play,
        "isDrawn": moment.is_drawn,
        "steps": [vars(step) for step in moment.steps()],
    }


def notes(lecture: Lecture) -> list[str]:
    return [moment.notes.html for moment in lecture.moments]
