"""The three ways in: upload, paste and edit."""

import csv
import io
from threading import Lock

import pandas as pd
import streamlit as st
from streamlit.typing import UploadedFile

from logit_lab.dashboard import address, private, widgets
from logit_lab.data.generators import generate
from logit_lab.data.reader import limits
from logit_lab.engine.words import Words
from logit_lab.export.spreadsheet import as_csv
from logit_lab.your_data.choices import Choices, Edit
from logit_lab.your_data.read_result import (
    MOST_EDITED_CELLS,
    Format,
    ReadingChoices,
    ReadResult,
    Source,
    try_reading,
)
from logit_lab.your_data.workspace import Request, Workspace

EXAMPLE_ROWS = 60

# One file at a time, since it is held twice meanwhile.
_zipping = Lock()


def draw(space: Workspace, words: Words) -> None:
    key = f"file_{st.session_state.get('files_taken', 0)}"
    with st.container(key="table_upload", width="content"):
        # The widget would return a second copy of the file. It has no list of extensions: content decides.
        file = st.session_state.get(key) or widgets.uploader(
            words("source.upload"), words, limits.MAX_FILE_MB, key=key, label_visibility="collapsed"
        )
    # Not a callback: after a server restart, the new session has none for its first upload.
    if file:
        _take(space, file)
        address.rerun()
    # A dialog that was closed by Escape or a stray click would lose its typing at the page's next run.
    if st.button(words("source.paste"), icon=":material/content_paste:", key="paste"):
        st.dialog(words("source.paste_title"), width="medium", dismissible=False)(_paste)(space, words)
    if st.button(words("source.edit"), icon=":material/edit:", key="edit"):
        st.dialog(words("source.edit_title"), width="large", dismissible=False)(_edit)(space, words)


def _take(space: Workspace, file: UploadedFile) -> None:
    """Streamlit would keep the file in its store until the session ends, and in its state while it waits."""
    with _zipping:
        if file.closed:  # An earlier run of the page has just taken it.
            return
        source = Source.of(file.name, file.getvalue())
        clear_uploader()  # A newer run stops this one here, and takes the file itself.
        space.pending.append(Choices(ReadingChoices(source)))
        file.close()
    private.forget_upload(file.file_id)


def clear_uploader() -> None:
    st.session_state["files_taken"] = st.session_state.get("files_taken", 0) + 1


@st.cache_resource(show_spinner=False)
def example(language: str, _words: Words) -> tuple[Choices, ReadResult]:
    """It stands in until the visitor brings a table, and never reaches the other pages."""
    exams, names = generate("exams", rows=EXAMPLE_ROWS, priors=(1, 1)), _words.under("name.")
    marks = zip(map(names.__getitem__, exams.feature_names), exams.X.round().T, strict=True)
    results = [names[exams.class_names[k]] for k in exams.y]
    content = as_csv([*marks, (_words.plain("source.result"), results)])
    outcome = {"label": _words.plain("source.result"), "positive": names[exams.class_names[1]], "count": None}
    reading = ReadingChoices(Source.of(_words.plain("source.example"), content), chosen=outcome)
    return Choices(reading, example_in=language), try_reading(reading)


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


def _paste(space: Workspace, words: Words) -> None:
    with st.form("paste_form", border=False, clear_on_submit=True):
        text = st.text_area(words("source.paste_label"), height=260)
        buttons = st.container(horizontal=True)
        if buttons.form_submit_button(words("source.use"), type="primary"):
            source = Source.of(words.plain("source.pasted"), text.encode(errors="replace"))
            space.pending.append(Choices(ReadingChoices(source, Format(encoding="utf_8"))))
            address.rerun()
        if buttons.form_submit_button(words("source.discard")):
            address.rerun()


def _edit(space: Workspace, words: Words) -> None:
    """A table that was refused can be edited too, since that may be the way to mend it."""
    result, tried = space.loaded and space.loaded.result, space.attempt and space.attempt.result
    if result and tried and tried.table and tried.choices.source is not result.choices.source:
        result = tried
    if not result or not result.table or not result.is_editable:
        st.info(words("source.edit_too_large", limit=MOST_EDITED_CELLS))
        if st.button(words("source.dismiss")):
            address.rerun()
        return
    # The names are cells like any other, so they can be edited and are never read as markup.
    table = result.table
    grid = pd.DataFrame([table.names, *table.cells.to_numpy().tolist()], dtype="str")
    grid.columns = [str(number) for number in range(1, len(table.names) + 1)]
    edited = st.data_editor(
        grid, num_rows="dynamic", hide_index=True, key=f"grid_{result.choices.source.digest}"
    )
    st.caption(words("source.edit_hint"))
    buttons = st.container(horizontal=True)
    if buttons.button(words("source.use"), type="primary", key="use_edits"):
        action = editing(edited.fillna("").to_numpy().tolist(), table.decimal, words.plain("source.edited"))
        space.pending.append(Request(action, result.choices.source, mends=not result.reading))
        address.rerun()
    if buttons.button(words("source.discard")):
        address.rerun()


def editing(rows: list[list[str]], decimal: str, name: str) -> Edit:
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    source = Source.of(name, text.getvalue().encode(errors="replace"))
    return Edit(source, Format(encoding="utf_8", separator="\t", decimal=decimal, header_row=1))
