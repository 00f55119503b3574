"""The server's side of the editor, which holds a lecture as its file's tables, faults and all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from logit_lab import views
from logit_lab.data.generators import GENERATORS
from logit_lab.engine.edits import restamped
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.markup import inline, literal
from logit_lab.engine.settings import OTHER_FEATURES, Counts, Priors, Setting
from logit_lab.engine.words import Problem, Words, unescape
from logit_lab.lecture import document
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.deck import slide
from logit_lab.lecture.document import Document
from logit_lab.lecture.faults import BadLecture, fault
from logit_lab.lecture.file import FORMAT, MOST_MOMENTS, read_tables, upgraded
from logit_lab.lecture.keys import Keys
from logit_lab.lecture.model import Moment
from logit_lab.lecture.moment import read_moment
from logit_lab.lecture.tables import read_table, written_table
from logit_lab.lecture.waiting import waiting
from logit_lab.viewer.delivery import setting_rules

# A file's text, or the tables that the editor has made of it.
Source = str | Document
# These have a label for each of their sliders, and none for the whole.
UNLABELLED: dict[type, str] = {Priors: "editor.priors", Counts: "editor.counts"}


def file_of(source: Source) -> bytes:
    return source.encode() if isinstance(source, str) else document.write({"format": FORMAT} | source)


def tables_of(source: Source | None) -> Document:
    """With an id for every moment, since moments are about to move."""
    top: Document = {"format": FORMAT, "title": "", "moment": [], "table": {}}
    top |= upgraded(file_of(source)) if source else {}
    if len(top["moment"]) > MOST_MOMENTS:
        raise BadLecture(fault("full", limit=MOST_MOMENTS))
    for moment in top["moment"]:
        moment["id"] = moment.get("id") or _new_id("moment", top["moment"])
    return top


def moments_of(source: Source) -> list[tuple[Moment, Keys]]:
    """As much of each as can be read, and its faults."""
    top = tables_of(source)
    tables = read_tables(top["table"], [])
    all_keys = [Keys(table, 0) for table in top["moment"]]
    return [(read_moment(keys, tables), keys) for keys in all_keys]


def draft(moment: Moment, keys: Keys, language: str) -> dict[str, Any]:
    """web/editor.js describes each field."""
    words = Words(language, ("player", "editor", *([moment.view.id] if moment.view else [])))
    return {
        "slide": slide(moment, language),
        "faults": [
            {"key": p.values.get("key"), "text": _at_a_field(p, words), "stops": p in keys.problems}
            for p in (*keys.problems, *keys.remarks)
        ],
        "rules": setting_rules(moment.view) if moment.view else {},
        "controls": [
            (s.key, words.plain(UNLABELLED.get(type(s), f"setting.{s.name}")))
            for s in _offered(moment, language)
        ],
    }


def _offered(moment: Moment, language: str) -> list[Setting]:
    """Only generated data has a size and a noise to set."""
    if not moment.view:
        return []
    data = moment.request(moment.asked, language).settings.get("data")
    idle = set() if data in GENERATORS else {s.key for s in moment.view.data_settings} & {"rows", "noise"}
    return [s for s in moment.view.widgets if s.key not in idle or s.key in moment.controls]


def _at_a_field(problem: Problem, words: Words) -> str:
    """In the editor's own words if it has any, and else in the file's, less the moment's number."""
    own = problem.key.replace("problem.lecture.", "editor.fault.")
    if own in words.all:
        return words.plain(own, **problem.values)
    return re.sub(r"^\D*0[^:：]*[:：] ?", "", words.plain(problem.key, **problem.values))


def built_in_moments(language: str) -> list[dict[str, Any]]:
    groups = []
    for lecture in (built_in(name, language) for name in NAMES):
        pairs = zip(lecture.moments, document.parse(lecture.source)["moment"], strict=True)
        items = [{"html": moment.question.html, "moment": table} for moment, table in pairs]
        groups.append({"title": lecture.title, "items": items})
    return groups


def listed_views(language: str) -> list[dict[str, Any]]:
    def item(view: str) -> dict[str, str]:
        words = Words(language, (view,))
        return {"view": view, "html": inline(f"**{words('tab')}** · {words('question')}")}

    return [
        {"title": Words(language).plain(f"page.{page}"), "items": [item(f"{page}/{name}") for name in names]}
        for page, names in views.PAGES.items()
    ]


def with_view(source: Source | None, request: FilmRequest, title: str) -> Document:
    """The lecture with one more moment, whose reveal shows what this request does."""
    top = tables_of(source)
    view, query = request.view, request.own_query
    moment: Document = {
        "id": _new_id(view.name or view.id, top["moment"]),
        "question": literal(request.words.plain("question")),
    }
    if request.is_private:
        name, table, query = _own_data(request)
        top["table"][name], moment["table"] = table, name
        stored = replace(request, query=query, upload=read_table(name, table))
        # The stored rows no longer show how they were chosen from the whole table.
        if lost := [note for note in request.notes if note not in stored.notes]:
            moment["text"] = literal(unescape(" ".join(lost)))
    elif request.unusable_upload:
        del query["data"]
    controls = [setting.key for setting in view.controls if setting.key != "reveal"][:2]
    moment |= {"minutes": 2, "view": view.id, "controls": controls, "settings": query}
    top["moment"].append(moment | waiting(request, query))
    # Read again, so that a lecture that has grown past a limit is refused now.
    return tables_of(top | {"title": top["title"] or title})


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
    if OTHER_FEATURES in request.view.settings and unedited.source.X.shape[1] > unedited.dataset.X.shape[1]:
        query[OTHER_FEATURES.key] = "on"
    if request.scene.edited and (scene := replace(request, query=query, upload=stored).scene):
        query["edits"] = restamped(request.query["edits"], scene.stamp)
    return f"data-{stored.digest[:6]}", table, query


def _new_id(stem: str, moments: Sequence[Mapping[str, object]]) -> str:
    taken = {moment.get("id") for moment in moments}
    return next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)
