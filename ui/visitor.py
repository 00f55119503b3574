"""What is remembered for one visitor: their upload, and the settings that follow them between views."""

from collections.abc import Mapping

import streamlit as st

from data.generators import GENERATORS
from ui import address
from ui.production import Production
from ui.scene import Upload
from ui.shelf import Shelf
from ui.view import View

OWN_SHELF_BYTES = 1_000_000


def upload() -> Upload | None:
    return st.session_state.get("upload")


def use_upload(new: Upload) -> None:
    """From now on, every page that can show it does."""
    st.session_state["upload"] = new
    st.session_state["data_settings"] = {"data": "upload"}


def own_shelf() -> Shelf:
    return st.session_state.setdefault("own_shelf", Shelf(OWN_SHELF_BYTES))


def production(view: View, query: Mapping[str, str]) -> Production:
    return Production(view, query, address.language(), upload())


def remember(view: View, query: Mapping[str, str]) -> None:
    data_keys = {setting.key: setting.name for setting in view.offer.settings} if view.offer else {}
    own = {
        key: text for key, text in query.items() if key not in data_keys and key not in ("lang", "exercise")
    }
    st.session_state.setdefault("view_settings", {})[view.id] = own
    st.session_state.setdefault("last_view", {})[view.page] = view.name
    if "data" in query or _follows(view):
        others = {name: text for name, text in _data_settings().items() if name not in data_keys.values()}
        chosen = {data_keys[key]: query[key] for key in data_keys if key in query}
        # A class mix or a noise level was chosen for one data set, so that set travels with it.
        if chosen and view.offer and view.offer.default in GENERATORS:
            chosen.setdefault("data", view.offer.default)
        st.session_state["data_settings"] = others | chosen


def query_for(view: View) -> dict[str, str]:
    """The view as the visitor left it, on the data that they chose last, if the view offers that."""
    query = {**st.session_state.get("view_settings", {}).get(view.id, {}), "view": view.name}
    if view.offer and _follows(view):
        carried = _data_settings()
        query |= {
            s.key: carried[s.name]
            for s in view.offer.settings
            if s.name in carried and s.accepts(carried[s.name])
        }
    return query


def last_view(page: str) -> str | None:
    return st.session_state.get("last_view", {}).get(page)


def _data_settings() -> dict[str, str]:
    return st.session_state.get("data_settings", {})


def _follows(view: View) -> bool:
    return view.offer is not None and _data_settings().get("data", view.offer.default) in view.offer.sets
