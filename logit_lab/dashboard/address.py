"""The URL is where a visitor's settings live. This module alone reads and writes it."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from logit_lab.engine.words import DEFAULT_LANGUAGE, languages

LONGEST_VALUE = 2000


def query() -> dict[str, str]:
    """The current query. One that this module did not write is a new visit: a link, or the Back button."""
    publish()
    current = {key: text for key, text in st.query_params.to_dict().items() if len(text) <= LONGEST_VALUE}
    if current != st.session_state.get("query"):
        st.session_state["query"] = current
        count_visit()
    return dict(current)


def last_query() -> dict[str, str]:
    """For callbacks. After two quick changes, the browser's own URL may still lack the first."""
    return dict(st.session_state.get("query", {}))


def write(new: Mapping[str, str]) -> None:
    st.session_state["query"] = dict(new)
    st.session_state.pop("unpublished", None)
    st.query_params.from_dict(new)


def change(updates: Mapping[str, str | None]) -> None:
    """For callbacks. None takes a key out. The browser's URL follows when the query is next read."""
    changed = last_query() | dict(updates)
    st.session_state["query"] = {key: text for key, text in changed.items() if text is not None}
    st.session_state["unpublished"] = True


def has_changed() -> bool:
    """Whether a control has changed the query, and the browser has yet to be told."""
    return "unpublished" in st.session_state


def publish() -> None:
    if has_changed():
        write(last_query())


def go(new: Mapping[str, str]) -> None:
    """Replace every setting but the language."""
    write({**new, **{key: text for key, text in last_query().items() if key == "lang"}})
    count_visit()


def count_visit() -> None:
    st.session_state["visit"] = visit() + 1


def visit() -> int:
    return st.session_state.get("visit", 0)


def language() -> str:
    asked = st.query_params.get("lang", "")
    return asked if asked in languages() else DEFAULT_LANGUAGE


def with_language(link_query: Mapping[str, str]) -> dict[str, str]:
    return {**link_query, **({} if language() == DEFAULT_LANGUAGE else {"lang": language()})}


def link(page: str, link_query: Mapping[str, str]) -> str:
    """The full address of a page, as this visitor reaches the server."""
    here = (st.context.url or "http://localhost:8501").rstrip("/")
    root = here.removesuffix(f"/{st.session_state.get('page')}")
    return f"{root}/{page}?{urlencode(with_language(link_query), safe=',~')}".rstrip("?")
