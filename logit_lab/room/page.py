"""The student's page, which is enough to vote, and the scripts that it fetches later for the picture."""

import gzip
import json
from functools import cache
from pathlib import Path

from logit_lab.engine.cache import digest
from logit_lab.engine.words import CONTENT, DEFAULT_LANGUAGE, languages, templates
from logit_lab.stage import bundle

WEB = Path(__file__).parent / "web" / "phone"
FORMULAS = bundle.PACKAGE / "web" / "formulas.css"
START = "room/web/phone/phone.js"


def picture_scripts() -> bytes:
    return bundle.scripts("room/web/phone/picture.js", bundle.EVERY_FOLLOWER, *bundle.FORMULAS)


@cache
def release() -> str:
    """Goes into the addresses of whatever a phone may keep."""
    return digest(picture_scripts(), *(path.read_bytes() for path in sorted(CONTENT.glob("*/**/*.toml"))))[
        :12
    ]


def _words(language: str) -> dict[str, str]:
    """A translation leaves out what the page can take from the English."""
    english = {} if language == DEFAULT_LANGUAGE else templates(DEFAULT_LANGUAGE, "room")
    own = templates(language, "room").items()
    return {key: text for key, text in own if text != english.get(key) and not key.startswith("lecturer.")}


@cache
def page() -> bytes:
    """Zipped, and the same for every room and language."""
    given = {
        "languages": languages(),
        "words": {language: _words(language) for language in languages()},
        "release": release(),
        "loader": bundle.LOADER,
    }
    data = json.dumps(given, ensure_ascii=False).replace("<", "\\u003c")
    # Old phones have no modules, so these become one script.
    script = "var made = {}; function use(path) { return made[path]; }" + "".join(
        f'made["{path}"] = (function () {{{body}}})();' for path, body in bundle.modules(START).items()
    )
    script += f'use("{START}").start({data});'
    # The maths font comes later, with the picture's scripts.
    style = "".join(sheet.read_text("utf-8") for sheet in (WEB / "phone.css", FORMULAS))
    html = (WEB / "page.html").read_text("utf-8").replace("/* style */", style)
    return gzip.compress(html.replace("/* script */", f"(function () {{{script}}})();").encode(), mtime=0)
