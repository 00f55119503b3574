"""Wherever edited points are not in the picture, this says so and leads back to them."""

import streamlit as st

from logit_lab.dashboard import address, navigation, visitor
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import ROWS, read
from logit_lab.engine.words import Words
from logit_lab.state.edited import Edited
from logit_lab.state.visit import ForgetEdits, State


def out_of_sight(request: FilmRequest) -> Edited | None:
    scene = request.scene
    if scene is None or "edits" not in request.settings:
        return None
    shown = scene.stamp if scene.edited else None
    return next((one for one in reversed(address.state().edited) if one.undone or one.stamp != shown), None)


def draw(request: FilmRequest) -> None:
    if (edited := out_of_sight(request)) is None:
        return
    words, leads_back = request.words, _shows_its_edits(edited)
    is_undone_here = edited.undone and request.scene and edited.stamp == request.scene.stamp
    note = "edits_undone" if is_undone_here else "edits_elsewhere" if leads_back else "edits_of_other_rows"
    with st.container(key="lost_edits", border=True, gap="xxsmall"):
        st.markdown(words(f"note.{note}", rows=_name_of_rows(edited, words)))
        with st.container(horizontal=True, vertical_alignment="center"):
            if leads_back:
                page, query = navigation.script_of(edited.page), address.with_language(edited.query)
                st.page_link(page, label=words("menu.restore_edits"), query_params=query)
            forget = (ForgetEdits(edited),)
            st.button(words("menu.forget_edits"), on_click=address.dispatch, args=forget, type="tertiary")


def _name_of_rows(edited: Edited, words: Words) -> str:
    """Such as "Exam marks, prior = 0.6"."""
    view = State(edited.page, edited.query).view
    assert view
    keys = [
        s.key for s in view.data_settings if s.name in ROWS and s.name != "data" and s.key in edited.query
    ]
    name = words.plain(f"option.data.{read(view.settings, edited.query).data}")
    return ", ".join([name, *(f"{key} = {edited.query[key]}" for key in keys)])


def _shows_its_edits(edited: Edited) -> bool:
    """It does not after another upload, or if a link came with edits of other rows."""
    scene = State(edited.page, edited.query).scene(visitor.upload())
    return bool(scene and scene.edited)
