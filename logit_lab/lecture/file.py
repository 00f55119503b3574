"""Reads a lecture's file."""

from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Problem
from logit_lab.lecture.faults import BadLecture, fault
from logit_lab.lecture.keys import Keys
from logit_lab.lecture.model import Lecture, Moment
from logit_lab.lecture.moment import read_moment
from logit_lab.lecture.tables import read_table
from logit_lab.lecture.upgrade import upgraded

TOP_KEYS = ("format", "title", "moment", "table")
MOST_MOMENTS = 200
LONGEST_TITLE = 120


def read_lecture(source: bytes) -> Lecture:
    """Or raise BadLecture, with every fault of form. `check.py` finds those that need the data."""
    top = upgraded(source)
    title, listed, known = top.get("title", ""), top.get("moment"), ", ".join(TOP_KEYS)
    problems = [fault("top_key", key=key[:60], choices=known) for key in top if key not in TOP_KEYS]
    if not isinstance(title, str) or len(title) > LONGEST_TITLE:
        problems.append(fault("title", limit=LONGEST_TITLE))
    if not (
        isinstance(listed, list) and 0 < len(listed) <= MOST_MOMENTS and all(type(t) is dict for t in listed)
    ):
        raise BadLecture(*problems, fault("moments", limit=MOST_MOMENTS, heading="[[moment]]"))

    tables = _tables(top.get("table", {}), problems)
    moments: list[Moment] = []
    for number, table in enumerate(listed, start=1):
        keys = Keys(table, number, problems=problems)
        moment = read_moment(keys, tables)
        if any(other.id == moment.id for other in moments):
            keys.fault("same_id", "id", value=moment.id[:60])
        moments.append(moment)
    if problems:
        raise BadLecture(*problems)
    return Lecture(title, tuple(moments), source)


def _tables(listed: object, problems: list[Problem]) -> dict[str, Upload | None]:
    """None for a table that has a fault."""
    tables: dict[str, Upload | None] = {}
    for name, table in listed.items() if isinstance(listed, dict) else [("name", None)]:
        try:
            tables[name] = read_table(name, table)
        except BadLecture as bad:
            tables[name] = None
            problems += bad.problems
    return tables
