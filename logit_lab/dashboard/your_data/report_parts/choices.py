"""The report's own choices. They outlast their widgets, which exist only while a section is open."""

from collections.abc import Container
from typing import Any

import streamlit as st

from logit_lab.dashboard.widgets import Binding


def remembered(name: str, default: Any, allowed: Container[Any] | None = None) -> Binding:
    kept: dict[str, Any] = st.session_state.setdefault("report_choices", {})
    value = kept.get(name)
    is_usable = value is not None and (allowed is None or value in allowed)
    return Binding(f"report_{name}", value if is_usable else default, lambda new: kept.update({name: new}))
