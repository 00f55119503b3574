"""Headers of several rows: units, descriptions and tags below the names, and groups above them."""

import re
import tomllib
from collections import Counter
from itertools import zip_longest
from pathlib import Path

from .spelling import spelling_key

_UNIT_WORDS = frozenset(
    spelling_key(word)
    for words in tomllib.loads(Path(__file__).with_name("units.toml").read_text("utf-8")).values()
    for word in words.split()
)
BRACKETED = re.compile(r"\(.*\)|\[.*\]|（.*）|:?-+:?")
# mg/dL, 1-5, <dbl>, %, °C
_UNIT_SHAPE = re.compile(r"\w{1,8} ?/ ?[\w/]{1,8}|\d+ ?[-–] ?\d+|<\w+>|[%‰$€£¥₫₽]|°\w?")
_CODING = re.compile(r"[01] ?/ ?[012]|\d ?=.+")  # 0/1 and 1 = yes are no names, in any language
_TAG = re.compile(r"\{.*\}")


def are_tags(row: list[str]) -> bool:
    """Survey tools add a row of JSON for their own use."""
    return all(_TAG.fullmatch(cell) for cell in row if cell)


def are_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return are_tags(row) or any(map(_CODING.fullmatch, cells)) or sum(map(_is_unit, cells)) > len(cells) / 2


def _is_unit(cell: str) -> bool:
    word = spelling_key(cell).removeprefix("in ")
    if word in _UNIT_WORDS or (len(word) > 3 and word.removesuffix("s") in _UNIT_WORDS):
        return True
    return bool(BRACKETED.fullmatch(cell) or _UNIT_SHAPE.fullmatch(word))


def joined_names(above: list[str], header: list[str], below: list[str]) -> list[str]:
    """Merged cells spread names over two rows: a group over its columns, and a lone name in either row."""
    fills_a_gap = any(lower and not upper for upper, lower in zip_longest(header, below))
    if fills_a_gap and not are_units(below):
        return _joined(header, below)
    groups = [cell for cell in above if cell]
    has_merged_cells = "" in above[1 : len(header)] or len(set(groups)) < len(groups)
    return _joined(above, header) if len(set(groups)) > 1 and has_merged_cells else header


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    upper, lower = upper + [""] * (len(lower) - len(upper)), lower + [""] * (len(upper) - len(lower))
    names, group, copies = [], "", Counter(lower)
    for above, name in zip(upper, lower, strict=True):
        group = above or group
        names.append(f"{group} {name}".strip() if name and copies[name] > 1 else name or above)
    return names
