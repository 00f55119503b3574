"""A table and its choices, in the form in which the visitor's browser keeps them."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

from logit_lab.analysis.attempt import Format, Request, Source
from logit_lab.data.reader import limits

VERSION = 1
# Browsers allow a page about five million letters.
MOST_ZIPPED_BYTES = 3_000_000


@dataclass(frozen=True)
class Kept:
    request: Request
    l2: float
    axes: str | None


def choices_of(kept: Kept) -> dict[str, Any]:
    request = kept.request
    return {
        "version": VERSION,
        "name": request.source.name,
        "digest": request.source.digest,
        "format": vars(request.format),
        "chosen": dict(request.chosen),
        "declined": list(request.declined),
        "l2": kept.l2,
        "axes": kept.axes,
    }


def content_of(source: Source) -> str:
    """Empty if the file is too large. The choices are kept even so, to say what is missing after a reload."""
    return b64encode(source.zipped).decode() if len(source.zipped) <= MOST_ZIPPED_BYTES else ""


def restore(choices: Any, content: Any) -> Kept | None:
    """None if the file was not kept, or if what was kept is not whole."""
    try:
        file = zlib.decompressobj().decompress(b64decode(content), limits.MAX_FILE_MB * limits.MEGABYTE)
        source = Source.of(str(choices["name"]), file)
        if choices["version"] != VERSION or source.digest != choices["digest"]:
            return None
        request = Request(
            source, Format(**choices["format"]), dict(choices["chosen"]), tuple(choices["declined"])
        )
        return Kept(request, float(choices["l2"]), choices["axes"] and str(choices["axes"]))
    except (KeyError, TypeError, ValueError, zlib.error):
        return None
