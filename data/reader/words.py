"""What a name or a value means, by the lists in `words.toml`."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)")
_PLAIN_LETTERS = str.maketrans("ıłđø", "ildo")


def phrase(text: str) -> str:
    """Lower-case words with one space between them: `hasDisease?` becomes `has disease`."""
    spaced = _WORD_BREAK.sub(" ", unicodedata.normalize("NFKC", text[:200])).replace("İ", "i").casefold()
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in spaced).split())


def _unaccented(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.translate(_PLAIN_LETTERS)))
    return unicodedata.normalize("NFC", bare)


@cache
def _lists() -> dict[str, frozenset[str]]:
    """People leave accents off, so longer words are also listed without them. Short ones would clash."""
    lists = {}
    for meaning, languages in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items():
        words = {phrase(word) for line in languages.values() for word in line.split(",")}
        lists[meaning] = frozenset(words | {_unaccented(word) for word in words if len(word) > 3})
    return lists


def means(text: str, meaning: str) -> bool:
    """The whole text is on the list."""
    return phrase(text) in _lists()[meaning]


def mentions(text: str, meaning: str) -> bool:
    """Some of its words are on the list. In scripts without spaces, any two or more characters may be."""
    whole, listed = phrase(text), _lists()[meaning]
    words = whole.split()
    runs = {" ".join(words[i : i + n]) for i in range(len(words)) for n in (1, 2, 3)}
    if _UNSPACED_SCRIPT.search(whole):
        runs |= {whole[i : i + n] for i in range(len(whole) - 1) for n in range(2, 6)}
    return whole in listed or any(len(run) > 1 for run in runs & listed)


def negates(text: str, other: str) -> bool:
    """`text` is `other` with a negation added: not spam, unpaid, 不及格."""
    longer, shorter = phrase(text), phrase(other)
    before, found, after = longer.partition(shorter or longer + " ")
    return bool(found) and any(means(f"{before} {after}", meaning) for meaning in ("no", "negation"))
