"""The page /lecture. The player is in the browser; these are the calls that lecture/web/page.js makes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import streamlit as st

from logit_lab import views
from logit_lab.dashboard import address, bridge, job, room, share, slides, visitor
from logit_lab.dashboard.navigation import script_of
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import DEFAULT_LANGUAGE, Problem, Words, languages, unescape
from logit_lab.lecture import editing
from logit_lab.lecture.built_in import NAMES, built_in, lecture_with
from logit_lab.lecture.deck import deck, notes, understood
from logit_lab.lecture.document import Document, without_notes
from logit_lab.lecture.editing import Source
from logit_lab.lecture.faults import BadLecture, sentences
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.model import Lecture
from logit_lab.lecture.portable import as_handout, as_slides
from logit_lab.lecture.waiting import waiting as keys_for_waiting
from logit_lab.state.visit import FollowLink
from logit_lab.viewer.delivery import delivery, previews

Reply = dict[str, Any]
Query = dict[str, str]


class NotHeld(Exception):
    """The server has started again since the browser sent its lecture."""


@st.fragment
def show() -> None:
    playing = (open_lecture, film, previews_of, moved, notes_of, link, leave, room.invitations)
    making = (source_of, file_of, export, job.job_progress, job.cancel_job)
    edits = (tables_of, drafts, draft_film, list_views, list_built_in, new_view, waiting)
    calls: tuple[Callable[..., Reply], ...] = (*playing, *making, *edits, *slides.CALLS)
    bridge.serve("lecture", {call.__name__: _telling_faults(call) for call in calls}, address.state().query)


def add_button(request_now: Callable[[], FilmRequest], view: str, is_private: bool) -> None:
    """Beside a view, whose sliders may have moved since this was drawn."""
    words = Words(address.language(), ("player",))

    def add(source: Source | None) -> Reply:
        return {"top": editing.with_view(source, request_now(), words.plain("player.my_lecture"))}

    said = {key: words.under("player.")[key] for key in ("failed", "not_kept", "added")}
    label = words.plain("player.add_with_rows" if is_private else "player.add")
    bridge.serve("add_moment", {"add": _telling_faults(add)}, said | {"add": label, "view": view})


def _telling_faults(call: Callable[..., Reply]) -> Callable[..., Reply]:
    @wraps(call)
    def answer(**arguments: Any) -> Reply:
        try:
            return call(**arguments)
        except BadLecture as bad:
            return {"faults": sentences(bad.problems, address.language())}
        except Problem as problem:
            return {"faults": [Words(address.language()).plain(problem.key, **problem.values)]}
        except NotHeld:
            return {"notHeld": True}

    return answer


def _lecture(name: str) -> Lecture:
    """A built-in lecture's name, or the digest of the visitor's own."""
    if name in NAMES:
        return built_in(name, address.language())
    if (own := st.session_state.get("own_lecture")) and own.digest == name:
        return own
    raise NotHeld


def open_lecture(query: Query, source: Source | None) -> Reply:
    """The lecture that an address leads to, and the part of that address that makes sense."""
    moved(query)
    language = address.language()
    if own := read_lecture(editing.file_of(source)) if source else None:
        st.session_state["own_lecture"] = own
    name = own.digest if own else lecture_with(query.get("moment", ""))
    lecture = _lecture(name)
    return {
        "name": name,
        # A room has one edition for every language.
        "edition": (own or built_in(name, DEFAULT_LANGUAGE)).edition,
        "classSource": own and without_notes(own.source).decode(),
        "deck": deck(lecture, language),
        "address": understood(lecture, query, language),
        "others": [
            {"name": n, "title": (other := built_in(n, language)).title, "start": other.moments[0].id}
            for n in NAMES
        ],
        "languages": languages(),
        "roomWords": room.words(""),
        "editorWords": Words(language, ("editor",)).under("editor."),
    }


def moved(query: Query) -> Reply:
    kept = {key: text for key, text in query.items() if len(text) <= address.LONGEST_VALUE}
    address.dispatch(FollowLink("lecture", kept))
    return {}


def film(name: str, index: int, query: Query, is_preview: bool = False) -> Reply:
    moment = _lecture(name).moments[index]
    request = moment.request(query, address.language(), visitor.upload())
    return delivery(request, moment.controls, visitor.own_cache(), is_preview)


def previews_of(name: str, index: int, queries: list[Query]) -> Reply:
    return {"films": previews(queries, lambda query: film(name, index, query, is_preview=True))}


def notes_of(name: str) -> Reply:
    return {"notes": notes(_lecture(name))}


def link(name: str, index: int, position: Query, query: Query) -> Reply:
    """The class does not have a lecturer's own file, so there the link leads to the view itself."""
    words, moment = Words(address.language(), ("player",)), _lecture(name).moments[index]
    if name in NAMES:
        url = share.lasting_link("lecture", position)
    elif moment.view and moment.view.name:
        url = share.lasting_link(moment.view.page, {"view": moment.view.name, **query})
    else:
        return {"faults": [words.plain("player.no_link")]}
    warnings = share.warnings(url, words, private=query.get("data") == "upload")
    return {"url": url, "code": share.qr_code(url), "warnings": [unescape(text) for text in warnings]}


def source_of(name: str) -> Reply:
    return {"source": _lecture(name).source.decode()}


def file_of(source: Source, for_editing: bool = False) -> Reply:
    """`remarks` are the faults that would keep it from opening."""
    file, problems = editing.file_of(source), tuple[Problem, ...]()
    try:
        read_lecture(file, for_editing)
    except BadLecture as bad:
        problems = bad.problems
    return {"source": file.decode(), "remarks": sentences(problems, address.language())}


def tables_of(source: str) -> Reply:
    return {"top": editing.tables_of(source)}


def drafts(top: Document) -> Reply:
    return {"drafts": [editing.draft(*found, address.language()) for found in editing.moments_of(top)]}


def draft_film(top: Document, query: Query) -> Reply:
    ((moment, _),) = editing.moments_of(top)
    request = moment.request(query, address.language(), visitor.upload())
    return delivery(request, moment.controls, visitor.own_cache())


def list_views() -> Reply:
    return {"groups": editing.listed_views(address.language())}


def list_built_in() -> Reply:
    return {"groups": editing.built_in_moments(address.language())}


def new_view(view: str) -> Reply:
    request = FilmRequest(views.find(*view.split("/")), {}, address.language())
    return {"moment": editing.with_view(None, request, "")["moment"][0]}


def waiting(top: Document) -> Reply:
    ((moment, _),) = editing.moments_of(top)
    request = moment.request(moment.revealed, address.language(), visitor.upload())
    return {"keys": keys_for_waiting(request, moment.revealed)}


def leave() -> Reply:
    job.cancel_job()
    st.switch_page(script_of("home"), query_params=address.with_language({}))


def export(name: str, handout: bool, whole: bool) -> Reply:
    """`whole` keeps a handout's answers, or the slides' notes."""
    make = as_handout if handout else as_slides
    lecture, language, upload = _lecture(name), address.language(), visitor.upload()
    return job.start(lambda: vars(make(lecture, language, whole, upload)), job.EXPORTS)
