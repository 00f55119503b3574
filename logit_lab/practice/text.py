"""A unit's text, from content/<language>/course/<unit>.md. docs/practice.md describes the file."""

import re
from dataclasses import dataclass
from functools import cache

from logit_lab.engine.derivations import formulas
from logit_lab.engine.words import CONTENT, DEFAULT_LANGUAGE

_PICTURE = re.compile(r"^!\[\]\((\w+)\) *$", re.MULTILINE)
_FOLD = re.compile(r"^## +(.+)$", re.MULTILINE)
_OPTION = re.compile(r"^- +(.+)$", re.MULTILINE)
_BECAUSE = re.compile(r"^> +(.+)$", re.MULTILINE)
_SHARED_FORMULA = re.compile(r"^\[\[(\w+)\.(\d+)\]\] *$", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    """Some paragraphs, the picture that they speak of, and what unfolds after them. All is Markdown."""

    text: str
    picture: str
    folds: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class UnitText:
    title: str
    question: Passage
    # The first is right.
    options: tuple[str, ...]
    # Said as soon as the guess is made.
    because: str
    passages: tuple[Passage, ...]


@cache
def unit_text(unit_id: str, language: str) -> UnitText:
    """In English, if the language does not have the unit."""
    paths = (CONTENT / folder / "course" / f"{unit_id}.md" for folder in (language, DEFAULT_LANGUAGE))
    return read_unit(next(path for path in paths if path.exists()).read_text("utf-8-sig"))


def read_unit(markdown: str) -> UnitText:
    title, _, body = markdown.strip().partition("\n")
    body = _SHARED_FORMULA.sub(lambda step: f"$$\n{formulas(step[1])[int(step[2]) - 1]}\n$$", body)
    question, first_picture, *rest = _PICTURE.split(body)
    passages = [_passage(*pair) for pair in zip(rest[::2], [*rest[1::2], ""], strict=True)]
    return UnitText(
        title.removeprefix("#").strip(),
        _passage(_BECAUSE.sub("", _OPTION.sub("", question)), first_picture),
        tuple(_OPTION.findall(question)),
        " ".join(_BECAUSE.findall(question)),
        tuple(passage for passage in passages if passage.text or passage.folds),
    )


def _passage(markdown: str, picture: str) -> Passage:
    text, *folds = (part.strip() for part in _FOLD.split(markdown))
    return Passage(text, picture, tuple(zip(folds[::2], folds[1::2], strict=True)))
