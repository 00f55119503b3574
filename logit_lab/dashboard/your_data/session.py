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
from logit_lab.your_data.memory import allocator
from logit_lab.your_data.memory.budget import Account
from logit_lab.your_data.workspace import BUDGET, Workspace

# Streamlit lets a visitor come back for two minutes, but frees their session only when another one ends.
GRACE_SECONDS = 115
_collection_due = asyncio.Event()


def workspace() -> Workspace:
    return st.session_state.setdefault("workspace", Workspace())


def catch_up(words: Words) -> None:
    """Read what has been asked for, and hand the result to the other pages."""
    space = workspace()
    if (space.pending or space.own or space.failure) and (session := private.session_id()):
        space.account.close = None
        _while_connected(session, space.account)
    with st.container(key="busy"):
        if space.pending:
            with st.spinner(words("note.reading")):
                space.catch_up()
    new, old = space.own.upload if space.own else None, visitor.upload()
    if new is not old:
        source = space.own and space.own.result.choices.source.digest
        same_columns = bool(new and old and new.dataset.feature_names == old.dataset.feature_names)
        visitor.use_upload(new, is_new=not same_columns or source != st.session_state.get("upload_source"))
        st.session_state["upload_source"] = source
        if axes := st.session_state.pop("restored_axes", None):
            address.dispatch(AdjustElsewhere(training_view(), Set({"features": axes})))


def training_view() -> View:
    """The view that trains on the visitor's table. Its features are also the axes on this page."""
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
