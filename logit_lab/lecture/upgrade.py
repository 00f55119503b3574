"""A file of any released format, as tables of today's. Nothing else knows the earlier formats."""

from logit_lab.engine.markup import literal
from logit_lab.engine.settings import as_text
from logit_lab.lecture.document import Document, parse
from logit_lab.lecture.faults import BadLecture, fault

FORMAT = 2


def upgraded(source: bytes) -> Document:
    """What is malformed is passed on, for the reader to name."""
    top = parse(source)
    if top.get("format") not in (1, FORMAT):
        raise BadLecture(fault("format", format=FORMAT))
    if top["format"] == 1 and isinstance(top.get("moment"), list):
        top["moment"] = [_from_format_1(m) if isinstance(m, dict) else m for m in top["moment"]]
    return top | {"format": FORMAT}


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
