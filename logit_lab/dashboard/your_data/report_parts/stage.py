"""The picture, which follows the slider for λ while that is held."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from logit_lab.dashboard import previews
from logit_lab.dashboard.stage_host import play
from logit_lab.engine.cache import digest
from logit_lab.engine.settings import PENALTY, as_text, read
from logit_lab.engine.words import Words
from logit_lab.engine.work_queue import Busy
from logit_lab.stage.message import Header
from logit_lab.state.changes import Query
from logit_lab.viewer.controls import Control
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.picture import Picture
from logit_lab.your_data.picture.view import VIEW


def draw(
    picture: Picture, loaded: LoadedTable, model: ModelChoices, words: Words, read_page: Callable[[], object]
) -> None:
    reading, value = loaded.reading, as_text(model.l2)
    name = digest(loaded.upload.digest, reading.label, reading.terms, model.of_the_picture, words.language)
    control = Control("l2", "slider", words.plain("setting.l2"), [*map(as_text, PENALTY.stops)], value)
    sliders = {
        "name": name,
        "defaults": {},
        "rules": {"l2": {"name": "l2", "live": False, "resets": []}},
        "query": {"l2": value},
        "controls": {"l2": vars(control)},
    }
    sentences = Words(words.language, (VIEW.id,)).under("stage.")

    def header(l2: float, **more: Any) -> Header:
        return Header(f"{name} {l2}", words.language, sentences, scene_id=str(l2), **more)

    def preview(query: Query) -> dict[str, Any]:
        l2 = read([PENALTY], query).l2
        try:
            film = loaded.preview(replace(model, l2=l2)).film
        except Busy:
            return {"passing": True}
        return {"controls": [], "notes": [], "header": vars(header(l2)), "film": json.loads(film)}

    play(header(model.l2, sliders=sliders), picture.film, lambda *report: None)
    previews.serve(lambda: name, preview, read_page)
