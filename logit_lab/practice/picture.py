"""A view at some settings, with the controls that a student may use."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl

from logit_lab import views
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.view import View
from logit_lab.engine.words import DEFAULT_LANGUAGE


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
