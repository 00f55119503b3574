"""The page /practice. It is drawn in the browser; these are the calls that practice/web/page.js makes."""

from collections.abc import Container
from typing import Any
from uuid import uuid4

import streamlit as st

from logit_lab.dashboard import address, bridge, visitor
from logit_lab.engine.markup import inline
from logit_lab.engine.words import Words
from logit_lab.practice import screens
from logit_lab.practice.calculations import KINDS
from logit_lab.practice.coding_notebook.notebook import notebook
from logit_lab.practice.exercises import exercises
from logit_lab.practice.judging import judge
from logit_lab.practice.path import UNITS
from logit_lab.state.visit import FollowLink

Reply = dict[str, Any]
Query = dict[str, str]


def show() -> None:
    """The whole app runs for a link, the Back button or another language. `run` tells the page so."""
    failed = Words(address.language(), ("practice/page",)).plain("practice.failed")
    _serve({"run": uuid4().hex, "query": address.state().query, "failed": failed})


@st.fragment
def _serve(arrival: Reply) -> None:
    calls = (open_page, check, film, verdict, notebook_file)
    bridge.serve("practice", {call.__name__: call for call in calls}, arrival)


def open_page(query: Query) -> Reply:
    """An address that names nothing known leads to the overview, with `unknown` set."""
    known: dict[str, Container[str]] = {"unit": UNITS, "exercise": exercises(), "calculation": KINDS}
    place = dict([(key, query[key]) for key in known if query.get(key, "") in known[key]][:1])
    address.dispatch(FollowLink("practice", address.with_language(place)))
    return {
        "place": place,
        "unknown": not place and any(key in query for key in known),
        "course": screens.course(address.language()),
        "unit": screens.unit(place["unit"], address.language()) if "unit" in place else None,
    }


def check(check_id: str, seed: int) -> Reply:
    return screens.check(check_id, seed, address.language())


def film(owner: str, revealed: bool, query: Query) -> Reply:
    return screens.film(owner, revealed, query, address.language(), visitor.own_cache())


def verdict(check_id: str, seed: int, answer: str, changes: Query) -> Reply:
    judged = judge(check_id, seed, answer, changes, address.language())
    return {"outcome": judged.outcome, "why": inline(judged.why)}


def notebook_file(solved: bool) -> str:
    return notebook(address.language(), bool(solved))
