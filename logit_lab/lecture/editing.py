"""Making a lecture without writing TOML: choosing among moments, and adding the view on screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from logit_lab.engine.edits import restamped
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.markup import literal
from logit_lab.engine.settings import PAUSED_STEP
from logit_lab.lecture import document
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.document import Document
from logit_lab.lecture.file import FORMAT, read_lecture, upgraded
from logit_lab.lecture.model import Lecture
from logit_lab.lecture.tables import read_table, written_table


@dataclass(frozen=True)
class Pick:
    """A moment that is kept. `origin` is "own" or a built-in lecture's name, and `index` counts from 0."""

    origin: str
    index: int
    question: str
    minutes: float


def offer(own: Lecture | None, language: str) -> list[dict[str, object]]:
    """Every moment that can be picked: the lecturer's own, and the built-in ones that are not among them."""
    origins = _origins(own, language)
    taken = {moment["id"] for moment in origins["own"]["moment"]}
    return [
        vars(Pick(origin, index, moment["question"], moment.get("minutes", 0))) | {"title": top["title"]}
        for origin, top in origins.items()
        for index, moment in enumerate(top["moment"])
        if origin == "own" or moment["id"] not in taken
    ]


def compose(own: Lecture | None, title: str, picks: Sequence[Pick], language: str) -> Lecture:
    origins = _origins(own, language)
    moments = [
        origins[pick.origin]["moment"][pick.index] | {"question": pick.question, "minutes": pick.minutes}
        for pick in picks
    ]
    used = {moment.get("table") for moment in moments}
    tables = {name: table for name, table in origins["own"]["table"].items() if name in used}
    return read_lecture(document.write(origins["own"] | {"title": title, "moment": moments, "table": tables}))


def with_view(own: Lecture | None, request: FilmRequest, title: str) -> Lecture:
    """The lecture with one more moment, which shows what this request does."""
    top = _editable(own)
    view, query = request.view, request.own_query
    moment: Document = {
        "id": _new_id(view.name or view.id, top["moment"]),
        "question": literal(request.words.plain("question")),
    }
    if request.is_private:
        name, table, query = _own_data(request)
        top["table"][name], moment["table"] = table, name
    elif request.unusable_upload:
        del query["data"]
    controls = [setting.key for setting in view.controls[:2]]
    moment |= {"minutes": 2, "view": view.id, "controls": controls, "settings": query}
    # A finished training run would answer the question while it is asked.
    if PAUSED_STEP in view.settings and PAUSED_STEP.key not in query:
        moment["play"] = True
    top["moment"].append(moment)
    return read_lecture(document.write(top | {"title": top["title"] or title}))


def _own_data(request: FilmRequest) -> tuple[str, Document, dict[str, str]]:
    """Only the rows, columns and classes on screen go into the file."""
    applied = {
        s.key for s in request.view.settings if s.name in ("features", "pair", "classes", "mix", "edits")
    }
    query = {key: text for key, text in request.own_query.items() if key not in applied}
    unedited = replace(request, query={k: t for k, t in request.query.items() if k != "edits"}).scene
    assert unedited and request.scene
    table = written_table(unedited.dataset)
    stored = read_table("", table)
    if request.scene.edited and (scene := replace(request, query=query, upload=stored).scene):
        query["edits"] = restamped(request.query["edits"], scene.stamp)
    return f"data-{stored.digest[:6]}", table, query


def _origins(own: Lecture | None, language: str) -> dict[str, Document]:
    return {"own": _editable(own)} | {name: document.parse(built_in(name, language).source) for name in NAMES}


def _editable(lecture: Lecture | None) -> Document:
    """With an id for every moment, since moments are about to move."""
    top: Document = {"format": FORMAT, "title": "", "moment": [], "table": {}}
    top |= upgraded(lecture.source) if lecture else {}
    for moment in top["moment"]:
        moment["id"] = moment.get("id") or _new_id("moment", top["moment"])
    return top


def _new_id(stem: str, moments: Sequence[Mapping[str, object]]) -> str:
    taken = {moment.get("id") for moment in moments}
    return next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)
