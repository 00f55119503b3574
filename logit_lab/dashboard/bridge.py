"""Lets a script in the page call Python and wait for the answer, with no route of its own."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.dashboard.stage_host import browser_part

Calls = Mapping[str, Callable[..., Any]]


def serve(script: str, calls: Calls, given: object = None) -> None:
    """Mount web/<script>.js, which makes a `Bridge`. Call this inside a fragment."""

    def on_call() -> None:
        st.session_state[f"{script}_call"] = st.session_state[script].get("call")

    # A call that is sent twice is carried out once.
    last = st.session_state.get(f"{script}_reply", {})
    match st.session_state.get(f"{script}_call"):
        case {"id": str(call), "name": str(name), "given": dict(arguments)} if call != last.get("id"):
            last = st.session_state[f"{script}_reply"] = {"id": call, "result": calls[name](**arguments)}
    browser_part(script)(key=script, data={"given": given, "reply": last}, on_call_change=on_call)
    address.publish()
