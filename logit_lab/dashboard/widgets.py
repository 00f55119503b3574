"""Widgets that show a value kept elsewhere, and report only what the person has just changed.

The browser sends every widget's value with every request. If the server could set a widget too, an old
value still on its way would look like a change. So no widget is ever set: one that shows the wrong value
is replaced by a new one, under a new key, and whatever the old one still sends is ignored.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from logit_lab.engine.settings import as_text
from logit_lab.engine.words import Words


@dataclass(frozen=True)
class Binding:
    """What a widget shows, and whom it tells."""

    name: str
    value: Any
    changed: Callable[[Any], object]
    disabled: bool = False


@dataclass(frozen=True)
class _Widget:
    key: str
    form: object
    first_value: Any


def _current(binding: Binding, form: object) -> tuple[Any, dict[str, Any]]:
    """The widget's first value, and its arguments. `form` is its range or its choices."""
    widgets: dict[str, _Widget] = st.session_state.setdefault("widgets", {})
    widget = widgets.get(binding.name)
    if not (
        widget
        and widget.form == form
        and widget.key in st.session_state
        and as_text(st.session_state[widget.key]) == as_text(binding.value)
    ):
        widget = widgets[binding.name] = _Widget(f"{binding.name}-{token_hex(4)}", form, binding.value)
    key = widget.key

    def report() -> None:
        # Streamlit takes the last value of a widget that has just been replaced for a change.
        if widgets[binding.name].key == key:
            binding.changed(st.session_state[key])

    arguments = {"key": key, "on_change": report, "disabled": binding.disabled}
    return widget.first_value, arguments


def renew() -> None:
    """A slider that was held when the connection went stays where it was, and never says so."""
    st.session_state.pop("widgets", None)


def slider(label: str, binding: Binding, low: float, high: float, step: float, **style: Any) -> None:
    first, arguments = _current(binding, (label, low, high, step))
    kind = type(step)
    st.slider(label, kind(low), kind(high), kind(first), step, **arguments, **style)


def ladder(label: str, binding: Binding, stops: Sequence[float], words: Words) -> None:
    """A slider with these stops, and one more for a value that a link has put between them."""
    first, arguments = _current(binding, (label, stops))
    all_stops = sorted({first, *map(type(first), stops)})
    mark = words.all["stage.thousands"]
    st.select_slider(label, all_stops, first, lambda stop: f"{stop:,g}".replace(",", mark), **arguments)


def toggle(label: str, binding: Binding) -> None:
    first, arguments = _current(binding, label)
    st.toggle(label, first, **arguments)


def tick(label: str, binding: Binding) -> None:
    first, arguments = _current(binding, label)
    st.checkbox(label, first, **arguments)


def real(label: str, binding: Binding, most: float) -> None:
    first, arguments = _current(binding, label)
    st.number_input(label, -most, most, float(first), 1.0, "%g", **arguments)


def number(label: str, binding: Binding, high: int, **style: Any) -> None:
    first, arguments = _current(binding, (label, high))
    st.number_input(label, 0, high, first, **arguments, **style)


def text(label: str, binding: Binding, **style: Any) -> None:
    first, arguments = _current(binding, label)
    st.text_input(label, first, **arguments, **style)


def box(label: str, binding: Binding, names: Mapping[Any, str], **style: Any) -> None:
    first, arguments = _current(binding, (label, names))
    index = None if first is None else list(names).index(first)
    st.selectbox(label, list(names), index, names.__getitem__, **arguments, **style)


def choices(
    widget: Callable[..., Any], label: str, binding: Binding, names: Mapping[Any, str], **style: Any
) -> None:
    """For st.pills, st.segmented_control and st.multiselect."""
    first, arguments = _current(binding, (label, names))
    widget(label, list(names), default=first, format_func=names.__getitem__, **arguments, **style)


def uploader(label: str, words: Words, megabytes: int, **arguments: Any) -> UploadedFile | None:
    """Streamlit's own words in it are always English, so app.css shows these in their place."""
    texts = {
        "button": words.plain("menu.upload"),
        "limit": words.plain("note.upload_limit", megabytes=megabytes),
    }
    rules = "".join(
        f"--upload-{name}: {json.dumps(text, ensure_ascii=False)};" for name, text in texts.items()
    )
    st.html(f"<style>:root {{ {rules} }}</style>")
    return st.file_uploader(label, max_upload_size=megabytes, **arguments)
