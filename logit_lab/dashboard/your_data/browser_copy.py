"""Keeps the visitor's table in their own browser tab, and takes it back after a reload or a lost session."""

from secrets import token_hex
from typing import Any

import streamlit as st

from logit_lab.dashboard.stage_host import browser_part
from logit_lab.dashboard.your_data.session import workspace
from logit_lab.dashboard.your_data.sources import clear_uploader
from logit_lab.data.messages import Message
from logit_lab.data.reader import limits
from logit_lab.engine.words import Problem
from logit_lab.your_data import kept_table
from logit_lab.your_data.choices import Choices

_component = browser_part("browser_copy", "your_data")


def draw() -> None:
    """Call last in each run of the whole app."""
    space, state = workspace(), st.session_state
    # The uploader's megabyte is 10⁶ bytes, except on Windows. Above that, it would refuse without a word.
    data: dict[str, Any] = {"largest": limits.MAX_FILE_MB * 10**6}
    if choices := _worth_keeping():
        data["choices"] = kept_table.as_kept(choices)
        if state.get("browser_has", {}).get("digest") != choices.reading.source.digest:
            data["content"] = kept_table.content_of(choices.reading.source)
    else:
        data["forget"] = state["forgotten"] = bool(state.pop("browser_has", None) or state.get("forgotten"))
    if space.own:
        state["asking_browser"] = None
    data["ask"] = state.setdefault("asking_browser", token_hex(4))
    callbacks = {"on_kept_change": _restore, "on_stored_change": _stored, "on_oversize_change": _oversize}
    _component(key="browser_copy", data=data, **callbacks)


def _worth_keeping() -> Choices | None:
    """The visitor's table; or else one that waits for an answer; or else the example, once it is touched."""
    space = workspace()
    if not space.own and space.attempt and space.attempt.result.question:
        return space.attempt.choices
    return space.choices if space.own or space.is_touched else None


def is_kept() -> bool | None:
    """None until the browser has answered."""
    own, answer = workspace().own, st.session_state.get("browser_has", {})
    return (
        bool(answer.get("whole"))
        if own and answer.get("digest") == own.result.choices.source.digest
        else None
    )


def forget() -> None:
    workspace().forget()
    st.session_state.update(forgotten=True, asking_browser=None, browser_has={})


def _stored() -> None:
    if isinstance(answer := st.session_state["browser_copy"].get("stored"), dict):
        st.session_state["browser_has"] = answer


def _restore() -> None:
    sent, space = st.session_state["browser_copy"].get("kept"), workspace()
    if not st.session_state.get("asking_browser") or not isinstance(sent, dict):
        return
    st.session_state["asking_browser"] = None
    if kept := kept_table.restore(choices := sent.get("choices", {}), sent.get("content")):
        # Only version 1 has these.
        st.session_state["restored_axes"] = kept.reading.source, str(choices.get("axes") or "")
        if not any(isinstance(asked, Choices) for asked in list(space.pending)):  # a newer file
            space.pending.append(kept)
    else:
        _refuse(choices.get("name") if isinstance(choices, dict) else "", Problem("not_kept"))


def _oversize() -> None:
    """The uploader itself only shows a red mark."""
    _refuse(
        st.session_state["browser_copy"].get("oversize"), Message("file_too_large", limit=limits.MAX_FILE_MB)
    )
    clear_uploader()


def _refuse(name: object, error: Message | Problem) -> None:
    workspace().refuse(str(name)[:200], error)
