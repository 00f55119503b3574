"""The report's own choices. They outlast their widgets, which exist only while a section is open."""

from collections.abc import Container, Sequence
from typing import Any

import streamlit as st

from logit_lab.dashboard.widgets import Binding, box


def remembered(name: str, default: Any, allowed: Container[Any] | None = None) -> Binding:
    kept: dict[str, Any] = st.session_state.setdefault("report_choices", {})
    value = kept.get(name)
    is_usable = value is not None and (allowed is None or value in allowed)
    return Binding(f"report_{name}", value if is_usable else default, lambda new: kept.update({name: new}))


def choose(name: str, label: str, options: Sequence[str], first: int = 0, **style: Any) -> str:
    """A box of names. It begins at the one in place `first`."""
    binding = remembered(name, options[first], options)
    box(label, binding, {option: option for option in options}, **style)
    return binding.value
