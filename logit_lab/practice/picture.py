"""A view at some settings, with the controls that a student may use."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from logit_lab import views
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.view import View
from logit_lab.engine.words import DEFAULT_LANGUAGE
from logit_lab.stage.film import Track


@dataclass(frozen=True)
class Picture:
    view_id: str
    query: str = ""
    controls: tuple[str, ...] = ()

    @property
    def view(self) -> View:
        return views.find(*self.view_id.split("/"))

    @property
    def base(self) -> dict[str, str]:
        return dict(parse_qsl(self.query))

    def request(self, changes: Mapping[str, str], language: str = DEFAULT_LANGUAGE) -> FilmRequest:
        """Only changes that can be made on screen count."""
        free = {*self.controls, *(setting.key for setting in self.view.dragged)}
        return FilmRequest(self.view, self.base | {k: t for k, t in changes.items() if k in free}, language)


def on_screen(request: FilmRequest) -> dict[str, Any]:
    """The film's values at the frame that the settings choose, or else at its last."""
    film, frame = request.result().film, -1
    if film.clock and (place := request.live.get(film.clock.over)) is not None:
        frame = np.abs(film.values[film.clock.over].track - place).argmin()
    return {name: v.track[frame] if isinstance(v, Track) else v for name, v in film.values.items()}
