"""From a view and a query to a film, through a cache of bounded size."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from logit_lab.data.generators import GENERATORS
from logit_lab.engine import work_queue
from logit_lab.engine.cache import ByteCache, digest
from logit_lab.engine.data_options import UPLOAD, DataOptions
from logit_lab.engine.lazy import lazy
from logit_lab.engine.scene import Scene, Upload, choose_data, make_scene
from logit_lab.engine.settings import ROWS, Settings, read
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import Words
from logit_lab.stage.film import encode
from logit_lab.stage.message import Header

SHARED_FILMS = ByteCache(40_000_000)


@lru_cache(maxsize=64)
def _generated_scene(options: DataOptions, chosen: tuple[tuple[str, Any], ...], words: Words) -> Scene | None:
    """Most sliders leave the rows alone. Only generated ones are shared, being few and nobody's own."""
    return make_scene(options, Settings(chosen), None, words)


@dataclass(frozen=True, eq=False)
class FilmRequest:
    view: View
    query: Mapping[str, str]
    language: str
    upload: Upload | None = None

    @lazy
    def words(self) -> Words:
        return Words(self.language, (self.view.id,))

    @lazy
    def _chosen(self) -> tuple[Settings, str | None]:
        settings, reason = read(self.view.settings, self.query), None
        if self.view.data_options:
            settings["data"], reason = choose_data(self.view.data_options, settings.data, self.upload)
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
    def credit(self) -> str:
        """Whose the data is, if it is a published set."""
        return self.words.all.get(f"credit.{self.settings.get('data')}", "")

    @property
    def is_private(self) -> bool:
        return self.settings.get("data") == UPLOAD

    @lazy
    def scene(self) -> Scene | None:
        options = self.view.data_options
        if options and self.settings.data in GENERATORS:
            chosen = tuple((setting.name, self.settings[setting.name]) for setting in options.settings)
            return _generated_scene(options, chosen, self.words)
        return make_scene(options, self.settings, self.upload, self.words) if options else None

    @property
    def unusable_upload(self) -> str | None:
        """Why the data is not what was asked for."""
        return self._chosen[1]

    @property
    def warnings(self) -> list[str]:
        return [self.words(f"note.{self.unusable_upload}")] if self.unusable_upload else []

    @property
    def notes(self) -> list[str]:
        return list(self.scene.notes) if self.scene else []

    @property
    def live(self) -> dict[str, Any]:
        return {setting.name: self.settings[setting.name] for setting in self.view.settings if setting.live}

    @lazy
    def identity(self) -> str:
        """Equal identities mean equal films."""
        live = self.live
        fixed = [value for name, value in self.settings.items() if name not in live]
        return digest((self.view.id, self.language, fixed, self._owner))

    @lazy
    def scene_id(self) -> str:
        """Equal ids mean the same view on the same rows, so that a drag made on one holds on the other."""
        return digest((self.view.id, [self.settings.get(name) for name in ROWS], self._owner))

    @property
    def _owner(self) -> str | None:
        return self.upload.digest if self.upload and self.is_private else None

    @property
    def header(self) -> Header:
        return Header(self.identity, self.language, self.words.under("stage."), self.live, self.scene_id)

    def result(self) -> ViewResult:
        """It may raise a Problem. A view's film must not depend on its live settings; its exports may."""
        with self._turn():
            return self.view.compute(self.scene, self.settings)

    def film(self, own_cache: ByteCache) -> bytes:
        """Films of uploaded data go in the visitor's own cache, never the shared one."""
        cache = own_cache if self.is_private else SHARED_FILMS
        if film := cache.get(self.identity):
            return film
        with self._turn():
            # Whoever went first may have made this very film.
            film = cache.get(self.identity) or encode(self.view.compute(self.scene, self.settings).film)
            cache.put(self.identity, film)
        return film

    def preview(self, own_cache: ByteCache) -> tuple[bytes, bool]:
        """The film, and whether it is only a draft. A slow view has only those that are already made."""
        cache, of_draft = own_cache if self.is_private else SHARED_FILMS, f"{self.identity} draft"
        if whole := cache.get(self.identity):
            return whole, False
        if draft := cache.get(of_draft):
            return draft, True
        if self.view.slow:
            raise work_queue.Busy("busy")
        with work_queue.spare_turn() as made:
            film = encode(self.view.compute(self.scene, self.settings).film)
        cache.put(of_draft if made.leaves_out else self.identity, film)
        return film, made.leaves_out

    def _turn(self) -> AbstractContextManager[None]:
        return work_queue.turn() if self.view.slow else work_queue.quick_turn()
