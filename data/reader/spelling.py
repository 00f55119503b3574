"""When two pieces of text mean the same, and when one means nothing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..messages import DataError, Message
from .report import listed

# Spreadsheets translate their errors, and fill a cell that is too narrow with #.
_SPREADSHEET_ERROR = r"#{3,}|#[^ #]{2,14}[!?]|#(?:n/[abd]|nv|н/д|yok)|err:[0-9]{3}"
MISSING = rf"(?i:|\.|\?+|n/?a|n\.a\.?|<na>|[+-]?nan|null|\\n|{_SPREADSHEET_ERROR})"
# These are missing only among numbers: a class may really be called "None" or "-".
# Stata and SAS write .a to .z.
MISSING_NUMBER = r"(?i:none|nil|missing|unknown|[-–—.*_/]+|\.[a-z]|[+−-]?(?:inf|infinity|∞))"

_NUMBER_IN_TEXT = re.compile(r"((?:^-)?[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:[.,][0-9]+)?)")
_WORD_JOINT = re.compile(r"(?<=[^\W\d_])[ _‐–-]+(?=[^\W\d_])")
_THOUSANDS_COMMA = re.compile(r"(?<!^0),(?=[0-9]{3}(?![0-9]))")


def spelling_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing, Unicode form or a final full stop."""
    key = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return key.removesuffix(".") or key


def unified(keys: list[str]) -> list[str]:
    """One key for the ways to write a category: non-smoker, non smoker and nonsmoker."""
    firsts = {_WORD_JOINT.sub("", key): key for key in sorted(keys, reverse=True)}
    return _spelled_out([firsts[_WORD_JOINT.sub("", key)] for key in keys])


def _spelled_out(keys: list[str]) -> list[str]:
    """Among just two words, a letter is the one that it begins: M beside male and female."""
    distinct = set(keys)
    words = {"yes", "no"} if distinct <= {"y", "n", "yes", "no"} else {k for k in distinct if len(k) != 1}
    by_initial = {word[0]: word for word in words if word[:1].isalpha()}
    if len(words) == len(by_initial) == 2 and distinct - words <= by_initial.keys():
        return [by_initial.get(key, key) for key in keys]
    return keys


def natural_key(text: str) -> tuple[list[str | float], int]:
    """Sorts 5 mg before 10 mg, and <5 before 5-9 before >9."""
    key = spelling_key(text)
    side = -1 if key.startswith(("<", "≤")) else 1 if key.startswith((">", "≥")) else 0
    parts: list[str | float] = [
        float(_THOUSANDS_COMMA.sub("", part).replace(",", ".")) if i % 2 else part
        for i, part in enumerate(_NUMBER_IN_TEXT.split(key.lstrip("<>≤≥= ")))
    ]
    if side and len(parts) > 1:
        parts[2:] = ["" if side < 0 else "\U0010ffff"]
    return parts, side


def find_name(wanted: str, names: Sequence[str], refusal: str) -> int:
    """The position of a name, given exactly or in the spelling of no other."""
    if wanted in names:
        return names.index(wanted)
    similar = [i for i, name in enumerate(names) if spelling_key(name) == spelling_key(str(wanted))]
    if len(similar) != 1:
        raise DataError(Message(refusal, name=wanted, names=listed(names, most=20)))
    return similar[0]


def made_unique(names: Iterable[str]) -> list[str]:
    """score, score becomes score, score (2)."""
    unique = list(names)
    taken, copies = set(unique), dict[str, int]()
    for i, name in enumerate(unique):
        if name in copies:
            while unique[i] in taken:
                copies[name] += 1
                unique[i] = f"{name} ({copies[name]})"
            taken.add(unique[i])
        copies.setdefault(name, 1)
    return unique
