"""The page /lecture. The player is in the browser; these are the calls that lecture/web/page.js makes."""

from base64 import b64decode
from collections.abc import Callable
from functools import wraps
from typing import Any

import streamlit as st

from logit_lab.dashboard import address, bridge, job, room, share, slides, visitor
from logit_lab.dashboard.navigation import script_of
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import DEFAULT_LANGUAGE, Words, languages, unescape
from logit_lab.engine.work_queue import Line
from logit_lab.lecture import editing
from logit_lab.lecture.built_in import NAMES, built_in, lecture_with
from logit_lab.lecture.check import faults_of_pictures
from logit_lab.lecture.deck import deck, notes, understood
from logit_lab.lecture.document import LARGEST_FILE, without_notes
from logit_lab.lecture.faults import BadLecture, sentences
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.model import Lecture
from logit_lab.lecture.portable import as_handout, as_slides
from logit_lab.state.visit import FollowLink
from logit_lab.viewer.delivery import delivery, previews

Reply = dict[str, Any]
Query = dict[str, str]

# An export holds all its films until it ends, so only a few run side by side. The others wait.
_exports = Line(places=4)


class NotHeld(Exception):
    """The server has started again since the browser sent its lecture."""


@st.fragment
def show() -> None:
    playing = (open_lecture, film, previews_of, moved, notes_of, link, leave, room.invitations)
    making = (source_of, load, offer, compose, export, job.job_progress, job.cancel_job)
    calls: tuple[Callable[..., Reply], ...] = (*playing, *making, *slides.CALLS)
    bridge.serve("lecture", {call.__name__: _telling_faults(call) for call in calls}, address.state().query)


def add_button(request: FilmRequest) -> None:
    """For a view's Export menu."""
    words = Words(request.language, ("player",))

    def add(source: str | None) -> Reply:
        lecture = editing.with_view(_read(source), request, words.plain("player.my_lecture"))
        return {"source": lecture.source.decode(), "count": len(lecture.moments)}

    label = words.plain("player.add_with_rows" if request.is_private else "player.add")
    bridge.serve("add_moment", {"add": _telling_faults(add)}, words.under("player.") | {"add": label})


def _telling_faults(call: Callable[..., Reply]) -> Callable[..., Reply]:
    @wraps(call)
    def answer(**arguments: Any) -> Reply:
        try:
            return call(**arguments)
        except BadLecture as bad:
            return {"faults": sentences(bad.problems, address.language())}
        except NotHeld:
            return {"notHeld": True}

    return answer


def _read(source: str | None) -> Lecture | None:
    return read_lecture(source.encode()) if source else None


def _lecture(name: str) -> Lecture:
    """A built-in lecture's name, or the digest of the visitor's own."""
    if name in NAMES:
        return built_in(name, address.language())
    if (own := st.session_state.get("own_lecture")) and own.digest == name:
        return own
    raise NotHeld


def open_lecture(query: Query, source: str | None) -> Reply:
    """The lecture that an address leads to, and the part of that address that makes sense."""
    moved(query)
    language = address.language()
    if own := _read(source):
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
        "largest": LARGEST_FILE,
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


def load(content: str) -> Reply:
    language = address.language()

    def check() -> Reply:
        lecture = read_lecture(b64decode(content))
        remarks = sentences(faults_of_pictures(lecture, language), language)
        return {"remarks": remarks, "source": lecture.source.decode()}

    return job.start(check)


def offer(source: str | None) -> Reply:
    own = _read(source)
    return {"title": own and own.title, "picks": editing.offer(own, address.language())}


def compose(source: str | None, title: str, picks: list[dict[str, Any]]) -> Reply:
    kept = [editing.Pick(**pick) for pick in picks]
    return {"source": editing.compose(_read(source), title, kept, address.language()).source.decode()}


def leave() -> Reply:
    job.cancel_job()
    st.switch_page(script_of("home"), query_params=address.with_language({}))


def export(name: str, handout: bool, whole: bool) -> Reply:
    """`whole` keeps a handout's answers, or the slides' notes."""
    make = as_handout if handout else as_slides
    lecture, language, upload = _lecture(name), address.language(), visitor.upload()
    return job.start(lambda: vars(make(lecture, language, whole, upload)), _exports)
