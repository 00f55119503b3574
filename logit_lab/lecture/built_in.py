"""The built-in lectures. Their moments are in content/lectures, and their words with each language's."""

import tomllib
from functools import cache

from logit_lab.engine.words import CONTENT, DEFAULT_LANGUAGE, translated
from logit_lab.lecture import document
from logit_lab.lecture.file import FORMAT, read_lecture
from logit_lab.lecture.model import Lecture

NAMES = ("steps", "models", "odds")


@cache
def built_in(name: str, language: str) -> Lecture:
    words = translated(language, f"lectures/{name}")
    listed = tomllib.loads((CONTENT / f"lectures/{name}.toml").read_text("utf-8"))["moment"]
    moments = [{"id": moment["id"], **words[moment["id"]], **moment} for moment in listed]
    return read_lecture(document.write({"format": FORMAT, "title": words["title"], "moment": moments}))


def lecture_with(moment_id: str) -> str:
    """The name of the lecture that has this id. A number, or any other text, leads to the first."""
    having = (n for n in NAMES if any(m.id == moment_id for m in built_in(n, DEFAULT_LANGUAGE).moments))
    return next(having, NAMES[0])
