"""Films for a native slider that is held. They come through the visitor's own session, and change nothing."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logit_lab.dashboard import address, bridge, visitor
from logit_lab.engine.cache import digest
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import unescape
from logit_lab.state.changes import Query
from logit_lab.state.visit import previewed
from logit_lab.viewer.controls import controls_of
from logit_lab.viewer.delivery import delivery, previews, setting_rules


def sliders(request: FilmRequest) -> dict[str, Any]:
    """What web/previews.js needs to follow them, by their widgets' names."""
    view = request.view
    settings = dict.fromkeys([*view.widgets, *(s for s in view.data_settings if s.name == "test")])
    controls = {
        f"{c.key}_{c.place}" if c.parts else c.key: vars(c)
        | {"label": unescape(c.label), "notches": (c.notches[0], c.notches[-1]) if c.step else c.notches}
        for setting in settings
        for c in controls_of(setting, request)
        if c.kind == "slider"
    }
    defaults = {setting.name: setting.default for setting in view.settings if setting.live}
    return {
        "name": name_of_view(),
        "defaults": defaults,
        "rules": setting_rules(view),
        "query": request.own_query,
        "controls": controls,
    }


def of_view(query: Query) -> dict[str, Any]:
    state, upload = address.state(), visitor.upload()
    assert state.view
    request = FilmRequest(state.view, previewed(state, query, upload), state.language, upload)
    return delivery(request, (), visitor.own_cache(), is_preview=True)


def serve(
    name: Callable[[], str], make: Callable[[Query], dict[str, Any]], read_page: Callable[[], object]
) -> None:
    """`name` gives that of the sliders. `read_page` gives whatever else the page's widgets can change."""
    address.publish()
    with st.container(key="previews_place"):
        _serve(name, make, read_page, read_page())


@st.fragment
def _serve(
    name_now: Callable[[], str], make: Callable[..., Any], read_page: Callable[[], object], drawn: object
) -> None:
    # What leaves the browser in the same moment as a call for previews reruns only this fragment.
    if address.has_changed() or read_page() != drawn:
        address.rerun()
    bridge.serve(
        "previews", {"films": lambda name, queries: previews(queries, make) if name == name_now() else []}
    )


def name_of_view() -> str:
    """Stands for all that a view's film depends on, beside its query."""
    state = address.state()
    return digest(state.visit, state.language, state.upload, [(one.text, one.undone) for one in state.edited])
