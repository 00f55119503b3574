"""The student's page, which is enough to vote, and the scripts that it fetches later for the picture."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

from logit_lab.engine.cache import digest
from logit_lab.engine.words import CONTENT, languages, templates
from logit_lab.stage import bundle

WEB = Path(__file__).parent / "web" / "phone"
FORMULAS = bundle.PACKAGE / "web" / "formulas.css"
# In the order in which they need each other. Old phones have no modules, so these become one script.
MODULES = (
    "../../../web/stored.js",
    "../wire.js",
    "nodes.js",
    "memory.js",
    "ballot.js",
    "frame.js",
    "screen.js",
    "awake.js",
    "phone.js",
)
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def picture_scripts() -> bytes:
    return bundle.scripts("room/web/phone/picture.js", bundle.EVERY_FOLLOWER, *bundle.FORMULAS)


@cache
def release() -> str:
    """Goes into the addresses of whatever a phone may keep."""
    return digest(picture_scripts(), *(path.read_bytes() for path in sorted(CONTENT.glob("*/**/*.toml"))))[
        :12
    ]


def script() -> str:
    joined = "".join((WEB / name).read_text("utf-8") for name in MODULES)
    return _MODULE_SYNTAX.sub("", bundle.without_comments(joined))


@cache
def page() -> bytes:
    """Zipped, and the same for every room and language."""
    words = {
        language: {
            key: text for key, text in templates(language, "room").items() if not key.startswith("lecturer.")
        }
        for language in languages()
    }
    given = {
        "languages": languages(),
        "words": words,
        "release": release(),
        "loader": bundle.without_comments(bundle.LOADER),
    }
    data = json.dumps(given, ensure_ascii=False).replace("<", "\\u003c")
    parts = {
        # The maths font comes later, with the picture's scripts.
        "style": "".join(sheet.read_text("utf-8") for sheet in (WEB / "phone.css", FORMULAS)),
        "script": f"(function () {{{script()}start({data});}})();",
    }
    html = re.sub(
        r"/\* (style|script) \*/", lambda mark: parts[mark[1]], (WEB / "page.html").read_text("utf-8")
    )
    return gzip.compress(html.encode(), mtime=0)
