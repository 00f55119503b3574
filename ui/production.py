"""From a view and a query to a film, through a cache of bounded size."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ui import progress
from ui.offers import UPLOAD
from ui.scene import Scene, Upload, choose_data, make_scene
from ui.settings import Settings, read
from ui.shelf import Shelf, digest
from ui.stage.film import encode
from ui.text import Words
from ui.view import Show, View

SHARED_SHELF = Shelf(40_000_000)


@dataclass(frozen=True, eq=False)
class Production:
    view: View
    query: Mapping[str, str]
    language: str
    upload: Upload | None = None

    @cached_property
    def words(self) -> Words:
        return Words(self.language, (self.view.id,))

    @cached_property
    def _chosen(self) -> tuple[Settings, str | None]:
        settings, reason = read(self.view.settings, self.query), None
        if self.view.offer:
            settings["data"], reason = choose_data(self.view.offer, settings.data, self.upload)
        return settings, reason

    @property
    def settings(self) -> Settings:
        return self._chosen[0]

    @property
    def own_query(self) -> dict[str, str]:
        """The part of the query that this view understands."""
        known = {setting.key: setting for setting in self.view.settings}
        return {key: text for key, text in self.query.items() if key in known and known[key].accepts(text)}

    @property
    def is_private(self) -> bool:
        return self.settings.get("data") == UPLOAD

    @cached_property
    def scene(self) -> Scene | None:
        offer = self.view.offer
        return make_scene(offer, self.settings, self.upload, self.words) if offer else None

    @property
    def warnings(self) -> list[str]:
        """Why the data is not what was asked for."""
        return [self.words(reason)] if (reason := self._chosen[1]) else []

    @property
    def notes(self) -> list[str]:
        return list(self.scene.notes) if self.scene else []

    @property
    def live(self) -> dict[str, Any]:
        return {setting.name: self.settings[setting.name] for setting in self.view.settings if setting.live}

    @cached_property
    def identity(self) -> str:
        """Equal identities mean equal films."""
        live = self.live
        fixed = [value for name, value in self.settings.items() if name not in live]
        owner = self.upload.digest if self.upload and self.is_private else None
        return digest((self.view.id, self.language, fixed, owner))

    def show(self) -> Show:
        """It may raise a Problem. A view's film must not depend on its live settings; its exports may."""
        with self._turn():
            return self.view.show(self.scene, self.settings)

    def film(self, own_shelf: Shelf) -> bytes:
        """Films of uploaded data go on the visitor's own shelf, never the shared one."""
        shelf = own_shelf if self.is_private else SHARED_SHELF
        if film := shelf.get(self.identity):
            return film
        with self._turn():
            # Whoever went first may have made this very film.
            film = shelf.get(self.identity) or encode(self.view.show(self.scene, self.settings).film)
            shelf.put(self.identity, film)
        return film

    def _turn(self) -> AbstractContextManager[None]:
        return progress.turn() if self.view.slow else progress.quick_turn()
