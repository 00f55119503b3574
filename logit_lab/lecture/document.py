"""Between a lecture's bytes and its TOML tables, within the limits on size and nesting."""

import re
import tomllib
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from itertools import accumulate
from typing import Any

import tomli_w

from logit_lab.engine.words import Problem
from logit_lab.lecture.faults import BadLecture, fault

LARGEST_FILE = 1_000_000
DEEPEST = 8
# Python will not turn a much longer integer into a float, or into text for a message.
MOST_DIGITS = 100

Document = dict[str, Any]
# Keys, and places in lists counted from 1.
Place = tuple[str | int, ...]

# Each may run to the end of the file or line unclosed, so that no letter is looked at twice.
_STRING_OR_COMMENT = re.compile(
    r"""
      "{3}(?:\\.|(?!"{3}).)*+"{0,5}
    | '{3}(?:(?!'{3}).)*+'{0,5}
    | "(?:\\.|[^"\n])*+"?
    | '[^'\n]*+'?
    | \#[^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_CURLY = "“”‘’„«»「」＂"
# What comes with pasting, or from a Chinese keyboard.
_STRAY = "`\u00a0\u200b\u3000，＝［］【】"
_QUOTED = re.compile(f"{_STRING_OR_COMMENT.pattern}|[{_CURLY}{_STRAY}]", _STRING_OR_COMMENT.flags)
# After a closing quote: what can only be more of the text.
_RUNS_ON = re.compile(r"""[ \t]*+(?!\w+ *=)[\w($?!]""")
_MANY_DOTS = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}")


def parse(source: bytes) -> Document:
    if len(source) > LARGEST_FILE:
        raise BadLecture(fault("too_large", limit=LARGEST_FILE // 1000))
    if source.startswith(rb"{\rtf"):
        raise BadLecture(fault("word_processor"))
    try:
        # Reads any kind of line end, where TOML knows only two.
        text = TextIOWrapper(BytesIO(source), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise BadLecture(fault("not_utf8")) from None
    if _is_too_deep(text):
        raise BadLecture(fault("too_deep", limit=DEEPEST))
    try:
        top = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadLecture(_misquoted(text) or fault("not_toml", detail=str(error)[:200])) from None
    except ValueError:
        # From int(), which does not say where.
        raise BadLecture(fault("huge_somewhere", limit=MOST_DIGITS)) from None
    if problems := [_too_huge(place) for place in _huge_integers(top)]:
        raise BadLecture(*problems)
    return top


def _misquoted(text: str) -> Problem | None:
    """The first slip with quotes, for which the parser has only words such as "Invalid value"."""
    for found in _QUOTED.finditer(text):
        piece, quote, kind = found[0], found[0][0], ""
        escapes = re.findall(r"\\(?:[btnfr\"\\\s]|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(\\(?:[a-zA-Z]+|.))", piece)
        wrong = next(filter(None, escapes), "") if quote == '"' else ""
        if quote in _STRAY:
            kind, wrong = "stray", f"“{quote}” (U+{ord(quote):04X})"
        elif quote in _CURLY or (quote != "#" and piece[-1] != quote and set(piece) & set(_CURLY)):
            kind = "curly"
        elif wrong:
            kind = "escape"
        elif quote != "#" and piece[-1] == quote and _RUNS_ON.match(text, found.end()):
            kind = "apostrophe" if quote == "'" else "inner_quote"
        if kind:
            line = text.count("\n", 0, found.start() + max(0, piece.find(wrong))) + 1
            return fault(f"quotes.{kind}", line=line, typed=wrong[:60])
    return None


def _huge_integers(value: object, place: Place = ()) -> Iterator[Place]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            yield from _huge_integers(inner, (*place, key))
    elif isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        yield place


def _too_huge(place: Place) -> Problem:
    match place:
        case ("moment", int(number), *keys) if keys:
            return fault("huge", number=number, key=".".join(map(str, keys))[:80], limit=MOST_DIGITS)
    return fault("huge_somewhere", limit=MOST_DIGITS)


def _is_too_deep(text: str) -> bool:
    """Checked before parsing, which needs memory that grows with the square of a key's length."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    return bool(_MANY_DOTS.search(bare)) or any(depth > DEEPEST for depth in depths)


def write(document: Document) -> bytes:
    """Moments always get headings of their own, however short they are, so that more can be pasted in."""
    top = tomli_w.dumps({key: value for key, value in document.items() if key not in ("moment", "table")})
    moments = (
        re.sub(r"^\[moment\]", "[[moment]]", tomli_w.dumps({"moment": moment}, multiline_strings=True))
        for moment in document["moment"]
    )
    tables = (
        [tomli_w.dumps({"table": document["table"]}, multiline_strings=True)] if document.get("table") else []
    )
    return "\n".join([top, *moments, *tables]).encode()


def without_notes(source: bytes) -> bytes:
    """All that the class may have. Writing it afresh drops the comments too."""
    top = parse(source)
    return write(top | {"moment": [{k: v for k, v in m.items() if k != "notes"} for m in top["moment"]]})
