"""A widget for each of the reader's choices. They belong to the latest attempt, even if it failed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logit_lab.analysis.attempt import Format, Request, Roles
from logit_lab.dashboard import widgets
from logit_lab.dashboard.widgets import Tie
from logit_lab.dashboard.your_data.session import TableSession
from logit_lab.dashboard.your_data.understood import mark_name
from logit_lab.data.reader import DECIMAL_MARKS, ENCODINGS, SEPARATORS, Table, default_label, limits
from logit_lab.engine.words import Words


def draw(session: TableSession, words: Words) -> None:
    request = session.latest.request
    is_untouched = (request.format, request.roles) == (Format(), Roles())
    is_needed = session.latest.error is not None or not is_untouched
    with st.expander(words("reading.change"), expanded=is_needed, icon=":material/tune:"):
        if session.latest.table:
            _roles(session, session.latest.table, words)
        _format(session, words)
        if st.button(words("reading.reset"), disabled=is_untouched, key="detect_again"):
            session.pending = Request(request.source)
            st.rerun()


def _roles(session: TableSession, table: Table, words: Words) -> None:
    request, reading = session.latest.request, session.latest.reading
    roles = request.roles

    def tie(name: str, value: object, change: Callable[[Any], Roles]) -> Tie:
        return _asking(session, name, value, lambda new: replace(request, roles=change(new)))

    label = roles.label if roles.label in table.names else default_label(table)
    others = [name for name in table.names if name != label]
    features = roles.features if roles.features is not None else reading.features if reading else others
    with st.grid(2, min_column_width=140):
        widgets.box(words("reading.label"), tie("label", label, Roles), _named(table.names))
        if reading and reading.positive is not None:
            positive = tie("positive", reading.positive, lambda new: replace(roles, positive=new))
            widgets.box(words("reading.positive"), positive, _named(sorted(reading.dataset.class_names)))
    chosen = tie("features", list(features), lambda new: replace(roles, features=tuple(new) or None))
    widgets.choices(
        st.multiselect,
        words("reading.features"),
        chosen,
        _named(others),
        placeholder=words.plain("reading.detect"),
    )


def _format(session: TableSession, words: Words) -> None:
    request, table, sheets = session.latest.request, session.latest.table, session.latest.sheets
    detect = words.plain("reading.detect")

    def tie(name: str) -> Tie:
        def change(new: Any) -> Request:
            # Any other change may rename the columns, and another sheet has a layout of its own.
            roles = request.roles if name == "decimal" else Roles()
            return Request(
                request.source, replace(Format() if name == "sheet" else request.format, **{name: new}), roles
            )

        value = getattr(table or request.format, name)
        return _asking(session, name, value, change)

    def choose(name: str, offered: Sequence[str], show: Callable[[str], str] = str) -> None:
        current = getattr(table or request.format, name)
        choices = [*offered, *([] if current in (None, *offered) else [current])]
        widgets.box(words(f"reading.{name}"), tie(name), _named(choices, show), placeholder=detect)

    with st.grid(4, min_column_width=140):
        if sheets:
            choose("sheet", sheets)
        else:
            choose("encoding", ENCODINGS)
            choose("separator", SEPARATORS, partial(mark_name, words=words))
        choose("decimal", DECIMAL_MARKS, partial(mark_name, words=words))
        widgets.number(words("reading.header_hint"), tie("header_row"), limits.MAX_LINES, placeholder=detect)


def _named(choices: Sequence[str], show: Callable[[str], str] = str) -> dict[str, str]:
    return {choice: show(choice) for choice in choices}


def _asking(session: TableSession, name: str, value: object, to_request: Callable[[Any], Request]) -> Tie:
    """Makes a widget show this value, and ask for a new reading when it changes."""
    return Tie(f"read_{name}", value, lambda new: setattr(session, "pending", to_request(new)))
