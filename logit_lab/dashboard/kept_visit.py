"""Keeps the whole visit in the browser's tab, and takes it back in a new session."""

from secrets import token_hex

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.dashboard.stage_host import browser_part
from logit_lab.state.kept import as_kept, from_kept
from logit_lab.state.visit import Resume

_component = browser_part("kept_visit")


def draw(in_fragment: bool = False) -> None:
    """Call after whatever may have changed the state. Only a run of the whole app can take a visit back."""
    key = "kept_visit_again" if in_fragment else "kept_visit"
    data = {
        "session": st.session_state.setdefault("session_name", token_hex(8)),
        "visit": as_kept(address.state()),
        "asks": not in_fragment,
        "resumed": "resumed" in st.session_state,
    }
    _component(key=key, data=data, on_earlier_change=_resume)


def _resume() -> None:
    if "resumed" not in st.session_state and (sent := st.session_state["kept_visit"].get("earlier")):
        st.session_state["resumed"] = True
        if earlier := from_kept(sent):
            address.dispatch(Resume(earlier))
