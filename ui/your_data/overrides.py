"""A widget for each of the reader's choices. They belong to the latest attempt, even if it failed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from data.reader import DECIMAL_MARKS, ENCODINGS, SEPARATORS, Table, default_label, limits
from ui.text import Words
from ui.widgets import tied
from ui.your_data.attempt import Format, Request, Roles
from ui.your_data.desk import Desk
from ui.your_data.understood import mark_name


def draw(desk: Desk, words: Words) -> None:
    request = desk.latest.request
    is_untouched = (request.format, request.roles) == (Format(), Roles())
    is_needed = desk.latest.error is not None or not is_untouched
    with st.expander(words("reading.change"), expanded=is_needed, icon=":material/tune:"):
        if desk.latest.table:
            _roles(desk, desk.latest.table, words)
        _format(desk, words)
        if st.button(words("reading.reset"), disabled=is_untouched, key="detect_again"):
            desk.pending = Request(request.source)
            st.rerun()


def _roles(desk: Desk, table: Table, words: Words) -> None:
    request, reading = desk.latest.request, desk.latest.reading
    roles = request.roles

    def tie(name: str, value: object, change: Callable[[Any], Roles]) -> dict[str, Any]:
        return _asking(desk, name, value, lambda new: replace(request, roles=change(new)))

    label = roles.label if roles.label in table.names else default_label(table)
    others = [name for name in table.names if name != label]
    features = roles.features if roles.features is not None else reading.features if reading else others
    with st.grid(2, min_column_width=140):
        st.selectbox(words("reading.label"), table.names, **tie("label", label, Roles))
        if reading and reading.positive is not None:
            options = tie("positive", reading.positive, lambda new: replace(roles, positive=new))
            st.selectbox(words("reading.positive"), sorted(reading.dataset.class_names), **options)
    options = tie("features", list(features), lambda new: replace(roles, features=tuple(new) or None))
    st.multiselect(words("reading.features"), others, placeholder=words.plain("reading.detect"), **options)


def _format(desk: Desk, words: Words) -> None:
    request, table, sheets = desk.latest.request, desk.latest.table, desk.latest.sheets

    def tie(name: str) -> dict[str, Any]:
        def change(new: Any) -> Request:
            # Any other change may rename the columns, and another sheet has a layout of its own.
            roles = request.roles if name == "decimal" else Roles()
            return Request(
                request.source, replace(Format() if name == "sheet" else request.format, **{name: new}), roles
            )

        value = getattr(table or request.format, name)
        return _asking(desk, name, value, change) | {"placeholder": words.plain("reading.detect")}

    def choose(name: str, offered: Sequence[str], show: Callable[[str], str] = str) -> None:
        current = getattr(table or request.format, name)
        choices = [*offered, *([] if current in (None, *offered) else [current])]
        st.selectbox(words(f"reading.{name}"), choices, index=None, format_func=show, **tie(name))

    with st.grid(4, min_column_width=140):
        if sheets:
            choose("sheet", sheets)
        else:
            choose("encoding", ENCODINGS)
            choose("separator", SEPARATORS, partial(mark_name, words=words))
        choose("decimal", DECIMAL_MARKS, partial(mark_name, words=words))
        st.number_input(words("reading.header_hint"), 0, limits.MAX_LINES, None, **tie("header_row"))


def _asking(desk: Desk, name: str, value: object, to_request: Callable[[Any], Request]) -> dict[str, Any]:
    """The arguments that make a widget show this value, and ask for a new reading when it changes."""
    return tied(f"read_{name}", value, lambda new: setattr(desk, "pending", to_request(new)))
