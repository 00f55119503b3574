"""Reads one moment of a lecture's file."""

import re
from collections.abc import Mapping
from dataclasses import replace

from logit_lab import views
from logit_lab.engine import derivations
from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.faults import faults_of_form
from logit_lab.engine.scene import Upload
from logit_lab.engine.settings import as_text
from logit_lab.engine.view import View
from logit_lab.lecture.keys import Keys, shown_length
from logit_lab.lecture.model import MOST_PAGES, Moment, Number, Option
from logit_lab.views import everyones_line
from logit_lab.your_data.picture import view as own_model

OF_THE_PICTURE = ("settings", "controls", "play", "reveal", "before", "after", "table")
KEYS = (
    *("id", "section", "question", "minutes", "text", "lines", "derivation", "choices", "answer", "number"),
    *("draw", "page", "view", *OF_THE_PICTURE, "takeaway", "notes"),
)
# The most that fits on a projector, in characters. The body is the text, the lines and the choices together.
LONGEST = {
    "question": 90,
    "takeaway": 240,
    "notes": 2000,
    "section": 60,
    "line": 160,
    "choice": 90,
    "unit": 20,
    "body": 1000,
}
MOST_LINES = 8
MOST_TEXT_LINES = 14
MOST_MINUTES = 120
LARGEST_ESTIMATE = 10**12
LETTERS = "ABCDE"


def read_moment(keys: Keys, tables: Mapping[str, Upload | None]) -> Moment:
    """Whatever is wrong goes into `keys.problems`."""
    keys.allow(*KEYS)
    if "page" not in keys.table:
        keys.require("question")
    lines, derivation = keys.items("lines", 1, MOST_LINES), keys.get("derivation", "")
    choices = _choices(keys)
    moment = Moment(
        id=_id(keys),
        question=keys.text("question", LONGEST["question"]),
        section=keys.plain("section", LONGEST["section"]),
        minutes=_minutes(keys),
        page=_page(keys),
        notes=keys.text("notes", LONGEST["notes"], has_blocks=True),
        text=keys.text("text", LONGEST["body"], has_blocks=True),
        lines=tuple(lines.text(number, LONGEST["line"]) for number in lines.table),
        derivation=derivation
        if derivation and keys.among("derivation", derivation, derivations.NAMES)
        else "",
        choices=choices,
        answer=_answer(keys, choices),
        number=_number(keys),
        takeaway=keys.text("takeaway", LONGEST["takeaway"]),
    )
    _check_room(keys, moment)
    return _with_picture(keys, moment, tables)


def _id(keys: Keys) -> str:
    name = keys.get("id", "")
    if name and not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
        keys.fault("id", "id")
    return name or str(keys.number)


def _page(keys: Keys) -> int | None:
    page = keys.table.get("page")
    if page is None or (type(page) is int and 1 <= page <= MOST_PAGES):
        return page
    keys.fault("bad_value", "page", value=str(page)[:60], choices=f"1 … {MOST_PAGES}")
    return None


def _minutes(keys: Keys) -> float:
    minutes = keys.table.get("minutes", 0)
    if type(minutes) in (int, float) and 0 <= minutes <= MOST_MINUTES:
        return minutes
    keys.fault("bad_value", "minutes", value=str(minutes)[:60], choices=f"0 … {MOST_MINUTES}")
    return 0


def _choices(keys: Keys) -> tuple[Option, ...]:
    listed, found = keys.items("choices", 2, len(LETTERS)), []
    for number, value in listed.table.items():
        choice = listed.inside(number, {"text": value} if isinstance(value, str) else listed.get(number, {}))
        choice.allow("text", "reason")
        choice.require("text")
        found.append(Option(choice.text("text", LONGEST["choice"]), choice.text("reason", LONGEST["line"])))
    return tuple(found)


def _answer(keys: Keys, choices: tuple[Option, ...]) -> int | None:
    if not choices:
        if "answer" in keys.table:
            keys.fault("needs", "answer", other="choices")
        return None
    letter = str(keys.table.get("answer", "")).strip().upper()
    return LETTERS.index(letter) if letter and keys.among("answer", letter, LETTERS[: len(choices)]) else None


def _number(keys: Keys) -> Number | None:
    if not isinstance(table := keys.table.get("number"), dict):
        if table is not None:
            keys.fault("not_estimate", "number")
        return None
    number, values = keys.inside("number", table), []
    number.allow("answer", "low", "high", "unit")
    unit = number.plain("unit", LONGEST["unit"])
    for key in ("answer", "low", "high"):
        if type(value := table.get(key, "")) in (int, float) and abs(value) <= LARGEST_ESTIMATE:
            values.append(value)
        else:
            number.fault("missing" if value == "" else "not_number", key)
    if len(values) < 3:
        return None
    answer, low, high = values
    if low >= high:
        number.fault("no_range", "high", low=str(low))
    elif not low <= answer <= high:
        number.fault("bad_value", "answer", value=str(answer), choices=f"{low} … {high}")
    return Number(answer, low, high, unit)


def _check_room(keys: Keys, moment: Moment) -> None:
    texts = [moment.text, *moment.lines, *(text for c in moment.choices for text in (c.text, c.reason))]
    typed = "".join(text.typed for text in texts)
    if sum(shown_length(text.html) for text in texts) > LONGEST["body"] >= shown_length(moment.text.html):
        keys.overflow("too_long", "text + lines + choices", typed, LONGEST["body"])
    if len(re.findall(r"<(?:p|li|tr|br|mtr|div)\b", "".join(text.html for text in texts))) > MOST_TEXT_LINES:
        keys.overflow("too_tall", "text", typed, MOST_TEXT_LINES)
    for key, other in (
        ("derivation", "lines"),
        ("derivation", "choices"),
        ("draw", "choices"),
        ("number", "choices"),
        ("number", "derivation"),
        ("number", "draw"),
        ("draw", "view"),
        ("page", "view"),
        ("page", "draw"),
    ):
        if keys.table.get(key) and keys.table.get(other):
            keys.fault("clash", key, other=other)


def _with_picture(keys: Keys, moment: Moment, tables: Mapping[str, Upload | None]) -> Moment:
    if not (view := _view(keys)):
        return moment
    settings, name = _query(keys, "settings", view), keys.get("table", "")
    if name and not (view.data_options and UPLOAD in view.data_options.sets):
        keys.fault("clash", "table", other=f'view = "{view.id}"')
    elif name and settings.setdefault("data", UPLOAD) != UPLOAD:
        keys.fault("clash", "table", other="settings.data")
    if name and name not in tables:
        keys.fault("needs", "table", other=f"[table.{name[:60]}]")
    reveal = _query(keys, "reveal", view)
    hidden = ",".join(filter(None, (settings.get("hide"), "formula", "reading")))
    before, after = _framing(keys, "before", view), _framing(keys, "after", view)
    kept_panels = {key: text for key, text in before.items() if key == "panels"}

    offered = [setting.key for setting in view.widgets]
    controls = [key for key in keys.get("controls", list[str]()) if keys.among("controls", key, offered)]
    return replace(
        moment,
        view=view,
        table=tables.get(name),
        asked=_without_blanks(settings | {"hide": hidden} | before),
        revealed=_without_blanks(settings | kept_panels | reveal | after),
        controls=tuple(dict.fromkeys(controls)),
        play=keys.get("play", False) or view is everyones_line.VIEW,
    )


def _view(keys: Keys) -> View | None:
    if keys.get("draw", False):
        for key in {"before", "after", "reveal"} & keys.table.keys():
            keys.fault("clash", "draw", other=key)
        return everyones_line.VIEW
    if "view" not in keys.table:
        for key in OF_THE_PICTURE:
            if key in keys.table:
                keys.fault("needs", key, other="view")
    if (name := keys.get("view", "")) == own_model.VIEW.id:
        return own_model.VIEW
    return views.find(*name.split("/")) if name and keys.among("view", name, views.IDS) else None


def _query(keys: Keys, key: str, view: View) -> dict[str, str]:
    texts = {name: as_text(value) for name, value in keys.get(key, dict[str, object]()).items()}
    for wrong in faults_of_form(view, texts):
        kind = "unknown" if wrong.value is None else "bad_value"
        keys.fault(kind, f"{key}.{wrong.key}", value=wrong.value, choices=wrong.choices)
    return texts


def _framing(keys: Keys, key: str, view: View) -> dict[str, str]:
    """An empty list is an empty text: nothing hidden, or the panels that the view opens on."""
    framing = keys.inside(key, keys.get(key, {}))
    framing.allow("panels", "hide")
    texts = {name: as_text(value) for name, value in framing.table.items() if name in ("panels", "hide")}
    for wrong in faults_of_form(view, _without_blanks(texts)):
        framing.fault("bad_value", wrong.key, value=wrong.value, choices=wrong.choices)
    return texts


def _without_blanks(query: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in query.items() if text}
