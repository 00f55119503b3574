"""A view's films for the site, one to a file. Every notch on offer leads to a film that is there."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import as_text
from logit_lab.engine.view import View
from logit_lab.site.combinations import Query, combinations, control_keys, filmed_controls
from logit_lab.site.files import Files, data_file
from logit_lab.viewer.controls import Control
from logit_lab.viewer.delivery import delivery, needing_a_film, setting_rules

Axis = tuple[str, int]

SLIDERS = ("slider", "count")
SAME = {"=": 1}


@dataclass(frozen=True, eq=False)
class _Entry:
    request: FilmRequest
    keys: Sequence[str]
    # Those that need a film.
    controls: Mapping[Axis, Control]

    @property
    def data(self) -> str | None:
        return self.request.settings.get("data")

    def apart_from(self, axis: Axis) -> frozenset[tuple[object, str]]:
        """Where everything else stands, also what has no control."""
        unseen = [(key, text) for key, text in self.request.query.items() if key not in self.keys]
        return frozenset([*unseen, *((at, c.value) for at, c in self.controls.items() if at != axis)])


def shelf(view: View, language: str, linked: Sequence[Query] = ()) -> Files:
    """`linked` are further settings that other pages lead to. web/shelf.js reads the result."""
    found: dict[str, _Entry] = {}
    for query in (*combinations(view, language), *linked):
        entry = _entry(view, needing_a_film(view, query), language)
        found.setdefault(entry.request.identity, entry)
    entries = list(found.values())
    firsts = {entry.data: number for number, entry in reversed(list(enumerate(entries)))}
    lines, files, bases = _lines(entries), Files(), dict[int, Any]()
    for number, entry in enumerate(entries):
        sent = delivery(entry.request, entry.keys, ByteCache(0))
        sent["controls"] = [_offering(control, number, entries, lines) for control in sent["controls"]]
        # Editing points would need training.
        for panel in sent.get("film", {}).get("panels", ()):
            panel["editor"] = None
        if number == (first := firsts[entry.data]):
            bases[number] = sent
        files |= data_file(str(number), sent if number == first else _difference(sent, bases[first]))
    words, defaults = entries[0].request.words, entries[0].request.settings
    index = {
        "rules": setting_rules(view),
        "defaults": {s.key: as_text(defaults[s.name]) for s in view.settings if defaults[s.name] is not None},
        "folded": [setting.key for setting in view.folded],
        "sets": [
            {
                "name": words.plain(f"option.data.{data}"),
                "credit": entries[first].request.credit,
                "first": first,
                # A class prior has no default: it starts at the data's own mix.
                "own": {c.key: c.value for c in entries[first].controls.values() if not c.parts},
            }
            for data, first in sorted(firsts.items(), key=lambda item: item[1])
            if data
        ],
        "films": [{"query": entry.request.query, "first": firsts[entry.data]} for entry in entries],
    }
    return files | data_file("index", index)


def _entry(view: View, query: Query, language: str) -> _Entry:
    """A setting at its default is left out of the query, so that a film has one query."""
    request = FilmRequest(view, query, language)
    defaults = FilmRequest(view, {}, language).settings
    names = {setting.key: setting.name for setting in view.settings}
    own = {key: text for key, text in query.items() if request.settings[names[key]] != defaults[names[key]]}
    request = replace(request, query=own)
    return _Entry(request, control_keys(request), {(c.key, c.place): c for c in filmed_controls(request)})


# For each control on each data set: for each place of everything else, the film's number at each notch.
Lines = Mapping[tuple[str | None, Axis], Mapping[frozenset[tuple[object, str]], Mapping[str, int]]]


def _lines(entries: Sequence[_Entry]) -> Lines:
    lines: dict[Any, dict[Any, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))
    for number, entry in enumerate(entries):
        for axis, control in entry.controls.items():
            others = frozenset() if control.kind == "presets" else entry.apart_from(axis)
            lines[entry.data, axis][others].setdefault(control.value, number)
    return lines


def _offering(
    control: dict[str, Any], number: int, entries: Sequence[_Entry], lines: Lines
) -> dict[str, Any]:
    """The control with only the notches of the nearest line of films, and the film that each `leads` to."""
    entry, axis = entries[number], (control["key"], control["place"])
    if axis not in entry.controls:
        return control

    def distance(line: Mapping[str, int]) -> float:
        other = entries[next(iter(line.values()))]
        gaps = (
            _gap(c, other.controls[at].value)
            for at, c in entry.controls.items()
            if at != axis and at in other.controls
        )
        return sum(gaps) + len(entry.apart_from(axis) ^ other.apart_from(axis)) / 100

    own = lines[entry.data, axis].get(entry.apart_from(axis), {})
    usable = [own] if len(own) > 1 else [line for line in lines[entry.data, axis].values() if len(line) > 1]
    leads = {**min(usable, key=distance, default={}), control["value"]: number}
    names = dict(zip(control["notches"], control["names"], strict=False))
    is_numbers = control["kind"] in SLIDERS
    notches = sorted(leads, key=float) if is_numbers else [n for n in control["notches"] if n in leads]
    return control | {
        "track": control["notches"],
        "notches": notches,
        "names": [names[notch] for notch in notches if notch in names],
        "leads": [leads[notch] for notch in notches],
        "disabled": control["disabled"] or len(notches) < 2,
    }


def _gap(control: Control, value: str) -> float:
    """As a share of the control's length."""
    if control.kind not in SLIDERS:
        return float(value != control.value)
    return abs(_share(tuple(control.notches), control.value) - _share(tuple(control.notches), value))


@cache
def _share(notches: tuple[str, ...], value: str) -> float:
    return bisect_left(notches, float(value), key=float) / len(notches)


def _difference(part: Any, base: Any) -> Any:
    """Most of a film is as in the first film of its data set."""
    if isinstance(part, dict | list) and part == base:
        return SAME
    if isinstance(part, dict) and isinstance(base, dict):
        return {key: _difference(inner, base.get(key)) for key, inner in part.items()}
    if isinstance(part, list) and isinstance(base, list) and len(part) == len(base):
        return [_difference(*pair) for pair in zip(part, base, strict=True)]
    return part
