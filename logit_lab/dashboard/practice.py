"""The page /practice. It is drawn in the browser; these are the calls that practice/web/page.js makes."""

from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from logit_lab.dashboard import address, bridge, visitor
from logit_lab.engine.words import Words
from logit_lab.practice import screens
from logit_lab.practice.coding_notebook.notebook import notebook
from logit_lab.state.visit import FollowLink
from logit_lab.viewer.delivery import previews

Reply = dict[str, Any]


def show() -> None:
    """The whole app runs for a link, the Back button or another language. `run` tells the page so."""
    failed = Words(address.language(), ("practice/page",)).plain("practice.failed")
    _serve({"run": uuid4().hex, "query": address.state().query, "failed": failed})


@st.fragment
def _serve(arrival: Reply) -> None:
    language = address.language()
    film = partial(screens.film, language=language, cache=visitor.own_cache())
    calls: bridge.Calls = {
        "open_page": open_page,
        "check": lambda **given: screens.check(**given, language=language),
        "film": film,
        "previews_of": lambda queries, **given: previews(
            queries, lambda q: film(**given, query=q, is_preview=True)
        ),
        "verdict": lambda **given: screens.verdict(**given, language=language),
        "notebook_file": lambda solved: notebook(language, bool(solved)),
    }
    bridge.serve("practice", calls, arrival)


def open_page(query: dict[str, str]) -> Reply:
    page = screens.page(query, address.language())
    address.dispatch(FollowLink("practice", address.with_language(page["place"])))
    return page
