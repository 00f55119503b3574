"""The scripts that a browser needs, packed as one: Vega, and some modules with all that they use."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

from logit_lab.stage import vega

PACKAGE = Path(__file__).resolve().parents[1]
# Defines `link`, which unpacks what `scripts` has packed.
LOADER = Path(__file__).with_name("loader.js").read_text("utf-8")
EVERY_FOLLOWER = "views/**/*.js"
FORMULAS = ("web/maths_font.css", "web/formulas.css")

_IMPORT = re.compile(r'^import .* from "(.+)";', re.MULTILINE)
_STYLE_SHEET = re.compile(r'sources\["(.+?\.css)"\]')
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)


def without_comments(source: str) -> str:
    return _COMMENT_LINES.sub("", source)


@cache
def scripts(*patterns: str) -> bytes:
    """One line of JSON and then Vega, zipped."""
    return gzip.compress(f"{modules(*patterns)}\n{vega.function_body()}".encode(), mtime=0)


@cache
def modules(*patterns: str) -> str:
    """The sources by path, as JSON. The patterns name modules, from the package's folder."""
    # macOS leaves files named ._* on other disks.
    wanted = [path for pattern in patterns for path in PACKAGE.glob(pattern) if not path.name.startswith(".")]
    sources: dict[str, str] = {}
    while wanted:
        path = wanted.pop().resolve()
        if (name := path.relative_to(PACKAGE).as_posix()) not in sources:
            source = sources[name] = without_comments(path.read_text("utf-8"))
            wanted += [path.parent / module for module in _IMPORT.findall(source)]
            wanted += [PACKAGE / sheet for sheet in _STYLE_SHEET.findall(source)]
    return json.dumps(sources, sort_keys=True)
