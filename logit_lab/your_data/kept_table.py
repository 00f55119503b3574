"""A table and its choices, in the form in which the visitor's browser keeps them."""

import zlib
from base64 import b64decode, b64encode
from typing import Any

from logit_lab.data.reader import limits
from logit_lab.your_data.read_result import Format, ReadingChoices, Source

VERSION = 1
# Browsers allow a page about five million letters.
MOST_ZIPPED_BYTES = 3_000_000


def choices_of(choices: ReadingChoices, l2: float, axes: str | None) -> dict[str, Any]:
    return {
        "version": VERSION,
        "name": choices.source.name,
        "digest": choices.source.digest,
        "format": vars(choices.format),
        "chosen": dict(choices.chosen),
        "declined": list(choices.declined),
        "l2": l2,
        "axes": axes,
    }


def content_of(source: Source) -> str:
    """Empty if the file is too large. The choices are kept even so, to say what is missing after a reload."""
    return b64encode(source.zipped).decode() if len(source.zipped) <= MOST_ZIPPED_BYTES else ""


def restore(stored: Any, content: Any) -> tuple[ReadingChoices, float, str | None] | None:
    """What `choices_of` was given. None if the file was not kept, or if what was kept is not whole."""
    try:
        file = zlib.decompressobj().decompress(b64decode(content), limits.MAX_FILE_MB * limits.MEGABYTE)
        source = Source.of(str(stored["name"]), file)
        if stored["version"] != VERSION or source.digest != stored["digest"]:
            return None
        choices = ReadingChoices(
            source, Format(**stored["format"]), dict(stored["chosen"]), tuple(stored["declined"])
        )
        return choices, float(stored["l2"]), stored["axes"] and str(stored["axes"])
    except (KeyError, TypeError, ValueError, zlib.error):
        return None
