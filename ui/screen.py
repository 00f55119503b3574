"""One view on one screen: the question, the stage, the controls and the lesson."""

import time
from collections.abc import Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from data.generators import GENERATORS
from ui import address, controls, data_menu, lesson, progress, views, visitor
from ui.export import menu as export_menu
from ui.production import Production
from ui.settings import Setting
from ui.stage.component import Cue, play
from ui.text import Problem, Words
from ui.view import View
from ui.widgets import tied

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
    production = visitor.production(view, query)

    with st.container(
        key="masthead", horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.title(production.words("question"), anchor=False, width="content")
        _switcher(page, view.name, production.words)
    with st.container(key="screen"):
        picture, side = st.container(key="picture"), st.container(key="controls")
        with picture:
            _picture_and_sliders(view, side)
        with side:
            with st.container(key="menus"):
                _menus(production)
            for note in production.notes:
                st.caption(note)
        if notices := [*production.warnings, *lesson.task_in_hand(production)]:
            st.container(key="notice").markdown("\n\n".join(notices))
    lesson.draw(view, production.words)


@st.fragment
def _picture_and_sliders(view: View, side: DeltaGenerator) -> None:
    """All that a slider or a drag can change, and so all that is run and sent again."""
    moved = address.has_changed()
    query = address.last_query() if moved else address.query()
    visitor.remember(view, query)
    production = visitor.production(view, query)
    draw_stage(production)
    if moved:
        time.sleep(HEAD_START_SECONDS)
    with side:
        draw_controls(production, in_sight(production))
    address.publish()


def draw_stage(production: Production, cue: Cue | None = None) -> None:
    words, status, started = production.words, st.empty(), time.monotonic()

    def report(share: float) -> None:
        if time.monotonic() - started > QUIET_SECONDS:
            status.progress(share, words("note.working"))

    def save(changes: dict[str, str]) -> None:
        address.change({s.key: changes[s.name] for s in production.view.settings if s.name in changes})

    progress.watcher.set(report)
    try:
        film = production.film(visitor.own_shelf())
    except Problem as problem:
        st.warning(words(problem.key, **problem.values))
    else:
        play(film, production.identity, address.visit(), words.under("stage."), production.live, save, cue)
    if time.monotonic() - started > QUIET_SECONDS:
        status.empty()


def in_sight(production: Production) -> list[Setting]:
    """The view's own controls and, for generated data, the class priors that set its mix."""
    return [*production.view.controls, *(mix for mix in _mix(production) if mix.key == "prior")]


def draw_controls(production: Production, settings: Iterable[Setting]) -> None:
    for setting in settings:
        controls.draw(setting, production)


def _mix(production: Production) -> list[Setting]:
    generated = production.settings.get("data") in GENERATORS
    return [setting for setting in production.view.settings if setting.name == "mix" and generated]


def _menus(production: Production) -> None:
    view, words = production.view, production.words
    if view.offer and len(view.offer.sets) > 1:
        data_menu.draw(production, view.offer)
    if folded := [*view.folded, *(mix for mix in _mix(production) if mix.key != "prior")]:
        more = st.popover(
            words("menu.more"), icon=":material/tune:", width="stretch", key="more_menu", on_change="rerun"
        )
        if more.open:
            with more:
                draw_controls(production, folded)
    export_menu.draw(production)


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
