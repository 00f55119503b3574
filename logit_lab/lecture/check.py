"""The faults with which a lecture still opens: its text's, and those that show once its films are made."""

import json
from collections.abc import Iterator

from logit_lab.engine.cache import ByteCache
from logit_lab.engine.faults import faults_against_data, faults_against_film
from logit_lab.engine.words import DEFAULT_LANGUAGE, Problem, unescape
from logit_lab.engine.work_queue import Busy, tracked
from logit_lab.lecture import document
from logit_lab.lecture.faults import fault
from logit_lab.lecture.model import Lecture, Moment
from logit_lab.stage.film import Film, Panel

# For the films of the lecture's own tables.
OWN_CACHE_BYTES = 2_000_000


def faults_of_pictures(lecture: Lecture, language: str = DEFAULT_LANGUAGE) -> list[Problem]:
    tables, cache = document.parse(lecture.source)["moment"], ByteCache(OWN_CACHE_BYTES)
    found = (
        problem
        for number, (moment, table) in enumerate(zip(tracked(lecture.moments), tables, strict=True), start=1)
        if moment.view
        for problem in _of_moment(moment, table, number, language, cache)
    )
    # A wrong setting is wrong both before the reveal and after it.
    return [*lecture.remarks, *{repr(problem.values): problem for problem in found}.values()]


def _of_moment(
    moment: Moment, table: document.Document, number: int, language: str, cache: ByteCache
) -> Iterator[Problem]:
    for query, places in ((moment.asked, ("before",)), (moment.revealed, ("after", "reveal", "before"))):
        request = moment.request(query, language)
        # A moment with no table can show whatever the lecturer uploads on the day.
        if request.unusable_upload == "upload_missing":
            continue
        for warning in request.warnings:
            yield fault("picture", number=number, key="table", detail=unescape(warning))
        faults = list(faults_against_data(request))
        try:
            faults += faults_against_film(request, outline(request.film(cache)))
        except Busy:
            raise
        except Problem as problem:
            detail = unescape(request.words(problem.key, **problem.values))
            yield fault("picture", number=number, key="settings", detail=detail)
        for wrong in faults:
            place = next((place for place in places if wrong.key in table.get(place, ())), "settings")
            yield fault(
                "bad_value",
                number=number,
                key=f"{place}.{wrong.key}",
                value=wrong.value and wrong.value[:60],
                choices=wrong.choices,
            )


def outline(encoded: bytes) -> Film:
    """Enough of a film to name its panels and layers."""
    film = json.loads(encoded)
    return Film(film["layout"], [Panel(p["name"], p["chart"], p["box"]) for p in film["panels"]], {})
