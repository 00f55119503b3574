"""Holds the visitor's state, and keeps the browser's address equal to it. Nothing else touches either."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from logit_lab.dashboard.private import went_back
from logit_lab.engine.words import DEFAULT_LANGUAGE, languages
from logit_lab.state.visit import Action, FollowLink, OpenPage, State, step

LONGEST_VALUE = 2000


def state() -> State:
    return st.session_state.get("state") or State()


def dispatch(action: Action) -> None:
    st.session_state["state"] = step(state(), action, st.session_state.get("upload"))
    st.session_state["unpublished"] = True


def browser_query() -> dict[str, str]:
    """Read only at the start of a run of the whole app. At any other time it may lag behind the state."""
    return {key: text for key, text in st.query_params.to_dict().items() if len(text) <= LONGEST_VALUE}


def arrive(page: str, query: Mapping[str, str]) -> None:
    if state().page not in (None, page) and query.keys() <= {"lang"} and not went_back():
        dispatch(OpenPage(page))
    elif state().page != page or went_back() or not has_changed():
        dispatch(FollowLink(page, query))


def has_changed() -> bool:
    """Whether the browser has yet to be told of an action."""
    return "unpublished" in st.session_state


def publish() -> None:
    if has_changed():
        st.query_params.from_dict(state().query)
        del st.session_state["unpublished"]


def rerun() -> None:
    """Draw the whole app again, without taking that for a visit to the browser's address."""
    st.session_state["unpublished"] = True
    st.rerun()


def language() -> str:
    return state().language


def likely_language() -> str:
    """Before `arrive`: the bar has to be drawn in some language to find out which page is asked for."""
    asked = st.query_params.get("lang", "")
    return asked if asked in languages() and not has_changed() else language()


def with_language(link_query: Mapping[str, str]) -> dict[str, str]:
    others = {key: text for key, text in link_query.items() if key != "lang"}
    return others | ({} if language() == DEFAULT_LANGUAGE else {"lang": language()})


def link(page: str, link_query: Mapping[str, str]) -> str:
    """The full address of a page, as this visitor reaches the server."""
    here = (st.context.url or "http://localhost:8501").rstrip("/")
    root = here.removesuffix(f"/{state().page}")
    return f"{root}/{page}?{urlencode(with_language(link_query), safe=',~')}".rstrip("?")
