"""Helpers for tests that look inside films."""

import gzip
import json
import re
from base64 import b64decode
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl
from uuid import uuid4

import numpy as np

from logit_lab import views
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Choice, Counts, Flag, Indices, Number, Priors, as_text
from logit_lab.stage.film import Track, encode

VIEW_IDS = [f"{page}/{name}" for page, names in views.PAGES.items() for name in names]


def film_request(view_id, query="", upload=None, language="en"):
    return FilmRequest(views.find(*view_id.split("/")), dict(parse_qsl(query)), language, upload)


def path_of(view_id, query=""):
    page, name = view_id.split("/")
    return f"/{page}?view={name}&{query}".rstrip("&")


def values_at(view_id, query="", upload=None):
    """The film's values at the frame that it opens on."""
    request = film_request(view_id, query, upload)
    film = request.result().film
    frame = -1
    if film.clock and request.live.get(film.clock.over) is not None:
        frame = np.abs(film.values[film.clock.over].track - request.live[film.clock.over]).argmin()
    return {
        name: value.track[frame] if isinstance(value, Track) else value for name, value in film.values.items()
    }


def said(sentences):
    return [sentence.say for sentence in (sentences if isinstance(sentences, list) else [sentences])]


def float_arrays(film):
    found = []

    def collect(node):
        if "floats" in node:
            found.append(np.frombuffer(b64decode(node["floats"]), f"<f{node['size']}"))
        return node

    json.loads(encode(film), object_hook=collect)
    return found


def unpacked(html):
    """What an exported page gives its host."""
    packs = json.loads(re.search(r"\.play\(bundle, (\[.*\])\);", html)[1])
    return [json.loads(gzip.decompress(b64decode(pack))) for pack in packs]


def random_query(view, random, junk=0.1):
    """Settings from all over their ranges, and now and then something malformed."""
    query = {}
    for setting in view.settings:
        if random.random() < junk:
            query[setting.key] = random.choice(
                ["", "nan", "-inf", "1e999", "-1", "9" * 40, "1,,2", "<b>", "0,0", "٣"]
            )
        elif random.random() < 0.6 and (value := random_value(setting, random)) is not None:
            query[setting.key] = as_text(value)
    return query


def random_value(setting, random):
    if isinstance(setting, Number):
        low, high = max(setting.low, -200), min(setting.high, 200)
        if setting.stops:
            return random.choice([stop for stop in setting.stops if setting.name != "steps" or stop <= 300])
        return random.choice([low, high, type(setting.step)(random.uniform(low, high))])
    if isinstance(setting, Choice):
        return random.choice(setting.options)
    if isinstance(setting, Flag):
        return random.random() < 0.5
    if isinstance(setting, Counts):
        return [random.choice([0, 0, 1, 4, 20]) for _ in setting.default]
    if isinstance(setting, Indices):
        return random.sample(range(4), random.choice([2, 3]))
    if isinstance(setting, Priors):
        return [random.choice([0.0, 0.01, 0.5, 1.0]) for _ in range(random.choice([1, 1, 3, 4]))]
    return None


def new_visitor():
    # Imported here, so that tests of the engine alone can run without Streamlit.
    from streamlit.testing.v1 import AppTest

    return AppTest.from_file(str(Path(__file__).parents[1] / "dashboard_only.py"), default_timeout=120).run()


def call(app, script, name, /, **given):
    """What the script dashboard/web/<script>.js gets when it calls Python."""
    app.session_state[f"{script}_call"] = {"id": uuid4().hex, "name": name, "given": given}
    app.run()
    assert not app.exception
    return app.session_state[f"{script}_reply"]["result"]


def follow_link(app, link):
    """Open a link as this visitor. Gives each request for a film that the page made, with the film."""
    path, _, query = link.partition("?")
    shown, make = [], FilmRequest.film

    def watched(request, *arguments):
        shown.append((request, make(request, *arguments)))
        return shown[-1][1]

    app.switch_page(f"pages/{path.strip('/') or 'home'}.py")
    app.query_params.clear()
    app.query_params.update(parse_qsl(query))
    with patch.object(FilmRequest, "film", watched):
        app.run()
    assert not app.exception
    return shown
