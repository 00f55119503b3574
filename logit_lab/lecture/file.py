"""Reads a lecture's file. Nothing else knows of the formats before today's."""

import re

from logit_lab.engine.markup import literal
from logit_lab.engine.scene import Upload
from logit_lab.engine.settings import as_text
from logit_lab.engine.typed import with_backslashes
from logit_lab.engine.words import Problem
from logit_lab.lecture.document import Document, parse
from logit_lab.lecture.faults import BadLecture, fault
from logit_lab.lecture.keys import LONGEST_SOURCE, Keys
from logit_lab.lecture.model import Lecture, Moment
from logit_lab.lecture.moment import read_moment
from logit_lab.lecture.tables import read_table

FORMAT = 3
TOP_KEYS = ("format", "title", "slides", "moment", "table")
MOST_MOMENTS = 300
LONGEST_TITLE = 120
# Without these a name cannot lead out of its folder, on any system.
NOT_IN_A_NAME = r"[/\\:\x00-\x1f]"


def read_lecture(source: bytes, for_editing: bool = False) -> Lecture:
    """Or raise BadLecture, with every fault of form. `check.py` finds those that need the data.

    One that is `for_editing` may have the faults that the editor mends at their fields.
    """
    top = upgraded(source)
    title, listed, known = top.get("title", ""), top.get("moment"), ", ".join(TOP_KEYS)
    problems = [fault("top_key", key=key[:60], choices=known) for key in top if key not in TOP_KEYS]
    if not isinstance(title, str) or len(title) > LONGEST_TITLE:
        problems.append(fault("title", limit=LONGEST_TITLE))
    slides = top.get("slides", "")
    if slides != "" and not _is_a_pdfs_name(slides):
        problems.append(fault("slides.name"))
    if not (
        isinstance(listed, list) and 0 < len(listed) <= MOST_MOMENTS and all(type(t) is dict for t in listed)
    ):
        raise BadLecture(*problems, fault("moments", limit=MOST_MOMENTS, heading="[[moment]]"))

    tables = read_tables(top.get("table", {}), problems)
    moments: list[Moment] = []
    remarks: list[Problem] = []
    for number, table in enumerate(listed, start=1):
        keys = Keys(table, number, problems=problems, remarks=remarks)
        moment = read_moment(keys, tables)
        if any(other.id == moment.id for other in moments):
            keys.fault("same_id", "id", value=moment.id[:60])
        if moment.page and slides == "":
            keys.fault("needs", "page", other="slides")
        moments.append(moment)
    if problems and not (for_editing and all(map(_is_unfinished, problems))):
        raise BadLecture(*problems, *remarks)
    return Lecture(title, tuple(moments), source, slides, tuple(remarks))


def _is_unfinished(problem: Problem) -> bool:
    """Whether it can come of typing in the editor's fields."""
    kind, key = problem.key.rpartition(".")[2], str(problem.values.get("key"))
    is_a_number = key in ("minutes", "page") or key.startswith("number.")
    return (
        kind in ("missing", "too_long", "too_tall", "no_range")
        or (is_a_number and kind in ("bad_value", "not_number"))
        or (key, kind) == ("lines", "count")
    )


def _is_a_pdfs_name(name: object) -> bool:
    is_text = isinstance(name, str) and len(name.encode()) < 256
    return is_text and str(name).lower().endswith(".pdf") and not re.search(NOT_IN_A_NAME, str(name))


def upgraded(source: bytes) -> Document:
    """Its tables, in today's format. What is malformed is passed on, for the reader to name."""
    top = parse(source)
    if top.get("format") not in (1, 2, FORMAT):
        raise BadLecture(fault("format", format=FORMAT))
    top = {key: _as_typed(value) if key == "moment" else value for key, value in top.items()}
    if top["format"] == 1 and isinstance(top.get("moment"), list):
        top["moment"] = [_from_format_1(m) if isinstance(m, dict) else m for m in top["moment"]]
    return top | {"format": FORMAT}


def _as_typed(value: object) -> object:
    if isinstance(value, dict):
        return {key: _as_typed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_as_typed(inner) for inner in value]
    if not isinstance(value, str) or len(value) > LONGEST_SOURCE:
        return value
    return typed if len(typed := with_backslashes(value)) <= LONGEST_SOURCE else value


def _from_format_1(moment: Document) -> Document:
    """It shows its text as typed and all its panels, and holds back only the reading."""
    for key, line_break in (("question", " "), ("takeaway", " "), ("notes", "\n")):
        if isinstance(text := moment.get(key), str):
            moment[key] = literal(text.replace("\n", line_break))
    if "view" in moment and isinstance(settings := moment.setdefault("settings", {}), dict):
        settings.setdefault("panels", "all")
        hidden = filter(None, (as_text(settings.get("hide", "")), "reading"))
        moment.setdefault("before", {"hide": ",".join(hidden)})
    return moment


def read_tables(listed: object, problems: list[Problem]) -> dict[str, Upload | None]:
    """None for a table that has a fault."""
    tables: dict[str, Upload | None] = {}
    for name, table in listed.items() if isinstance(listed, dict) else [("name", None)]:
        try:
            tables[name] = read_table(name, table)
        except BadLecture as bad:
            tables[name] = None
            problems += bad.problems
    return tables
