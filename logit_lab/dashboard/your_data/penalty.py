"""The slider for λ, and the picture that follows it."""

import json
from functools import partial
from typing import Any

import streamlit as st

from logit_lab.dashboard import previews, widgets
from logit_lab.dashboard.stage_host import play
from logit_lab.engine.settings import PENALTY, as_text, read
from logit_lab.engine.words import Words
from logit_lab.engine.work_queue import Busy
from logit_lab.stage.message import Header
from logit_lab.state.changes import Query
from logit_lab.viewer.controls import Control
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.workspace import Workspace


def draw_slider(space: Workspace, words: Words) -> None:
    binding = widgets.Binding("control_l2", space.l2, partial(setattr, space, "l2"))
    widgets.ladder(words("setting.l2"), binding, PENALTY.stops, words)


def play_picture(space: Workspace, loaded: LoadedTable, axes: tuple[int, ...], words: Words) -> None:
    name, value = f"{loaded.upload.digest} {axes} {words.language}", as_text(space.l2)
    control = Control("l2", "slider", words.plain("setting.l2"), [*map(as_text, PENALTY.stops)], value)
    rules = {"l2": {"name": "l2", "live": False, "resets": []}}
    sliders = {
        "name": name,
        "defaults": {},
        "rules": rules,
        "query": {"l2": value},
        "controls": {"l2": vars(control)},
    }

    def header(l2: float, **more: Any) -> Header:
        return Header(f"{name} {l2}", words.language, words.under("stage."), scene_id=str(l2), **more)

    def preview(query: Query) -> dict[str, Any]:
        l2 = read([PENALTY], query).l2
        try:
            return {"header": vars(header(l2)), "film": json.loads(loaded.preview(axes, l2, words).film)}
        except Busy:
            return {"passing": True}

    picture = loaded.picture(axes, space.l2, words)
    play(header(space.l2, sliders=sliders), picture.film, lambda *report: None)
    with st.container(key="notes"):
        if picture.notes:
            st.caption(" ".join(picture.notes))
    previews.serve(lambda: name, preview, lambda: (space.l2, space.pending))
