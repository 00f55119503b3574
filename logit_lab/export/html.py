"""A view as one HTML file."""

from collections.abc import Sequence

from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import Words
from logit_lab.export.page import standalone, zipped
from logit_lab.viewer.baking import bake, followers
from logit_lab.viewer.delivery import setting_rules


def as_html(request: FilmRequest, controls: Sequence[str] = (), title: str = "") -> str:
    title, baked = title or request.words.plain("question"), bake([request], controls)
    thinned = Words(request.language, ("player",)).plain("file.thinned") if baked.thinned else ""
    contents = {
        "footer": f"Made with Logit Lab. {request.credit} {thinned}".strip(),
        "rules": setting_rules(request.view),
        "query": request.own_query,
        "baked": baked.contents,
    }
    host = "export/web/file_host.js"
    return standalone(title, request.language, host, followers(baked), [zipped(contents)])
