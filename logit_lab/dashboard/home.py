"""The first screen: a picture that trains itself, and a way into each page."""

from dataclasses import replace

import streamlit as st

from logit_lab.dashboard import address, navigation, room, visitor
from logit_lab.dashboard.screen import draw_stage
from logit_lab.engine.data_options import DataOptions
from logit_lab.engine.fits import Descent, make_design
from logit_lab.engine.initial_weights import wrong_start
from logit_lab.engine.scene import Scene
from logit_lab.engine.settings import Settings
from logit_lab.engine.view import View, ViewResult
from logit_lab.stage.film import Field, Film, Say
from logit_lab.stage.layouts import ALONE
from logit_lab.views.parts.plane import class_keys, plane, plane_values
from logit_lab.views.parts.training import Training


def _penguins(scene: Scene, settings: Settings) -> ViewResult:
    design = make_design(scene)
    training = Training(Descent(scene, design, wrong_start(scene, design), rate=0.5, steps=600))
    values = plane_values(scene) | training.values() | {"model": training.model(), "reading": Say("reading")}
    panel = plane(scene, field=Field(rings="none"), keys=class_keys(scene))
    return ViewResult(Film(ALONE, [panel], values, replace(training.clock, loop=True)))


VIEW = View("home", _penguins, DataOptions("penguins", most_classes=3), controls=())


def show() -> None:
    screen = visitor.OnScreen(VIEW)
    words = screen.request.words
    with st.container(key="masthead"):
        st.title(words("title"), anchor=False)
    with st.container(key="home"):
        with st.container(key="picture"):
            draw_stage(screen)
        with st.container(key="doors"):
            st.markdown(words("welcome"))
            with st.container(key="start"):
                _door("practice", words("start"))
            room.draw_join_box()
            for page in navigation.PAGES[2:]:
                _door(page, f"**{words(f'page.{page}')}** {words(f'door.{page}')}")


def _door(page: str, label: str) -> None:
    st.page_link(
        navigation.script_of(page), label=label, width="stretch", query_params=address.with_language({})
    )
