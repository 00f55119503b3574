"""The three ways in: upload, paste and edit."""

import csv
import io

import pandas as pd
import streamlit as st

from logit_lab.analysis.attempt import Format, Request, Roles, Source
from logit_lab.analysis.budget import MOST_EDITED_CELLS
from logit_lab.dashboard import widgets
from logit_lab.dashboard.your_data.session import TableSession, editable
from logit_lab.data.reader import Table, limits
from logit_lab.engine.words import Words


def draw(session: TableSession, words: Words) -> None:
    # No list of extensions: the reader goes by the content.
    file = widgets.uploader(words("source.upload"), words, limits.MAX_FILE_MB, key="file")
    # Not a callback: after a server restart, the new session has none for its first upload.
    if file and file.file_id != st.session_state.get("received_file"):
        st.session_state["received_file"] = file.file_id
        session.pending = Request(Source(file.name, file.getvalue()))
        st.rerun()
    with st.container(horizontal=True, gap="xsmall"):
        if st.button(words("source.paste"), icon=":material/content_paste:", width="stretch", key="paste"):
            st.dialog(words("source.paste_title"), width="medium")(_paste)(session, words)
        if st.button(words("source.edit"), icon=":material/edit:", width="stretch", key="edit"):
            st.dialog(words("source.edit_title"), width="large")(_edit)(session, words)


def state_limits(words: Words) -> None:
    numbers = {
        "megabytes": limits.MAX_FILE_MB,
        "rows": limits.MAX_ROWS,
        "features": limits.MAX_FEATURES,
        "cells": limits.MAX_CELLS,
        "classes": limits.MAX_CLASSES,
        "unpacked": limits.MAX_UNPACKED_MB,
    }
    st.caption(words("source.limits", **numbers))


def _paste(session: TableSession, words: Words) -> None:
    with st.form("paste_form", border=False):
        text = st.text_area(words("source.paste_label"), height=260, key="pasted")
        if st.form_submit_button(words("source.use"), type="primary"):
            source = Source(words.plain("source.pasted"), text.encode(errors="replace"))
            session.pending = Request(source, Format(encoding="utf_8"))
            st.rerun()


def _edit(session: TableSession, words: Words) -> None:
    """A table that was refused can be edited too, since that may be the way to mend it."""
    request, table = session.latest.request, editable(session.latest.table)
    if session.latest.table is None:
        request, table = session.study.request, session.study.editable
    if table is None:
        st.info(words("source.edit_too_large", limit=MOST_EDITED_CELLS))
        return
    # The names are cells like any other, so they can be edited and are never read as markup.
    grid = pd.DataFrame([table.names, *table.cells.to_numpy().tolist()], dtype="str")
    grid.columns = [str(number) for number in range(1, len(table.names) + 1)]
    st.caption(words("source.edit_hint"))
    edited = st.data_editor(grid, num_rows="dynamic", hide_index=True, key=f"grid_{request.digest}")
    if st.button(words("source.use"), type="primary", key="use_edits"):
        rows = edited.fillna("").to_numpy().tolist()
        session.pending = edited_request(rows, table, request.roles, words.plain("source.edited"))
        st.rerun()


def edited_request(rows: list[list[str]], table: Table, roles: Roles, name: str) -> Request:
    """The columns keep their roles, unless their names have changed."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    known = Format(encoding="utf_8", separator="\t", decimal=table.decimal, header_row=1)
    same_names = rows[:1] == [list(table.names)]
    return Request(
        Source(name, text.getvalue().encode(errors="replace")), known, roles if same_names else Roles()
    )
