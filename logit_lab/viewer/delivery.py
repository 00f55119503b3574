"""What web/viewer.js is told about a view, and what it gets when it asks for a film."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from time import monotonic
from typing import Any

from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Number
from logit_lab.engine.view import View
from logit_lab.engine.words import Problem, unescape
from logit_lab.engine.work_queue import Busy, is_crowded
from logit_lab.state.changes import without_dependents
from logit_lab.viewer.controls import controls

MOST_PREVIEWS = 4
# An answer that took longer would leave the picture behind the thumb.
PREVIEW_SECONDS = 0.04


@cache
def setting_rules(view: View) -> dict[str, dict[str, Any]]:
    """By query key. `resets` are the keys that lose their meaning when this one changes."""
    every_key = {setting.key: "" for setting in view.settings}
    return {
        setting.key: {
            "name": setting.name,
            "live": setting.live,
            "range": (setting.low, setting.high) if isinstance(setting, Number) else None,
            "resets": sorted(every_key.keys() - without_dependents(view, every_key, {setting.name})),
        }
        for setting in view.settings
    }


def needing_a_film(view: View, query: Mapping[str, str]) -> dict[str, str]:
    """The viewer applies the live settings itself."""
    return {s.key: query[s.key] for s in view.settings if s.key in query and not s.live}


def delivery(
    request: FilmRequest, control_keys: Sequence[str], own_cache: ByteCache, is_preview: bool = False
) -> dict[str, Any]:
    """Ready for JSON. It has either `film` and `header`, or `problem`."""
    request = replace(request, query=needing_a_film(request.view, request.query))
    # Of built-in data, whoever set the view up has already seen what is left out, unless a prior does that.
    notes = request.notes if request.is_private or (request.scene and request.scene.is_resampled) else []
    about = {
        "controls": [vars(c) | {"label": unescape(c.label)} for c in controls(request, control_keys)],
        "notes": [unescape(note) for note in (*request.warnings, *notes)],
    }
    try:
        film, is_draft = request.preview(own_cache) if is_preview else (request.film(own_cache), False)
        header = replace(request.header, identity=request.identity + " draft" * is_draft)
        return about | {"film": json.loads(film), "header": vars(header), "isDraft": is_draft}
    except Problem as problem:
        text = unescape(request.words(problem.key, **problem.values))
        return about | {"problem": text, "passing": isinstance(problem, Busy)}


def previews(queries: Sequence[Mapping[str, str]], make: Callable[[Any], dict[str, Any]]) -> list[Any]:
    """For as many of the queries, from the first, as there is time for."""
    found, deadline = [], monotonic() + PREVIEW_SECONDS
    for query in queries[:MOST_PREVIEWS]:
        if is_crowded():
            break
        found.append(make(query))
        if monotonic() > deadline or found[-1].get("passing"):
            break
    return found
