"""A film with all that the stage needs to show it. `web/host.js` describes each field."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Header:
    identity: str
    language: str
    words: Mapping[str, str]
    live: Mapping[str, Any] = field(default_factory=dict)
    scene_id: str = ""
    visit: int = 0
    answers: str | None = None
    # For a host that follows sliders of its own page.
    sliders: Mapping[str, Any] | None = None


def message(header: Header, film: bytes) -> bytes:
    """Two lines, so that the browser need not parse a film that it is already showing."""
    return json.dumps(vars(header)).encode() + b"\n" + film
