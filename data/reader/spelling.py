"""When two pieces of text mean the same, and when one means nothing."""

import unicodedata
from collections.abc import Iterable, Sequence

from ..messages import DataError, Message
from .report import listed

MISSING = r"(?i:|\?+|n/?a|n\.a\.?|<na>|[+-]?nan|null|\\n|#(?:n/a|div/0!|value!|ref!|name\?|num!|null!))"
# These are missing only among numbers: a class may really be called "None" or "-".
MISSING_NUMBER = r"(?i:none|nil|missing|unknown|[-–—.*]+|[+−-]?(?:inf|infinity|∞))"


def spelling_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing, Unicode form or a final full stop."""
    key = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return key.removesuffix(".") or key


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
