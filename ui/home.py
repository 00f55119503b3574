"""The first screen: a picture that trains itself, and a way into each page."""

from dataclasses import replace

import streamlit as st

from ui import address, navigation, visitor
from ui.fits import Descent, make_design
from ui.offers import Offer
from ui.parts.plane import class_keys, plane, plane_values
from ui.parts.training import Training
from ui.scene import Scene
from ui.screen import draw_stage
from ui.settings import Settings
from ui.stage.film import Field, Film, Say
from ui.stage.layouts import ALONE
from ui.starts import wrong_start
from ui.view import Show, View


def _penguins(scene: Scene, settings: Settings) -> Show:
    design = make_design(scene)
    training = Training(Descent(scene, design, wrong_start(scene, design), rate=0.5, steps=600))
    values = plane_values(scene) | training.values() | {"model": training.model(), "reading": Say("reading")}
    panel = plane(scene, field=Field(rings="none"), keys=class_keys(scene))
    return Show(Film(ALONE, [panel], values, replace(training.clock, loop=True)))


VIEW = View("home", _penguins, Offer("penguins", most_classes=3), controls=())


def show() -> None:
    production = visitor.production(VIEW, {})
    words = production.words
    with st.container(key="masthead"):
        st.title(words("title"), anchor=False)
    with st.container(key="home"):
        with st.container(key="picture"):
            draw_stage(production)
        with st.container(key="doors"):
            st.markdown(words("welcome"))
            for page in navigation.PAGES[1:]:
                label = f"**{words(f'page.{page}')}** {words(f'door.{page}')}"
                st.page_link(
                    navigation.script_of(page),
                    label=label,
                    width="stretch",
                    query_params=address.with_language({}),
                )
