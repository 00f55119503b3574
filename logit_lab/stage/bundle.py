"""The scripts that a browser needs, packed as one: Vega, and some modules with all that they use."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

from logit_lab.stage import vega

PACKAGE = Path(__file__).resolve().parents[1]
EVERY_FOLLOWER = "views/**/*.js"
FORMULAS = ("web/maths_font.css", "web/formulas.css")

# A module may import names in braces from a file, and put `export` before a declaration of one name.
_IMPORT = re.compile(r'^import \{([\w\s,]+)\} from "(\..+)";', re.MULTILINE)
_IMPORTED_NAME = re.compile(r"(\w+)(?:\s+as\s+(\w+))?")
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const|var) (\w+))", re.MULTILINE)
_ANY_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_STYLE_SHEET = re.compile(r'sources\["(.+?\.css)"\]')
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)

# Defines `link`, which unpacks what `scripts` has packed.
LOADER = _COMMENT_LINES.sub("", Path(__file__).with_name("loader.js").read_text("utf-8"))


@cache
def scripts(*patterns: str) -> bytes:
    """One line of JSON and then Vega, zipped."""
    sources = json.dumps(modules(*patterns), sort_keys=True)
    return gzip.compress(f"{sources}\n{vega.function_body()}".encode(), mtime=0)


@cache
def modules(*patterns: str) -> dict[str, str]:
    """The files that the patterns name, by their paths in the package, each after all that it uses.

    A module becomes the body of a function, which calls `use(path)` and returns the exports. ES5 stays ES5.
    """
    sources: dict[str, str] = {}

    def add(path: Path) -> str:
        def imported(match: re.Match[str]) -> str:
            module, names = add(path.parent / match[2]), _IMPORTED_NAME.findall(match[1])
            return "".join(f'var {alias or name} = use("{module}").{name};' for name, alias in names)

        if (key := path.resolve().relative_to(PACKAGE).as_posix()) not in sources:
            source = _COMMENT_LINES.sub("", path.read_text("utf-8"))
            for sheet in _STYLE_SHEET.findall(source):
                add(PACKAGE / sheet)
            body = _EXPORT.sub("", _IMPORT.sub(imported, source))
            if unknown := _ANY_OTHER_FORM.search(body):
                raise SyntaxError(f"{key}: cannot pack `{unknown[0]}`. stage/bundle.py names the forms.")
            exports = ", ".join(f"{name}: {name}" for name in _EXPORT.findall(source))
            sources[key] = f'"use strict";{body}return {{ {exports} }};' if path.suffix == ".js" else source
        return key

    for path in (path for pattern in patterns for path in PACKAGE.glob(pattern)):
        if not path.name.startswith("."):  # macOS leaves files named ._* on other disks.
            add(path)
    return sources
