"""The built-in lectures. Their moments are in content/lectures, and their words with each language's."""

import tomllib
from functools import cache
from typing import Any

from logit_lab.engine.words import CONTENT, translated
from logit_lab.lecture import document
from logit_lab.lecture.file import FORMAT, read_lecture
from logit_lab.lecture.model import Lecture

NAMES = ("steps", "models", "odds")


@cache
def built_in(name: str, language: str) -> Lecture:
    words = translated(language, f"lectures/{name}")
    moments = [{"id": m["id"], **words[m["id"]], **m} for m in _read(f"lectures/{name}")["moment"]]
    return read_lecture(document.write({"format": FORMAT, "title": words["title"], "moment": moments}))


def locate(moment: str) -> tuple[str, str]:
    """The lecture and the id that a link's `moment` means. Numbers are from when there was one lecture."""
    moment = _read("lectures/numbers").get(moment, moment)
    for name in NAMES:
        if any(listed["id"] == moment for listed in _read(f"lectures/{name}")["moment"]):
            return name, moment
    return NAMES[0], ""


@cache
def _read(file: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / f"{file}.toml").read_text("utf-8"))
