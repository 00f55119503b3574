"""One HTML file that needs no server and no network, and may reach none."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from logit_lab.stage import bundle, vega

PAGE = Template((Path(__file__).parent / "web" / "page.html").read_text("utf-8"))


def zipped(contents: object) -> str:
    """As `unzipped` in viewer/web/baked.js reads it."""
    return b64encode(gzip.compress(json.dumps(contents, separators=(",", ":")).encode(), mtime=0)).decode()


def standalone(title: str, language: str, host: str, followers: Iterable[str], packs: Iterable[str]) -> str:
    """`host` starts with `play(bundle, packs)`. Each pack is `zipped`, so no text becomes markup."""
    return PAGE.substitute(
        language=language,
        title=escape(title),
        licences=vega.LICENCES,
        loader=bundle.LOADER,
        scripts=b64encode(bundle.scripts(host, *sorted(followers))).decode(),
        host=host,
        packs=json.dumps(list(packs)),
    )
