"""Films for a native slider that is held. They come through the visitor's own session, and change nothing."""

from typing import Any

from logit_lab.dashboard import address, bridge, visitor
from logit_lab.engine.cache import digest
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import unescape
from logit_lab.state.visit import previewed
from logit_lab.viewer.controls import controls_of
from logit_lab.viewer.delivery import delivery, previews, setting_rules


def sliders(request: FilmRequest) -> dict[str, Any]:
    """What web/previews.js needs to follow them, by their widgets' names."""
    view = request.view
    settings = dict.fromkeys([*view.widgets, *(s for s in view.data_settings if s.name == "test")])
    controls = {
        f"{c.key}_{c.place}" if c.parts else c.key: vars(c)
        | {"label": unescape(c.label), "notches": (c.notches[0], c.notches[-1]) if c.step else c.notches}
        for setting in settings
        for c in controls_of(setting, request)
        if c.kind == "slider"
    }
    defaults = {setting.name: setting.default for setting in view.settings if setting.live}
    return {
        "name": _name(),
        "defaults": defaults,
        "rules": setting_rules(view),
        "query": request.own_query,
        "controls": controls,
    }


def serve() -> None:
    bridge.serve("previews", {"films": _films})


def _name() -> str:
    """Stands for all that a film depends on, beside its query."""
    state = address.state()
    return digest(state.visit, state.language, state.upload, [(one.text, one.undone) for one in state.edited])


def _films(name: str, queries: list[dict[str, str]]) -> list[Any]:
    state, upload = address.state(), visitor.upload()
    if name != _name() or not (view := state.view):
        return []

    def make(query: dict[str, str]) -> dict[str, Any]:
        request = FilmRequest(view, previewed(state, query, upload), state.language, upload)
        return delivery(request, (), visitor.own_cache(), is_preview=True)

    return previews(queries, make)
