"""A table and its choices, in the form in which the visitor's browser keeps them."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import asdict
from typing import Any

from logit_lab.data.reader import Reading, limits
from logit_lab.your_data.choices import Choices
from logit_lab.your_data.model import ModelChoices, Pinned
from logit_lab.your_data.read_result import Format, ReadingChoices, Source

VERSION = 2
# Browsers allow a page about five million letters.
MOST_ZIPPED_BYTES = 3_000_000


def as_kept(choices: Choices) -> dict[str, Any]:
    def without_file(reading: ReadingChoices) -> dict[str, Any]:
        parts = {name: part for name, part in vars(reading).items() if name != "source"}
        return parts | {"format": vars(reading.format)}

    return {
        "version": VERSION,
        "name": choices.reading.source.name,
        "digest": choices.reading.source.digest,
        "reading": without_file(choices.reading),
        "model": asdict(choices.model),
        "pinned": choices.pinned and asdict(choices.pinned),
        "other_sheets": {name: without_file(reading) for name, reading in choices.other_sheets.items()},
        "example_in": choices.example_in,
    }


def content_of(source: Source) -> str:
    """Empty if the file is too large. The choices are kept even so, to say what is missing after a reload."""
    return b64encode(source.zipped).decode() if len(source.zipped) <= MOST_ZIPPED_BYTES else ""


def restore(stored: Any, content: Any) -> Choices | None:
    """What `as_kept` was given. None if the file was not kept, or if what was kept is not whole."""

    def with_file(kept: Any) -> ReadingChoices:
        parts = dict(kept["chosen"]), tuple(kept["declined"]), dict(kept["ticks"]), dict(kept["outcomes"])
        return ReadingChoices(source, Format(**kept["format"]), *parts)

    try:
        stored = _upgraded(stored) if stored["version"] == 1 else stored
        file = zlib.decompressobj().decompress(b64decode(content), limits.MAX_FILE_MB * limits.MEGABYTE)
        source = Source.of(str(stored["name"]), file)
        if stored["version"] != VERSION or source.digest != stored["digest"]:
            return None
        return Choices(
            with_file(stored["reading"]),
            ModelChoices.from_json(stored["model"]),
            stored["pinned"] and Pinned.from_json(stored["pinned"]),
            {name: with_file(kept) for name, kept in dict(stored["other_sheets"]).items()},
            str(stored["example_in"]),
        )
    except (KeyError, TypeError, ValueError, zlib.error):
        return None


def _upgraded(stored: Any) -> dict[str, Any]:
    """From version 1."""
    reading = {name: stored[name] for name in ("format", "chosen", "declined")}
    reading.update(ticks={}, outcomes={})
    new = {"model": {"l2": stored["l2"]}, "pinned": None, "other_sheets": {}, "example_in": ""}
    return {**stored, **new, "version": 2, "reading": reading}


def named_axes(axes: str, reading: Reading) -> dict[str, str]:
    """Version 1 kept the picture's axes as places in X, which have names only once the file is read."""
    columns = {str(index): term.column for term in reading.terms for index in term.indices}
    places = zip(("along", "split"), axes.split(","), strict=False)
    return {axis: columns[place] for axis, place in places if place in columns}
