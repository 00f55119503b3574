"""Ties a visitor's workspace to their Streamlit session: to the other pages, and to their leaving."""

import asyncio
import gc
from contextlib import suppress
from functools import partial

import streamlit as st

from logit_lab import views
from logit_lab.dashboard import address, private, visitor
from logit_lab.engine.view import View
from logit_lab.engine.words import Words
from logit_lab.state.changes import Set
from logit_lab.state.visit import AdjustElsewhere
from logit_lab.your_data import kept_table
from logit_lab.your_data.choices import ChangeModel
from logit_lab.your_data.memory import allocator
from logit_lab.your_data.memory.budget import Account
from logit_lab.your_data.workspace import BUDGET, Request, Workspace

# Streamlit lets a visitor come back for two minutes, but frees their session only when another one ends.
GRACE_SECONDS = 115
_collection_due = asyncio.Event()


def workspace() -> Workspace:
    return st.session_state.setdefault("workspace", Workspace())


def catch_up(words: Words) -> None:
    """Read what has been asked for, and hand the result to the other pages."""
    space = workspace()
    if (space.pending or space.own or space.attempt) and (session := private.session_id()):
        space.account.close = None
        _while_connected(session, space.account)
    with st.container(key="busy"):
        if space.pending:
            with st.spinner(words("note.reading")):
                space.catch_up(words.language)
    own = space.own
    if (new := own.upload if own else None) is visitor.upload():
        return
    # The views know features by their places, which a baseline or a step does not move.
    layout = own and (own.result.choices.source.digest, [(t.column, t.indices) for t in own.reading.terms])
    visitor.use_upload(new, is_new=layout != st.session_state.get("upload_layout"))
    st.session_state["upload_layout"] = layout
    source, axes = st.session_state.pop("restored_axes", (None, None))
    if own and axes and source is own.result.choices.source:
        address.dispatch(AdjustElsewhere(training_view(), Set({"features": axes})))
        space.pending.append(Request(ChangeModel(kept_table.named_axes(axes, own.reading)), source))
        space.catch_up()


def training_view() -> View:
    """The view that trains on the visitor's table."""
    upload = visitor.upload()
    return views.find("multiclass" if upload and len(upload.dataset.class_names) > 2 else "binary", "train")


def _left(held: tuple[str, Account]) -> None:
    """Streamlit calls this, on its event loop, when the visitor's connection ends."""
    session, account = held
    with suppress(RuntimeError):  # A test's app has no loop.
        loop = asyncio.get_running_loop()

        def close() -> None:
            loop.call_soon_threadsafe(partial(_end, session, account))

        def close_unless_back() -> None:
            if account.close is close:
                close()

        account.close = close
        loop.call_later(GRACE_SECONDS, close_unless_back)


@st.cache_resource(scope="session", on_release=_left, show_spinner=False)
def _while_connected(session: str, _account: Account) -> tuple[str, Account]:
    return session, _account


def _end(session: str, account: Account) -> None:
    if not private.is_connected(session):
        private.close_session(session)
        BUDGET.remove(account)
        # A class leaves together, so one collection serves all who leave within a second.
        if not _collection_due.is_set():
            _collection_due.set()
            asyncio.get_running_loop().call_later(1, _collect)


def _collect() -> None:
    _collection_due.clear()
    gc.collect()
    allocator.return_free_memory()
