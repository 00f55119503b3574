"""The one menu through which everything leaves a view. Each file is made when its button is clicked."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import streamlit as st

from logit_lab.dashboard import private, share
from logit_lab.dashboard.job import Abandoned
from logit_lab.dashboard.stage_host import browser_part
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import Words
from logit_lab.engine.work_queue import Busy, long_job
from logit_lab.export.files import File, model_files, screen_files
from logit_lab.export.results import Results, results_of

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
    words = Words(language, ("export",))
    with st.container(gap="xsmall", width=340):
        if results.is_private:
            st.caption(words("private"))
        if results.has_picture:
            _picture_buttons(key="picture_buttons", data={"name": stem, "labels": words.under("picture.")})
        files = list(screen_files(results, stem))
        if results.rows and results.fits:
            files += model_files(results, _chosen_fit(list(results.fits), words), stem)
        tables = [file for file in files if file.name.endswith(".csv")]
        _buttons([file for file in files if file not in tables], words)
        if tables:
            with st.expander(words("tables"), icon=":material/table:"):
                _buttons(tables, words)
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


def _buttons(files: Iterable[File], words: Words) -> None:
    with st.container(gap=None):
        for file in files:
            mime, icon = FILE_KINDS[file.name.rpartition(".")[2]]
            st.download_button(
                words(file.label),
                _while_wanted(file.make),
                file.name,
                mime,
                key=f"export_{file.name}",
                on_click="ignore",
                type="tertiary",
                icon=f":material/{icon}:",
            )


def _while_wanted(make: Callable[[], bytes | str]) -> Callable[[], bytes | str]:
    """Streamlit calls it in a thread of its own, and would let it run on after the tab has closed."""
    session = private.session_id()

    def end_if_left(share: float) -> None:
        if not private.is_connected(session):
            raise Abandoned

    def run() -> bytes | str:
        with suppress(Abandoned), long_job(end_if_left):
            return make()
        return b""

    return run
