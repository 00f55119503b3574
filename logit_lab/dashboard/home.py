"""The first screen: a picture to touch, and three ways in."""

from dataclasses import dataclass

import streamlit as st

from logit_lab.dashboard import address, navigation, room, visitor
from logit_lab.dashboard.stage_host import play
from logit_lab.engine.film_request import FilmRequest
from logit_lab.stage.message import Header
from logit_lab.views.new_penguin import VIEW

# Each way in: its page, and its icon.
DOORS = {"practice": "school", "lecture": "co_present", "your_data": "table"}


@dataclass(frozen=True)
class _Playing(Header):
    """The film plays once, and then rests."""

    cue: str = "play"


def show() -> None:
    request = FilmRequest(VIEW, {}, address.language())
    words = request.words
    with st.container(key="home"):
        with st.container(key="welcome"):
            st.title(words("title"), anchor=False)
            st.markdown(words("welcome"))
        with st.container(key="picture"):
            _picture(request)
        with st.container(key="doors"):
            for page, icon in DOORS.items():
                st.page_link(
                    navigation.script_of(page),
                    label=words(f"door.{page}"),
                    icon=f":material/{icon}:",
                    width="stretch",
                    query_params=address.with_language({}),
                )
            room.draw_join_box()


@st.fragment
def _picture(request: FilmRequest) -> None:
    """Where the penguin was left is the browser's to remember."""
    play(_Playing(**vars(request.header)), request.film(visitor.own_cache()), lambda *_: None)
