"""How a view that is added to a lecture holds its answer back: as the built-in lectures make it."""

import json
from collections.abc import Mapping

from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import DEFAULT_LANGUAGE
from logit_lab.lecture import document
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.check import OWN_CACHE_BYTES, outline

# A view waits like the first built-in moment that shows it, unless another asks the view's own question.
WAITS_LIKE = {
    "binary/function": "weights",
    "binary/gradient": "pulls",
    "binary/optimisers": "plateau",
    "generative/compare": "same-line",
    "own_model": "challenger",
}


def waiting(request: FilmRequest, query: Mapping[str, str]) -> document.Document:
    """The keys for a moment whose settings are `query`."""
    view, encoded = request.view, request.film(ByteCache(OWN_CACHE_BYTES))
    moments = [m for name in NAMES for m in document.parse(built_in(name, DEFAULT_LANGUAGE).source)["moment"]]
    wanted = ("id", WAITS_LIKE[view.id]) if view.id in WAITS_LIKE else ("view", view.id)
    like: document.Document = next((moment for moment in moments if wanted in moment.items()), {"play": True})
    film, before, clock = outline(encoded), like.get("before", {}), json.loads(encoded).get("clock")

    hidden = [*query.get("hide", "").split(","), *before.get("hide", ()), "transport", "formula", "reading"]
    hide = [name for name in dict.fromkeys(hidden) if name in film.layers]
    keys: document.Document = {"before": {"hide": hide}}
    if "panels" in before:
        names = [panel.name for panel in film.panels]
        chosen = [name for name in query.get("panels", "").split(",") if name in names] or names
        keys["before"]["panels"] = [name for name in before["panels"] if name in chosen] or chosen[:1]
        keys["after"] = {"panels": query.get("panels", [])}
    # A film that was paused is to be shown at that frame.
    is_paused = clock and any(s.name == clock["over"] and s.key in query for s in view.settings)
    if like.get("play") and clock and not is_paused:
        keys["play"] = True
    if any(setting.key == "reveal" for setting in view.settings):
        keys |= {
            "settings": {k: text for k, text in query.items() if k != "reveal"},
            "reveal": {"reveal": True},
        }
    return keys
