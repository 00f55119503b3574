"""The faults of a lecture that show only when its data is made and its films are computed."""

from collections.abc import Iterator

from logit_lab.engine.faults import faults_against_data, faults_against_film
from logit_lab.engine.words import DEFAULT_LANGUAGE, Problem, unescape
from logit_lab.engine.work_queue import Busy
from logit_lab.lecture import document
from logit_lab.lecture.faults import BadLecture, fault, sentences
from logit_lab.lecture.model import Lecture, Moment


def tolerated_faults(lecture: Lecture, language: str) -> list[str]:
    """A format 1 file has always opened with these faults, and still does. Any other raises BadLecture."""
    problems = faults_of_pictures(lecture, language)
    if problems and lecture.format > 1:
        raise BadLecture(*problems)
    return sentences(problems, language)


def faults_of_pictures(lecture: Lecture, language: str = DEFAULT_LANGUAGE) -> list[Problem]:
    tables = document.parse(lecture.source)["moment"]
    found = (
        problem
        for number, (moment, table) in enumerate(zip(lecture.moments, tables, strict=True), start=1)
        if moment.view
        for problem in _of_moment(moment, table, number, language)
    )
    # A wrong setting is wrong both before the reveal and after it.
    return list({repr(problem.values): problem for problem in found}.values())


def _of_moment(moment: Moment, table: document.Document, number: int, language: str) -> Iterator[Problem]:
    films = {}
    for query, places in ((moment.asked, ("before",)), (moment.revealed, ("after", "reveal", "before"))):
        request = moment.request(query, language)
        # A format 1 moment can show whatever the lecturer uploads on the day.
        if request.unusable_upload == "upload_missing":
            continue
        for warning in request.warnings:
            yield fault("picture", number=number, key="table", detail=unescape(warning))
        faults = list(faults_against_data(request))
        try:
            if request.identity not in films:
                films[request.identity] = request.result().film
            faults += faults_against_film(request, films[request.identity])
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
                value=wrong.value,
                choices=wrong.choices,
            )
