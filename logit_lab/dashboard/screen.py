"""One view on one screen: the question, the stage, the controls and the lesson."""

import time
from collections.abc import Iterable
from dataclasses import replace

import streamlit as st

from logit_lab import views
from logit_lab.dashboard import (
    address,
    controls,
    data_menu,
    edits_offer,
    export_menu,
    kept_visit,
    lecture,
    lesson,
    previews,
    visitor,
    widgets,
)
from logit_lab.dashboard.private import Container
from logit_lab.dashboard.stage_host import play
from logit_lab.dashboard.visitor import OnScreen
from logit_lab.engine import work_queue
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Setting
from logit_lab.engine.words import Problem, Words
from logit_lab.state.changes import Set
from logit_lab.state.visit import OpenPage
from logit_lab.viewer.controls import in_sight

QUIET_SECONDS = 0.3
# Every message makes the browser render the page again. This pause lets it draw the picture first.
HEAD_START_SECONDS = 0.08
MENUS = ("data_menu", "more_menu", "export_menu")


@st.fragment
def show_page(page: str) -> None:
    screen = OnScreen(views.find(page, address.state().query.get("view")))
    request = screen.request
    st.session_state["frame"] = _frame(request)
    with st.container(
        key="masthead", horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.title(request.words("question"), anchor=False, width="content")
        _switcher(page, screen.view.name, request.words)
    with st.container(key="screen"):
        picture, side = st.container(key="picture"), st.container(key="controls")
        with picture:
            _picture_and_sliders(page, side)
        with side:
            with st.container(key="menus"):
                _menus(screen)
            previews.serve(previews.name_of_view, previews.of_view, _open_parts)
            edits_offer.draw(request)
            with st.container(key="glossary_link"):
                lesson.lead_to_the_glossary(request.words)
        if notices := _notices(request):
            st.container(key="notice").markdown("\n\n".join(notices))
        lesson.draw(screen.view, request.words)


@st.fragment
def _picture_and_sliders(page: str, side: Container) -> None:
    """Most moves of a slider, and most drags, change nothing else, so only this is run and sent again."""
    screen = OnScreen(views.find(page, address.state().query.get("view")))
    if _frame(screen.request) != st.session_state["frame"]:
        address.rerun()
    draw_stage(screen)
    if address.has_changed() and st.session_state.get("drawn_visit") == screen.visit:
        time.sleep(HEAD_START_SECONDS)
    st.session_state["drawn_visit"] = screen.visit
    with side:
        draw_controls(screen, in_sight(screen.request))
        draw_notes(screen)
    kept_visit.draw(in_fragment=True)
    address.publish()


def _open_parts() -> list[bool]:
    return [bool(st.session_state.get(part)) for part in (*MENUS, "lesson")]


def _frame(request: FilmRequest) -> object:
    """All that is shown around the picture and its sliders."""
    if any(st.session_state.get(menu) for menu in MENUS):
        return request.query
    return (
        request.view.id,
        request.settings.get("data"),
        _notices(request),
        edits_offer.out_of_sight(request),
    )


def _notices(request: FilmRequest) -> list[str]:
    return [*request.warnings, *lesson.task_in_hand(request)]


def draw_notes(screen: OnScreen) -> None:
    request, options = screen.request, screen.view.data_options
    # Always one element, so that a note which comes or goes moves nothing else in Streamlit's tree.
    with st.container(key="notes", gap=None):
        if request.notes:
            st.caption(" ".join(request.notes))
        if options and request.scene and request.scene.is_resampled:
            controls.undo_button(request.words("menu.own_mix"), options.mix_key, screen)


def draw_stage(screen: OnScreen) -> None:
    request, status, started = screen.request, st.empty(), time.monotonic()

    def report(share: float) -> None:
        if time.monotonic() - started > QUIET_SECONDS:
            status.progress(share, request.words("note.working"))

    def save(scene_id: str, changes: dict[str, str]) -> None:
        # A drag that was made just before the data changed is in the old data's units.
        if scene_id == screen.current_request().scene_id:
            screen.adjust(
                Set({s.key: changes[s.name] or None for s in screen.view.settings if s.name in changes})
            )

    work_queue.watcher.set(report)
    try:
        film = request.film(visitor.own_cache())
    except Problem as problem:
        st.warning(request.words(problem.key, **problem.values))
    else:
        play(replace(request.header, sliders=previews.sliders(request)), film, save)
    if time.monotonic() - started > QUIET_SECONDS:
        status.empty()


def draw_controls(screen: OnScreen, settings: Iterable[Setting]) -> None:
    for setting in settings:
        controls.draw(setting, screen)


def _menus(screen: OnScreen) -> None:
    view, words = screen.view, screen.request.words
    if view.data_options and len(view.data_options.sets) > 1:
        data_menu.draw(screen, view.data_options)
    if view.folded:
        more = st.popover(
            words("menu.more"), icon=":material/tune:", width="stretch", key="more_menu", on_change="rerun"
        )
        if more.open:
            with more:
                draw_controls(screen, view.folded)
    export_menu.draw(screen.request)
    lecture.add_button(screen.current_request, view.id, screen.request.is_private)


def _switcher(page: str, current: str, words: Words) -> None:
    binding = widgets.Binding("switcher", current, lambda name: address.dispatch(OpenPage(page, name)))
    names = {name: Words(words.language, (f"{page}/{name}",))("tab") for name in views.PAGES[page]}
    style = {"required": True, "label_visibility": "collapsed"}
    widgets.choices(st.segmented_control, words("menu.view"), binding, names, **style)
