"""Which encoding an older file has. No detector can tell from a few letters, but their writer can."""

import re
import unicodedata
from contextlib import suppress
from itertools import islice

import chardet

from ..messages import DataError, Message
from .formats import STATA, TEXT, format_of
from .guesses.record import Guess
from .report import shortened
from .table import read_table
from .text import ENCODINGS, codec_name

_USUAL = {"en": ("cp1252",), "zh": ("gb18030", "cp950"), "vi": ("cp1258",)}
_WORD = re.compile(rb"[^\x00-\x2f;\x80-\xff]{0,12}[\x80-\xff][^\x00-\x2f;]*")
_UNICODE_STATA = re.compile(rb"<stata_dta><header><release>(?!117)")


def encoding_question(content: bytes, language: str = "") -> Guess | None:
    """The file's own words under each encoding. None if it is Unicode, or is refused in any case."""
    text = _unlabelled_text(content)
    ranking = chardet.detect_all(text, ignore_threshold=True, max_bytes=len(text) + 1, compat_names=False)
    names = [codec_name(found["encoding"]) for found in ranking if found["encoding"]]
    if not names or names[0].startswith(("utf", "ascii")):
        return None
    words = list(dict.fromkeys(match[0] for match in islice(_WORD.finditer(text), 5_000)))[:200]
    usual, spelt = _USUAL.get(language, ()), {}
    for name in dict.fromkeys([*usual, *names, *ENCODINGS]):
        with suppress(ValueError):
            own = [shortened(unicodedata.normalize("NFC", word.decode(name)), 24) for word in words]
            is_text = b"a,1".decode(name) == "a,1" and not re.search("[\x80-\x9f]", "".join(own))
            if is_text and text.decode(name):
                spelt[name] = own
    # The first few words, and then only those that tell two more encodings apart.
    shown = {name: own[:3] for name, own in spelt.items()}
    for k in range(3, len(words)):
        longer = {name: [*own, spelt[name][k]] for name, own in shown.items()}
        if len(set(map(tuple, longer.values()))) > len(set(map(tuple, shown.values()))):
            shown = longer
    answers: dict[str, dict[str, str]] = {}
    likely = [*usual, names[0]]
    # After the likeliest come those that give letters rather than signs, and the commoner code pages.
    is_odd = {name: not re.sub("[ -~…]", "", "".join(own)).isalpha() for name, own in shown.items()}
    for name in sorted(shown, key=lambda n: () if n in likely else (is_odd[n], n not in ENCODINGS)):
        answers.setdefault(", ".join(shown[name]), {"encoding": name})
    if not (words and answers):
        return None
    # The detector's favourite may be no answer at all, as one is that turns commas and digits into letters.
    first = {} if names[0] in spelt else next(iter(answers.values()))
    return Guess("encoding", first, Message("ask_encoding"), tuple(answers.items()))


def _unlabelled_text(content: bytes) -> bytes:
    """The bytes whose encoding the file does not state."""
    with suppress(DataError):
        if (kind := format_of(content)) == TEXT:
            return content
        if kind == STATA and not _UNICODE_STATA.match(content):
            return read_table(content, encoding="latin_1").cells.to_csv(index=False).encode("latin_1")
    return b""
