"""The page /practice. It is drawn in the browser; these are the calls that practice/web/page.js makes."""

from base64 import b64encode
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from logit_lab.dashboard import address, bridge, job, visitor
from logit_lab.engine.words import Words
from logit_lab.practice import screens
from logit_lab.practice.checks import check
from logit_lab.practice.coding_notebook.notebook import notebook
from logit_lab.site.homework import homework
from logit_lab.state.visit import FollowLink
from logit_lab.viewer.delivery import previews


def show() -> None:
    """The whole app runs for a link, the Back button or another language. `run` tells the page so."""
    failed = Words(address.language(), ("practice/page",)).plain("practice.failed")
    _serve({"run": uuid4().hex, "query": address.state().query, "failed": failed, "makesHomework": True})


@st.fragment
def _serve(arrival: dict[str, Any]) -> None:
    language = address.language()

    def film(picture: dict[str, Any], query: dict[str, str], is_preview: bool = False) -> dict[str, Any]:
        cache = visitor.own_cache()
        return screens.film(picture["view_id"], picture["controls"], query, language, cache, is_preview)

    calls: bridge.Calls = {
        "go": lambda place: address.dispatch(FollowLink("practice", address.with_language(place))),
        "course": lambda: screens.course(language),
        "units": lambda ids: [screens.unit(unit_id, language) for unit_id in ids],
        "check": partial(check, language=language),
        "film": film,
        "previews_of": lambda picture, queries: previews(queries, lambda query: film(picture, query, True)),
        "notebook_file": lambda solved: notebook(language, bool(solved)),
        "homework": lambda ids: job.start(
            lambda: {"file": b64encode(homework(ids, language)).decode()}, job.EXPORTS
        ),
        "job_progress": job.job_progress,
        "cancel_job": job.cancel_job,
    }
    bridge.serve("practice", calls, arrival)
