"""A view as one HTML file, which plays with no server and no network."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import as_text
from logit_lab.engine.view import ViewResult
from logit_lab.engine.words import unescape
from logit_lab.stage import bundle, vega
from logit_lab.stage.film import Film, encode

PAGE = Template((Path(__file__).parent / "web" / "page.html").read_text("utf-8"))


def as_html(request: FilmRequest, result: ViewResult) -> str:
    """Only the app's own words are written into the markup. The visitor's travel inside the zipped films."""
    words = request.words
    films = [({}, result.film), *((snap, _film_at(request, snap)) for snap in result.snaps)]
    contents = {"header": vars(request.header), **_baked(films)}
    credit = words.all.get(f"credit.{request.settings.get('data')}", "")
    return PAGE.substitute(
        language=request.language,
        title=escape(words.plain("question")),
        notes=escape(" ".join([*map(unescape, request.notes), credit]).strip()),
        licences=vega.LICENCES,
        loader=bundle.LOADER,
        scripts=b64encode(bundle.scripts("export", result.film.follower)).decode(),
        films=b64encode(
            gzip.compress(json.dumps(contents, separators=(",", ":")).encode(), mtime=0)
        ).decode(),
    )


def _film_at(request: FilmRequest, settings: Mapping[str, float]) -> Film:
    query = {**request.query, **{key: as_text(value) for key, value in settings.items()}}
    return replace(request, query=query).result().film


def _baked(films: list[tuple[Mapping[str, float], Film]]) -> dict[str, Any]:
    """Films have most of their panels and values in common, so each is stored once, and numbered."""
    parts: dict[str, int] = {}

    def number(part: object) -> int:
        return parts.setdefault(json.dumps(part, separators=(",", ":")), len(parts))

    baked = []
    for settings, film in films:
        # Editing points would need training.
        plain = json.loads(encode(replace(film, panels=[replace(p, editor=None) for p in film.panels])))
        plain["panels"] = list(map(number, plain["panels"]))
        plain["values"] = {name: number(value) for name, value in plain["values"].items()}
        baked.append({"settings": settings, "film": plain})
    return {"films": baked, "parts": list(parts)}
