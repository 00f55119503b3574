"""The scripts that a browser needs, packed as one: Vega, the stage, the views' followers and one host."""

import gzip
import json
from functools import cache
from pathlib import Path

from logit_lab.stage import vega

PACKAGE = Path(__file__).parents[1]
# Defines `link`, which unpacks what `scripts` has packed.
LOADER = Path(__file__).with_name("loader.js").read_text("utf-8")


@cache
def scripts(host: str, follower: str | None = "**/[!.]*") -> bytes:
    """One line of JSON and then Vega, zipped. The host's own scripts are those in <host>/web.

    It has every view's follower, or just the one named.
    """
    patterns = ("stage/web/[!.]*.*", "views/[!.]*.js", f"views/{follower}.js", f"{host}/web/[!.]*.js")
    paths = sorted({path for pattern in patterns for path in PACKAGE.glob(pattern)})
    sources = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}
    return gzip.compress(f"{json.dumps(sources)}\n{vega.function_body()}".encode(), mtime=0)
