"""The projected screen: a question, a live view, and a takeaway on the next click."""

import streamlit as st

from logit_lab.dashboard import address, navigation, visitor
from logit_lab.dashboard.lecture import menus
from logit_lab.dashboard.lecture.place import Place
from logit_lab.dashboard.screen import draw_controls, draw_notes, draw_stage
from logit_lab.dashboard.stage_host import browser_part
from logit_lab.engine.words import Words, escape
from logit_lab.lecture.file import built_in

_clicker = browser_part("clicker")


def show() -> None:
    navigation.style("lecture/lecture.css")
    _moment()


@st.fragment
def _moment() -> None:
    query, words = address.state().query, Words(address.language())
    place = Place.from_query(st.session_state.get("own_lecture") or built_in(words.language), query)
    moment = place.moment
    screen = visitor.OnScreen(moment.view, place.settings)
    request = screen.request

    with st.container(key="masthead"):
        st.title(escape(moment.question), anchor=False)
    with st.container(key="screen"):
        with st.container(key="picture"):
            draw_stage(screen, "answer" if place.revealed else "hold" if moment.play else "ask")
        with st.container(key="podium"):
            with st.container(key="takeaway"):
                if place.revealed and moment.takeaway:
                    st.markdown(escape(moment.takeaway))
            with st.container(key="controls"):
                by_key = {setting.key: setting for setting in moment.view.widgets}
                draw_controls(screen, [by_key[key] for key in moment.controls])
                for warning in request.warnings:
                    st.caption(warning)
                draw_notes(screen)
            with st.container(key="remote"):
                _remote(place, words)
                menus.draw(place, request, words)
    address.publish()


def _remote(place: Place, words: Words) -> None:
    def clicked() -> None:
        position = st.session_state["clicker"].get("moved")
        if isinstance(position, int):
            place.move_to(position)

    _clicker(
        key="clicker", data={"position": place.position, "last": place.last_position}, on_moved_change=clicked
    )
    total = len(place.lecture.moments)
    st.progress(place.number / total, words("lecture.progress", number=place.number, total=total))
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.button(
            words("lecture.back"),
            on_click=place.move_to,
            args=(place.position - 1,),
            disabled=place.position == 0,
            width="stretch",
        )
        st.button(words("lecture.reset"), on_click=place.reset, width="stretch")
        st.button(
            words("lecture.next" if place.revealed else "lecture.reveal"),
            key="forward",
            type="primary",
            on_click=place.move_to,
            args=(place.position + 1,),
            disabled=place.position == place.last_position,
            width="stretch",
        )
