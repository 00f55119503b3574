"""A view at some settings, with the controls that a student may use."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from logit_lab import views
from logit_lab.engine.cache import digest
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.view import View
from logit_lab.engine.words import DEFAULT_LANGUAGE
from logit_lab.viewer.delivery import needing_a_film


@dataclass(frozen=True)
class Picture:
    view_id: str
    query: str = ""
    controls: tuple[str, ...] = ()
    # Whether the film plays from its start when the reader comes to it.
    plays: bool = False

    @property
    def view(self) -> View:
        return views.find(*self.view_id.split("/"))

    @property
    def base(self) -> dict[str, str]:
        return dict(parse_qsl(self.query))

    @property
    def films_id(self) -> str:
        """Pictures that differ only in what the browser applies have the same films."""
        return digest(self.view_id, self.controls, sorted(needing_a_film(self.view, self.base).items()))[:12]

    def request(self, language: str = DEFAULT_LANGUAGE, **changes: str) -> FilmRequest:
        return FilmRequest(self.view, self.base | changes, language)

    def link(self, language: str, **more: str) -> str:
        """To the whole view, at the same settings."""
        settings = {key: text for key, text in self.base.items() if key not in ("panels", "hide")}
        query = {"view": self.view.name, **settings, **more, "lang": language}
        return f"{self.view.page}?{urlencode(query, safe=',')}"
