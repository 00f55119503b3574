"""One frame of a film, with only what is in sight.

A view's follower works out much of a picture, so the stage's own scripts make the cut, in dukpy's QuickJS.
"""

import json
from base64 import b64decode
from typing import Any, Literal

import dukpy  # type: ignore[import-untyped]
import numpy as np

from logit_lab.stage import bundle
from logit_lab.stage.message import Header

Cue = Literal["start", "end"] | None


def still(film: dict[str, Any], header: Header, cue: Cue, described: bool) -> dict[str, Any]:
    """A `film`, its `words` and its `live` settings, ready for JSON. See web/still.js."""
    sources = json.dumps(bundle.modules("stage/web/still.js", bundle.EVERY_FOLLOWER))
    message = {"words": header.words, "live": header.live, "cue": cue}
    # As JavaScript and not as JSON, which has no NaN.
    given = json.dumps([json.loads(json.dumps(film), object_hook=with_numbers), message])
    script = f"""{bundle.LOADER}
        const {{ load }} = linkText({json.dumps(sources)} + "\\n");
        load("stage/web/still.js").still(...{given}, load, {json.dumps(described)});"""
    return dukpy.evaljs(script)


def with_numbers(node: dict[str, Any]) -> object:
    if "floats" not in node:
        return node
    return np.frombuffer(b64decode(node["floats"]), f"<f{node['size']}").reshape(node["shape"]).tolist()
