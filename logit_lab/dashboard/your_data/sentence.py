"""The question that the page answers, as one sentence whose parts are its controls."""

import re
from collections.abc import Callable
from functools import partial
from itertools import accumulate

import streamlit as st

from logit_lab.dashboard.your_data import terms
from logit_lab.dashboard.your_data.controls import Controls
from logit_lab.dashboard.your_data.markup import tag
from logit_lab.data.reader import COUNTING
from logit_lab.data.reader.report import shortened
from logit_lab.engine.words import escape
from logit_lab.your_data.choices import Choose
from logit_lab.your_data.statistics.design import name_of

LONGEST_NAME, LONGEST_LIST = 28, 36
# A part, the punctuation that must stay on its line, and the words up to the next part.
PIECE = re.compile(r"(?:\[\[(\w+)\]\]([,.，。]?))?((?:(?!\[\[).)*)")


def draw(controls: Controls, products: terms.Products) -> None:
    words, result, reading = controls.words, controls.result, controls.result.reading
    assert reading and result.table
    counting = next((role for role in COUNTING if result.options.get(role)), None)
    form = "two" if reading.positive else "many"
    form = f"{form}_count" if counting == "count" else counting or form
    short = partial(shortened, most=LONGEST_NAME)
    names = [*map(short, reading.features), *(name_of((short(a), short(b))) for a, b in products)]
    room = max(1, sum(length <= LONGEST_LIST for length in accumulate(len(name) + 2 for name in names)))
    if len(names) > room + 1:
        names[room:] = [words.plain("ask.more", count=len(names) - room)]
    first, rows = words.plain("ask.comma").join(names[:-1]), result.rows
    rows += sum(len(group.rows) for group in result.table.left_out_rows)
    used = rows - sum(len(group.rows) for group in reading.left_out_rows)
    texts = {
        "label": short(reading.label),
        "positive": short(reading.positive or ""),
        "counts": short(result.options[counting]) if counting else "",
        "features": words.plain("ask.and", first=first, last=names[-1]) if first else names[-1],
        "rows": words.plain("ask.rows" if used == rows else "ask.some_rows", used=used, rows=rows),
    }
    classes = {name: Choose({"positive": name}) for name in sorted(reading.dataset.class_names)}
    parts: dict[str, Callable[[str], None]] = {
        "label": partial(draw_label, controls, type="tertiary"),
        "positive": lambda text: controls.menu(text, "positive", classes, escape, type="tertiary"),
        "features": partial(_popover, controls.at("features"), terms.draw_ticks),
        "counts": partial(_popover, controls.at("counts"), draw_counting),
        "rows": partial(_popover, controls.at("rows"), draw_counting),
    }
    with st.container(key="sentence", horizontal=True, vertical_alignment="center", gap=None):
        st.html(tag("h1", words.plain(f"ask.{form}", **texts), 'data-testid="asked"'), width="content")
        for part, mark, rest in PIECE.findall(words.all[f"ask.{form}"]):
            if part:
                with st.container(horizontal=True, wrap=False, width="content", gap=None):
                    parts[part](escape(texts[part]))
                    _words(mark)
            _words(rest.strip())


def _words(text: str) -> None:
    """A screen reader has the whole sentence in the heading."""
    if text:
        st.html(tag("span", text, 'aria-hidden="true"'), width="content")


def _popover(controls: Controls, draw_inside: Callable[[Controls], None], text: str) -> None:
    menu = st.popover(text, type="tertiary", key=controls.key("menu"), on_change="rerun")
    if menu.open:
        with menu, st.container(width=340):
            draw_inside(controls)
            with st.container():
                controls.draw_refusal()


def draw_label(controls: Controls, text: str, **style: str) -> None:
    assert controls.result.table
    actions = {name: Choose({"label": name}) for name in controls.result.table.names}
    controls.menu(text, "label", actions, escape, **style)


def draw_counting(controls: Controls) -> None:
    """Successes can be predicted only together with their trials, so these boxes wait for the button."""
    words, options, table = controls.words, controls.result.options, controls.result.table
    assert table
    now = next((role for role in COUNTING if options.get(role)), "one")
    roles, draft = ("one", *COUNTING), controls.key(f"{now}_{options.get('label')}_{options.get(now)}")
    role = st.radio(
        words("counting.title"), roles, roles.index(now), lambda role: words(f"counting.{role}"), draft
    )
    chosen: dict[str, str | None] = dict.fromkeys(COUNTING)
    for name in {"one": (), "count": ("count",)}.get(role, ("label", role)):
        index = table.names.index(options[name]) if options.get(name) else None
        label, key = words(f"counting.column_{name}"), f"{draft}_{name}"
        chosen[name] = st.selectbox(label, table.names, index, key=key, placeholder="…")
    is_whole = role == "one" or chosen[role]
    controls.button(words("counting.use"), "count", Choose(chosen), type="primary", disabled=not is_whole)
