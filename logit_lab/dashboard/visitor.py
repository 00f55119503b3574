"""What is remembered for one visitor: their upload, and the settings that follow them between views."""

from collections.abc import Mapping

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.data.generators import GENERATORS
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Upload
from logit_lab.engine.view import View

OWN_CACHE_BYTES = 1_000_000


def upload() -> Upload | None:
    return st.session_state.get("upload")


def use_upload(new: Upload) -> None:
    """From now on, every page that can show it does."""
    st.session_state["upload"] = new
    st.session_state["data_settings"] = {"data": "upload"}


def own_cache() -> ByteCache:
    return st.session_state.setdefault("own_cache", ByteCache(OWN_CACHE_BYTES))


def request(view: View, query: Mapping[str, str]) -> FilmRequest:
    return FilmRequest(view, query, address.language(), upload())


def remember(view: View, query: Mapping[str, str]) -> None:
    data_keys = (
        {setting.key: setting.name for setting in view.data_options.settings} if view.data_options else {}
    )
    own = {
        key: text for key, text in query.items() if key not in data_keys and key not in ("lang", "exercise")
    }
    st.session_state.setdefault("view_settings", {})[view.id] = own
    st.session_state.setdefault("last_view", {})[view.page] = view.name
    if "data" in query or _follows(view):
        others = {name: text for name, text in _data_settings().items() if name not in data_keys.values()}
        chosen = {data_keys[key]: query[key] for key in data_keys if key in query}
        # A class mix or a noise level was chosen for one data set, so that set travels with it.
        if chosen and view.data_options and view.data_options.default in GENERATORS:
            chosen.setdefault("data", view.data_options.default)
        st.session_state["data_settings"] = others | chosen


def query_for(view: View) -> dict[str, str]:
    """The view as the visitor left it, on the data that they chose last, if the view offers that."""
    query = {**st.session_state.get("view_settings", {}).get(view.id, {}), "view": view.name}
    if view.data_options and _follows(view):
        carried = _data_settings()
        query |= {
            s.key: carried[s.name]
            for s in view.data_options.settings
            if s.name in carried and s.accepts(carried[s.name])
        }
    return query


def last_view(page: str) -> str | None:
    return st.session_state.get("last_view", {}).get(page)


def _data_settings() -> dict[str, str]:
    return st.session_state.get("data_settings", {})


def _follows(view: View) -> bool:
    return (
        view.data_options is not None
        and _data_settings().get("data", view.data_options.default) in view.data_options.sets
    )
