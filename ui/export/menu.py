"""The one menu through which everything leaves a view."""

import streamlit as st

from ui.production import Production
from ui.stage.component import browser_part

_picture_buttons = browser_part("picture_menu")


def draw(production: Production) -> None:
    words = production.words
    menu = st.popover(
        words("menu.export"),
        icon=":material/ios_share:",
        width="stretch",
        key="export_menu",
        on_change="rerun",
    )
    if not menu.open:
        return
    with menu:
        name = production.view.id.replace("/", "-")
        _picture_buttons(key="picture_buttons", data={"name": name, "labels": words.under("picture.")})
