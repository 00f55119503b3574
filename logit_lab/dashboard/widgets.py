"""Widgets keep no values of their own here: each shows one that is kept elsewhere, and reports a change."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def tied(key: str, value: object, changed: Callable[[Any], object], slider: bool = False) -> dict[str, Any]:
    """The arguments that make a widget show this value, and pass a new one to `changed`."""
    # Setting a widget's state makes the browser render it three times, so sliders get a default instead.
    if not slider or st.session_state.get(key, value) != value:
        st.session_state[key] = value
    options = {"key": key, "on_change": lambda: changed(st.session_state[key])}
    return options | ({"value": value} if slider else {})


def with_choice(chosen: tuple[int, ...], place: int, new: int) -> tuple[int, ...]:
    """For boxes that must differ: picking what the other one holds swaps the two."""
    kept = [chosen[place] if index == new else index for index in chosen]
    return (*kept[:place], new, *kept[place + 1 :])
