"""What a phone may have at the room's position: only what the projector has shown. web/phone.js draws it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from logit_lab.engine.data_options import UPLOAD
from logit_lab.lecture.built_in import NAMES
from logit_lab.lecture.deck import slide
from logit_lab.lecture.model import Lecture, Moment, Query
from logit_lab.room.limits import Refusal
from logit_lab.room.model import Answer, Position, Room
from logit_lab.room.results import counts
from logit_lab.viewer.delivery import setting_rules
from logit_lab.views.everyones_line import ENDS

ROUNDS = {"vote": 0, "revote": 1}


def index_of(lecture: Lecture, moment_id: str) -> int:
    """A room keeps its lecture, so within the room a moment's place names it."""
    for index, moment in enumerate(lecture.moments):
        if moment.id == moment_id:
            return index
    raise Refusal("malformed")


def position_in(lecture: Lecture, moment_id: str, step: int, changes: Query) -> Position:
    moment = lecture.moments[index := index_of(lecture, moment_id)]
    steps = moment.steps()
    if not 0 <= step < len(steps):
        raise Refusal("malformed")
    # A line that the lecturer draws is not for the class to copy.
    known = {s.key: s for s in moment.view.settings if s.key not in ENDS} if moment.view else {}
    kept = {
        key: text for key, text in changes.items() if key in known and (not text or known[key].accepts(text))
    }
    return Position(index, step, kept, ROUNDS.get(steps[step].phase))


def screen(
    lecture: Lecture, room: Room, rounds: Sequence[Mapping[str, Answer]], language: str
) -> dict[str, Any]:
    about = {"version": room.version, "title": lecture.title, "closed": room.closed}
    if room.closed:
        return about | {"links": list(_links(lecture, room, language)), "onward": room.position.onward}
    position = room.position
    moment = lecture.moments[position.index]
    whole = slide(moment, language)
    step = whole["steps"][position.step]
    about |= {
        "index": position.index,
        "count": len(lecture.moments),
        "phase": step["phase"],
        "ballot": room.ballot,
        "round": position.round,
        "isDrawn": moment.is_drawn,
        "question": whole["question"],
        "text": whole["text"],
        "lines": whole["lines"][: step["lines"]],
        "choices": [{"html": c["html"]} for c in whole["choices"]],
        "number": moment.number and moment.number.scale,
    }
    if moment.number and step["phase"] == "compare":
        about["tally"] = counts(moment, rounds)
    if position.page:
        about["page"] = {"url": f"{room.code}/page/{position.page}", "text": position.page_text}
    if moment.view and (query := shown_query(moment, position)) is not None:
        about["picture"] = {"rules": setting_rules(moment.view), "query": query, "play": moment.play}
    if step["phase"] == "reveal":
        about |= {key: whole[key] for key in ("choices", "answer", "number", "takeaway")} | {
            "tally": counts(moment, rounds)
        }
    if (position.index + 1, position.step + 1) == (len(lecture.moments), len(whole["steps"])):
        about["links"] = list(_links(lecture, room, language))
    return about


def shown_query(moment: Moment, position: Position) -> dict[str, str] | None:
    """None if the picture is of an upload, which a room does not have."""
    base = moment.steps()[position.step].query
    query = {key: text for key, text in {**base, **position.changes}.items() if text}
    return None if query.get("data") == UPLOAD and not moment.table else query


def _links(lecture: Lecture, room: Room, language: str) -> Iterator[dict[str, str]]:
    """From the app's root. The class does not have an own lecture's file, so those lead to its views."""
    for index, moment in enumerate(lecture.moments):
        if str(index) not in room.furthest:
            continue
        query = shown_query(moment, Position(index, room.furthest[str(index)]))
        if room.lecture in NAMES:
            page, query = "lecture", {"moment": moment.id}
        elif moment.view and moment.view.name and not moment.table and query is not None:
            page, query = moment.view.page, {"view": moment.view.name, **query}
            query.pop("hide", None)
        else:
            continue
        yield {
            "html": moment.question.html,
            "url": f"{page}?{urlencode(query | {'lang': language}, safe=',~')}",
        }
