"""One view's settings, as the text of a query, and what a change makes of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from logit_lab.engine.data_options import RESAMPLED
from logit_lab.engine.settings import COLUMNS_AND_CLASSES, THE_FILM, as_text, read
from logit_lab.engine.view import View

Query = Mapping[str, str]


@dataclass(frozen=True)
class Set:
    """New texts by key. None puts a setting back to its default."""

    texts: Mapping[str, str | None]


@dataclass(frozen=True)
class SetPart:
    """One number of a list. The others are those of the query, or failing that those `shown`."""

    key: str
    place: int
    value: float
    shown: tuple[float, ...]
    # For lists of different things: picking what another place holds swaps the two.
    distinct: bool = False


@dataclass(frozen=True)
class ApplyPreset:
    query: str


Change = Set | SetPart | ApplyPreset


def changed(view: View, query: Query, change: Change) -> dict[str, str]:
    texts = _texts(view, query, change)
    after = {key: text for key, text in {**query, **texts}.items() if text is not None}
    before_values, after_values = read(view.settings, query), read(view.settings, after)
    names = {name for name in after_values if after_values[name] != before_values[name]}
    asked = {key: text for key, text in texts.items() if text is not None}
    return _within_bounds(view, without_dependents(view, after, names) | asked)


def without_dependents(view: View, query: Query, names: set[str]) -> dict[str, str]:
    """The query without whatever has lost its meaning now that these settings have changed."""
    if any(setting.name in names and not setting.live for setting in view.settings):
        names = names | {THE_FILM}
    lost = {setting.key for setting in view.settings if names.intersection(setting.depends_on)}
    if names.intersection(COLUMNS_AND_CLASSES):
        lost.add("exercise")
    # Real data arrives whole: a prior that was chosen for other classes must not leave out its rows.
    if view.data_options and names & {"data", "pair", "classes"} and query.get("data") in RESAMPLED:
        lost.add(view.data_options.mix_key)
    return {key: text for key, text in query.items() if key not in lost}


def with_choice(chosen: tuple[Any, ...], place: int, new: Any) -> tuple[Any, ...]:
    kept = [chosen[place] if old == new else old for old in chosen]
    return (*kept[:place], new, *kept[place + 1 :])


def _texts(view: View, query: Query, change: Change) -> Mapping[str, str | None]:
    match change:
        case Set(texts):
            return texts
        case ApplyPreset(preset):
            return dict.fromkeys(["exercise", *(s.key for s in view.settings)]) | dict(parse_qsl(preset))
        case SetPart(key, place, value, shown, distinct):
            setting = next(setting for setting in view.settings if setting.key == key)
            parts = setting.parse(query[key]) if key in query and setting.accepts(query[key]) else shown
            if len(parts) != len(shown):
                parts = shown
            new = (
                with_choice(parts, place, value) if distinct else (*parts[:place], value, *parts[place + 1 :])
            )
            return {key: as_text(new)} if setting.accepts(as_text(new)) else {}


def _within_bounds(view: View, query: dict[str, str]) -> dict[str, str]:
    values = read(view.settings, query)
    bounded = [s for s in view.settings if getattr(s, "at_most", None) and s.key in query]
    return query | {setting.key: as_text(values[setting.name]) for setting in bounded}
