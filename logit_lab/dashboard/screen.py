"""One view on one screen: the question, the stage, the controls and the lesson."""

import time
from collections.abc import Iterable
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logit_lab import views
from logit_lab.dashboard import address, controls, data_menu, export_menu, lesson, visitor
from logit_lab.dashboard.stage_host import play
from logit_lab.dashboard.widgets import tied
from logit_lab.data.generators import GENERATORS
from logit_lab.engine import work_queue
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Setting
from logit_lab.engine.view import View
from logit_lab.engine.words import Problem, Words
from logit_lab.stage.message import Cue

QUIET_SECONDS = 0.3
# Every message makes the browser render the page again. This pause lets it draw the picture first.
HEAD_START_SECONDS = 0.08


@st.fragment
def show_page(page: str) -> None:
    query = address.query()
    if st.session_state.pop("arrived", False) and query.keys() <= {"lang"}:
        query |= visitor.query_for(views.find(page, visitor.last_view(page)))
        address.write(query)
    view = views.find(page, query.get("view"))
    request = visitor.request(view, query)

    with st.container(
        key="masthead", horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.title(request.words("question"), anchor=False, width="content")
        _switcher(page, view.name, request.words)
    with st.container(key="screen"):
        picture, side = st.container(key="picture"), st.container(key="controls")
        with picture:
            _picture_and_sliders(view, side)
        with side:
            with st.container(key="menus"):
                _menus(request)
            for note in request.notes:
                st.caption(note)
        if notices := [*request.warnings, *lesson.task_in_hand(request)]:
            st.container(key="notice").markdown("\n\n".join(notices))
    lesson.draw(view, request.words)


@st.fragment
def _picture_and_sliders(view: View, side: DeltaGenerator) -> None:
    """All that a slider or a drag can change, and so all that is run and sent again."""
    moved = address.has_changed()
    query = address.last_query() if moved else address.query()
    visitor.remember(view, query)
    request = visitor.request(view, query)
    draw_stage(request)
    if moved:
        time.sleep(HEAD_START_SECONDS)
    with side:
        draw_controls(request, in_sight(request))
    address.publish()


def draw_stage(request: FilmRequest, cue: Cue | None = None) -> None:
    words, status, started = request.words, st.empty(), time.monotonic()

    def report(share: float) -> None:
        if time.monotonic() - started > QUIET_SECONDS:
            status.progress(share, words("note.working"))

    def save(changes: dict[str, str]) -> None:
        address.change({s.key: changes[s.name] for s in request.view.settings if s.name in changes})

    work_queue.watcher.set(report)
    try:
        film = request.film(visitor.own_cache())
    except Problem as problem:
        st.warning(words(problem.key, **problem.values))
    else:
        play(replace(request.header, cue=cue), film, save)
    if time.monotonic() - started > QUIET_SECONDS:
        status.empty()


def in_sight(request: FilmRequest) -> list[Setting]:
    """The view's own controls and, for generated data, the class priors that set its mix."""
    return [*request.view.controls, *(mix for mix in _mix(request) if mix.key == "prior")]


def draw_controls(request: FilmRequest, settings: Iterable[Setting]) -> None:
    for setting in settings:
        controls.draw(setting, request)


def _mix(request: FilmRequest) -> list[Setting]:
    generated = request.settings.get("data") in GENERATORS
    return [setting for setting in request.view.settings if setting.name == "mix" and generated]


def _menus(request: FilmRequest) -> None:
    view, words = request.view, request.words
    if view.data_options and len(view.data_options.sets) > 1:
        data_menu.draw(request, view.data_options)
    if folded := [*view.folded, *(mix for mix in _mix(request) if mix.key != "prior")]:
        more = st.popover(
            words("menu.more"), icon=":material/tune:", width="stretch", key="more_menu", on_change="rerun"
        )
        if more.open:
            with more:
                draw_controls(request, folded)
    export_menu.draw(request)


def _switcher(page: str, current: str, words: Words) -> None:
    def switch(name: str) -> None:
        address.go(visitor.query_for(views.find(page, name)))

    st.segmented_control(
        words("menu.view"),
        views.PAGES[page],
        format_func=lambda name: Words(words.language, (f"{page}/{name}",))("tab"),
        required=True,
        label_visibility="collapsed",
        **tied("switcher", current, switch),
    )
