"""Edited points belong to their rows. Wherever they are not in the picture, this says so and leads back."""

import streamlit as st

from logit_lab.dashboard import address, navigation, visitor
from logit_lab.engine.film_request import FilmRequest
from logit_lab.state.visit import ForgetEdits, Link, State


def out_of_sight(request: FilmRequest) -> Link | None:
    scene = request.scene
    if scene is None or "edits" not in request.settings:
        return None
    shown = scene.stamp if scene.edited else None
    return next((link for link in reversed(address.state().edited) if link.stamp != shown), None)


def draw(request: FilmRequest) -> None:
    if (link := out_of_sight(request)) is None:
        return
    words, leads_back = request.words, _shows_its_edits(link)
    with st.container(key="lost_edits", border=True, gap="xxsmall"):
        st.markdown(words("note.edits_elsewhere" if leads_back else "note.edits_of_other_rows"))
        with st.container(horizontal=True, vertical_alignment="center"):
            if leads_back:
                page, query = navigation.script_of(link.page), address.with_language(link.query)
                st.page_link(page, label=words("menu.restore_edits"), query_params=query)
            forget = (ForgetEdits(link.stamp),)
            st.button(words("menu.forget_edits"), on_click=address.dispatch, args=forget, type="tertiary")


def _shows_its_edits(link: Link) -> bool:
    """It does not after another upload, or if the link itself came with edits of other rows."""
    view = State(link.page, link.query).view
    if view is None:  # A lecture, whose moment has the data.
        return True
    scene = FilmRequest(view, link.query, address.language(), visitor.upload()).scene
    return bool(scene and scene.edited)
