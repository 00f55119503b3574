"""What the lecturer can call up: the outline, the notes, the QR code and the lecture's file."""

import streamlit as st

from logit_lab.dashboard import address, navigation, share, widgets
from logit_lab.dashboard.lecture.place import Place
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import Problem, Words, escape
from logit_lab.lecture.file import read_lecture
from logit_lab.state.visit import Restart


def draw(place: Place, request: FilmRequest, words: Words) -> None:
    with st.container(key="lecture_menus", horizontal=True, gap="xsmall"):
        for name, fill in (("outline", _outline), ("notes", _notes), ("share", _share), ("file", _file)):
            menu = st.popover(
                words(f"lecture.{name}"), key=f"{name}_menu", on_change="rerun", size="small", width="stretch"
            )
            if menu.open:
                with menu:
                    fill(place, request, words)


def _outline(place: Place, request: FilmRequest, words: Words) -> None:
    def jump(index: int) -> None:
        st.session_state["outline_menu"] = False
        place.move_to(2 * index)

    with st.container(key="outline", gap=None):
        st.page_link(navigation.script_of("home"), label=words("lecture.leave"), icon=":material/home:")
        for index, moment in enumerate(place.lecture.moments):
            if moment.section:
                st.subheader(escape(moment.section), anchor=False)
            label = escape(f"{index + 1}. {moment.question}")
            st.button(
                f"**{label}**" if index + 1 == place.number else label,
                type="tertiary",
                size="small",
                on_click=jump,
                args=(index,),
            )


def _notes(place: Place, request: FilmRequest, words: Words) -> None:
    st.text(place.moment.notes or words.plain("lecture.no_notes"))


def _share(place: Place, request: FilmRequest, words: Words) -> None:
    view = request.view
    if "own_lecture" in st.session_state:
        # The class does not have this file, so the link leads to the view itself.
        link = address.link(view.page, {"view": view.name, **request.own_query})
    else:
        changed = {key: text for key, text in request.own_query.items() if place.settings.get(key) != text}
        link = address.link("lecture", place.query | changed)
    share.link_and_code(link, words, request.is_private)


def _file(place: Place, request: FilmRequest, words: Words) -> None:
    def load() -> None:
        st.session_state.pop("lecture_problem", None)
        if upload := st.session_state["lecture_upload"]:
            try:
                st.session_state["own_lecture"] = read_lecture(upload.getvalue())
                address.dispatch(Restart({}))
            except Problem as problem:
                st.session_state["lecture_problem"] = problem

    def unload() -> None:
        st.session_state.pop("own_lecture", None)
        address.dispatch(Restart({}))

    st.text(place.lecture.title)
    st.download_button(
        words("lecture.download"),
        place.lecture.source,
        "lecture.toml",
        on_click="ignore",
        icon=":material/download:",
    )
    widgets.uploader(words("lecture.load"), words, 1, key="lecture_upload", on_change=load)
    if problem := st.session_state.get("lecture_problem"):
        st.error(words(problem.key, **problem.values))
    if "own_lecture" in st.session_state:
        st.button(words("lecture.built_in"), on_click=unload)
