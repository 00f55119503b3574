"""Lets a script in the page call Python and wait for the answer, with no route of its own."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.dashboard.stage_host import browser_part

Calls = Mapping[str, Callable[..., Any]]


def serve(script: str, calls: Calls, given: object = None) -> None:
    """Mount web/<script>.js, which uses `connect` from web/bridge.js. Call this inside a fragment."""

    def on_call() -> None:
        st.session_state[f"{script}_call"] = st.session_state[script].get("call")

    # A call that is sent twice is carried out once.
    last = st.session_state.get(f"{script}_reply", {})
    match st.session_state.pop(f"{script}_call", None):
        case {"id": str(call), "name": str(name), "given": dict(arguments)} if call != last.get("id"):
            last = st.session_state[f"{script}_reply"] = {"id": call, **_outcome(calls, name, arguments)}
    browser_part(script)(key=script, data={"given": given, "reply": last}, on_call_change=on_call)
    address.publish()


def _outcome(calls: Calls, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """An exception would take the component off the page, and a lecture off the projector."""
    try:
        return {"result": calls[name](**arguments)}
    except Exception:
        logging.getLogger(__name__).exception("The call %r failed", name[:40])
        return {"failed": True}
