"""Reads and writes lecture files. `docs/teaching.md` describes the format."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from logit_lab import views
from logit_lab.engine.faults import faults_of_form
from logit_lab.engine.settings import as_text
from logit_lab.engine.view import View
from logit_lab.engine.words import CONTENT, Problem

FORMAT = 1
LARGEST_FILE = 200_000
MOST_MOMENTS = 200
# The most that fits on a projector, in characters.
LONGEST = {"question": 90, "takeaway": 240, "notes": 2000, "section": 60, "title": 120}
MOMENT_KEYS = ("section", "question", "view", "settings", "controls", "play", "reveal", "takeaway", "notes")


@dataclass(frozen=True)
class Moment:
    section: str
    question: str
    takeaway: str
    notes: str
    view: View
    settings: Mapping[str, str]
    reveal: Mapping[str, str]
    controls: tuple[str, ...]
    play: bool


@dataclass(frozen=True)
class Lecture:
    title: str
    moments: tuple[Moment, ...]
    source: bytes


@cache
def built_in(language: str) -> Lecture:
    return read_lecture((CONTENT / language / "lecture.toml").read_bytes())


def read_lecture(source: bytes) -> Lecture:
    """Or raise a Problem that names the moment and the key."""
    if len(source) > LARGEST_FILE:
        raise Problem("lecture.too_large", limit=LARGEST_FILE // 1000)
    try:
        document = tomllib.loads(source.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Problem("lecture.not_utf8") from error
    except (ValueError, RecursionError) as error:
        raise Problem("lecture.not_toml", detail=str(error)) from error
    if document.get("format") != FORMAT:
        raise Problem("lecture.format", format=FORMAT)
    if unknown := document.keys() - {"format", "title", "moment"}:
        raise Problem("lecture.top_key", key=min(unknown))
    title, tables = document.get("title", ""), document.get("moment")
    if not isinstance(title, str) or len(title) > LONGEST["title"]:
        raise Problem("lecture.title", limit=LONGEST["title"])
    if (
        not isinstance(tables, list)
        or not 0 < len(tables) <= MOST_MOMENTS
        or not all(isinstance(t, dict) for t in tables)
    ):
        raise Problem("lecture.moments", limit=MOST_MOMENTS, heading="[[moment]]")
    return Lecture(
        title, tuple(_moment(table, number) for number, table in enumerate(tables, start=1)), source
    )


def _moment(table: dict[str, Any], number: int) -> Moment:
    def fault(kind: str, key: str, **values: object) -> Problem:
        return Problem(f"lecture.{kind}", number=number, key=key, **values)

    def typed(key: str, empty: Any) -> Any:
        value = table.get(key, empty)
        if not isinstance(value, type(empty)):
            raise fault(f"not_{type(empty).__name__}", key)
        if key in LONGEST and len(value) > LONGEST[key]:
            raise fault("too_long", key, limit=LONGEST[key])
        return value

    def query(key: str) -> dict[str, str]:
        texts = {name: as_text(value) for name, value in typed(key, {}).items()}
        for wrong in faults_of_form(view, texts):
            kind = "unknown" if wrong.value is None else "bad_value"
            raise fault(kind, f"{key}.{wrong.key}", value=wrong.value, choices=wrong.choices)
        return texts

    if unknown := table.keys() - set(MOMENT_KEYS):
        raise fault("unknown", min(unknown), choices=", ".join(MOMENT_KEYS))
    for key in ("question", "view"):
        if not typed(key, "").strip():
            raise fault("missing", key)
    if table["view"] not in views.IDS:
        raise fault("bad_value", "view", value=table["view"][:60], choices=", ".join(views.IDS))
    view = views.find(*table["view"].split("/"))
    for name in typed("controls", []):
        if name not in (offered := [setting.key for setting in view.widgets]):
            raise fault("bad_value", "controls", value=str(name)[:60], choices=", ".join(offered) or "[]")
    return Moment(
        section=typed("section", ""),
        question=table["question"],
        takeaway=typed("takeaway", ""),
        notes=typed("notes", ""),
        view=view,
        settings=query("settings"),
        reveal=query("reveal"),
        controls=tuple(dict.fromkeys(typed("controls", []))),
        play=typed("play", False),
    )


def moment_text(view: View, query: Mapping[str, str], question: str) -> str:
    """A moment that shows the view as it is now."""

    def quoted(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    settings = ", ".join(f"{key} = {quoted(text)}" for key, text in query.items())
    controls = [setting.key for setting in view.controls[:2]]
    lines = [f"question = {quoted(question)}", f"view = {quoted(view.id)}", f"settings = {{ {settings} }}"]
    return "\n".join(["[[moment]]", *lines, f"controls = {quoted(controls)}", 'takeaway = ""', 'notes = ""'])
