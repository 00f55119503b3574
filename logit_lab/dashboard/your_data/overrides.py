"""A widget for each of the reader's other choices: how to find the cells, and how to read each column."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from logit_lab.dashboard import widgets
from logit_lab.dashboard.your_data import sentence, terms
from logit_lab.dashboard.your_data.controls import Controls
from logit_lab.dashboard.your_data.markup import tag
from logit_lab.dashboard.your_data.understood import mark_name
from logit_lab.data.reader import DECIMAL_MARKS, ENCODINGS, SEPARATORS, Term, limits
from logit_lab.your_data.choices import Choose, DetectAgain, OpenSheet

COLUMNS_AT_A_TIME = 15
STEPS = (0.001, 0.01, 0.1, 1.0, 5.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6)


def draw(controls: Controls) -> None:
    words, key = controls.words, controls.key("panel")
    panel = st.expander(words("reading.change"), icon=":material/tune:", key=key, on_change="rerun")
    if panel.open:
        with panel:
            if controls.result.reading:
                _columns(controls, controls.result.reading.terms)
            _format(controls)
            draw_refusal(controls)


def draw_refusal(controls: Controls) -> None:
    """With the means to mend another table. The container is always there, so that what follows stays."""
    with st.container():
        if mending := controls.draw_refusal():
            with st.container(horizontal=True, gap="xsmall"):
                draw_mending(mending)


def draw_mending(controls: Controls) -> None:
    """For a table that has no sentence yet."""
    words = controls.words
    if controls.result.table:
        sentence.draw_label(controls, words("reading.predict"), size="small")
    menu = st.popover(words("reading.change"), key="mend_menu", on_change="rerun", size="small")
    if menu.open:
        with menu, st.container(width=340):
            _format(controls)
            if controls.result.table:
                sentence.draw_counting(controls)
                st.caption(words("terms.title"))
                terms.draw_ticks(controls)


def _columns(controls: Controls, used: Sequence[Term]) -> None:
    words, first = controls.words, 0
    if len(used) > COLUMNS_AT_A_TIME:
        starts = range(0, len(used), COLUMNS_AT_A_TIME)
        spans = {start: f"{start + 1}–{min(len(used), start + COLUMNS_AT_A_TIME)}" for start in starts}
        first = st.selectbox(words("column.page"), spans, format_func=spans.__getitem__, width=200) or 0
    with st.container(gap="xsmall"):
        for number, term in list(enumerate(used))[first : first + COLUMNS_AT_A_TIME]:
            with st.container(key=f"column_row_{number}"):
                _column(controls, term)


def _column(controls: Controls, term: Term) -> None:
    def box(option: str, value: object, offered: Sequence[Any], name: Callable[[Any], str]) -> None:
        binding = controls.binding(f"{option}_{column}", value, lambda new: Choose({option: {column: new}}))
        label = controls.words(f"column.{option}_of", column=column)
        widgets.box(label, binding, {one: name(one) for one in offered}, label_visibility="collapsed")

    column, say = term.column, controls.words.plain
    st.html(tag("b", column))
    kinds = ("number", "categories")
    box("kinds", kinds[bool(term.categories)], kinds, lambda kind: say(f"column.{kind}"))
    if categories := term.categories:
        box("baselines", categories[0], sorted(categories), lambda name: say("column.baseline", name=name))
    else:
        steps = sorted({*STEPS, float(term.step)})
        box("steps", float(term.step), steps, lambda step: say("column.step", step=step))


def _format(controls: Controls) -> None:
    words, result = controls.words, controls.result
    found, detect = result.table or result.choices.format, words.plain("reading.detect")

    def binding(name: str) -> widgets.Binding:
        action = OpenSheet if name == "sheet" else lambda new: Choose({name: new})
        return controls.binding(name, getattr(found, name), action)

    def choose(name: str, offered: Sequence[str], show: Callable[[str], str] = str) -> None:
        names = {choice: show(choice) for choice in (*offered, getattr(found, name)) if choice is not None}
        widgets.box(words(f"reading.{name}"), binding(name), names, placeholder=detect)

    with st.grid(4, min_column_width=140):
        if result.sheets:
            choose("sheet", result.sheets)
        else:
            choose("encoding", ENCODINGS)
            choose("separator", SEPARATORS, partial(mark_name, words=words))
        choose("decimal", DECIMAL_MARKS, partial(mark_name, words=words))
        header = binding("header_row")
        widgets.number(words("reading.header_hint"), header, limits.MAX_LINES, placeholder=detect)
    controls.button(words("reading.reset"), "again", DetectAgain())
