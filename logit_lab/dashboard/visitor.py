"""What the server holds for one visitor, beside their settings: their upload, and its films."""

from dataclasses import dataclass, field

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.lazy import lazy
from logit_lab.engine.scene import Upload
from logit_lab.engine.view import View
from logit_lab.state.changes import Change
from logit_lab.state.visit import Adjust, ForgetUpload, UseUpload

OWN_CACHE_BYTES = 1_000_000


def upload() -> Upload | None:
    return st.session_state.get("upload")


def use_upload(new: Upload | None, is_new: bool = True) -> None:
    """From now on, every page that can show it does."""
    address.dispatch(UseUpload(new.digest, is_new) if new else ForgetUpload())
    st.session_state["upload"] = new
    st.session_state.pop("own_cache", None)


def own_cache() -> ByteCache:
    return st.session_state.setdefault("own_cache", ByteCache(OWN_CACHE_BYTES))


@dataclass(frozen=True)
class OnScreen:
    """A view as it is being drawn. Its controls report through `adjust`."""

    view: View
    visit: int = field(default_factory=lambda: address.state().visit)

    @lazy
    def request(self) -> FilmRequest:
        return self.current_request()

    def current_request(self) -> FilmRequest:
        return FilmRequest(self.view, address.state().query, address.language(), upload())

    def adjust(self, change: Change) -> None:
        address.dispatch(Adjust(self.view, change, self.visit))
