"""The one menu through which everything leaves a view. Each file is made when its button is clicked."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from logit_lab.dashboard import lecture, share
from logit_lab.dashboard.stage_host import browser_part
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import Descent, Fit
from logit_lab.engine.words import Words
from logit_lab.engine.work_queue import Busy
from logit_lab.export import tables
from logit_lab.export.results import Results, Rows, results_of
from logit_lab.export.script import as_script
from logit_lab.export.spreadsheet import as_csv

FILE_KINDS = {"csv": ("text/csv", "table"), "py": ("text/x-python", "code"), "html": ("text/html", "web")}

_picture_buttons = browser_part("picture_menu", "export")


def draw(request: FilmRequest) -> None:
    menu = popover(request.words)
    if not menu.open:
        st.session_state.pop("export_results", None)
        return
    with menu:
        try:
            draw_buttons(_results(request), request.view.id.replace("/", "-"), request.language)
        except Busy:
            st.warning(request.words("note.export_busy"), width=340)
            st.button(request.words("menu.try_again"))
        lecture.add_button(request)
        share.draw(request)


def popover(words: Words) -> Any:
    return st.popover(
        words("menu.export"),
        icon=":material/ios_share:",
        width="stretch",
        key="export_menu",
        on_change="rerun",
    )


def draw_buttons(results: Results, stem: str, language: str) -> None:
    """The buttons. Every file's name starts with `stem`."""
    words, rows = Words(language, ("export",)), results.rows
    with st.container(gap="xsmall", width=340):
        if results.has_picture:
            _picture_buttons(key="picture_buttons", data={"name": stem, "labels": words.under("picture.")})
        with st.container(gap=None):
            if results.html:
                _button(words("html"), f"{stem}.html", results.html)
            if rows:
                _button(words("data"), f"{stem}-data.csv", lambda: as_csv(tables.data(rows)))
            for name, table in results.tables.items():
                _button(words(f"table.{name}"), f"{stem}-{name}.csv", partial(as_csv, table.items()))
        if rows and results.fits:
            name = _chosen_fit(list(results.fits), words)
            with st.container(gap=None):
                _model_buttons(results, rows, results.fits[name], f"{stem}-{name}", words)
        if results.caveat:
            st.caption(words(f"caveat.{results.caveat}"))


def _results(request: FilmRequest) -> Results:
    """Kept while the menu is open, because finding out what a view offers means running it."""
    wanted = (request.identity, request.live)
    if st.session_state.get("export_results", (None,))[0] != wanted:
        st.session_state["export_results"] = (wanted, results_of(request))
    return st.session_state["export_results"][1]


def _chosen_fit(names: list[str], words: Words) -> str:
    if len(names) == 1:
        return names[0]
    titles = words.under("fit.")
    return st.selectbox(words("model"), names, format_func=titles.__getitem__, filter_mode=None)


def _model_buttons(results: Results, rows: Rows, fit: Fit, stem: str, words: Words) -> None:
    threshold = results.threshold
    caveat = Words("en", ("export",)).plain(f"caveat.{results.caveat}") if results.caveat else ""
    _button(
        words("predictions"),
        f"{stem}-predictions.csv",
        lambda: as_csv(tables.predictions(rows, fit, threshold)),
    )
    if isinstance(fit, Descent):
        _button(words("history"), f"{stem}-history.csv", lambda: as_csv(tables.history(fit)))
    _button(words("script"), f"{stem.replace('-', '_')}.py", lambda: as_script(rows, fit, threshold, caveat))


def _button(label: str, file_name: str, make: Callable[[], bytes | str]) -> None:
    mime, icon = FILE_KINDS[file_name.rpartition(".")[2]]
    st.download_button(
        label,
        make,
        file_name,
        mime,
        key=f"export_{file_name}",
        on_click="ignore",
        type="tertiary",
        icon=f":material/{icon}:",
    )
