"""A setting's control, described so that web/controls.js can draw it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qsl

import numpy as np

from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import (
    Choice,
    Counts,
    Flag,
    Number,
    Presets,
    Priors,
    Setting,
    as_text,
    read,
    usable,
)


@dataclass(frozen=True)
class Control:
    key: str
    kind: Literal["slider", "choice", "switch", "presets"]
    label: str
    # The texts that it can give its setting. A preset's text is a whole query.
    notches: Sequence[str]
    value: str
    # What each notch is called, unless it is a number.
    names: Sequence[str] = ()
    # For one number of a list: the whole list, and this one's place in it.
    parts: Sequence[str] = ()
    place: int = 0
    disabled: bool = False


def controls(request: FilmRequest, keys: Sequence[str]) -> list[Control]:
    by_key = {setting.key: setting for setting in request.view.widgets}
    return [control for key in keys for control in _of_setting(by_key[key], request)]


def _of_setting(setting: Setting, request: FilmRequest) -> Iterator[Control]:
    words, settings, key = request.words, request.settings, setting.key
    if isinstance(setting, Priors):
        yield from _priors(setting, request)
        return
    if isinstance(setting, Presets):
        names, queries = zip(*setting.queries, strict=True)
        shown = [q for q in queries if read(request.view.settings, dict(parse_qsl(q))) == settings]
        titles = [words.plain(f"option.preset.{name}") for name in names]
        yield Control(key, "presets", words.plain("setting.preset"), queries, "".join(shown[:1]), titles)
        return
    value, idle = as_text(settings[setting.name]), setting.name in request.view.idle(settings)
    if isinstance(setting, Counts):
        parts, notches = value.split(","), _evenly(0, setting.most, 1)
        for place, part in enumerate(parts):
            label = words.plain(f"option.{setting.name}.{place}")
            yield Control(key, "slider", label, notches, part, (), parts, place, idle)
        return
    label = words.plain(f"setting.{setting.name}")
    if isinstance(setting, Flag):
        yield Control(key, "switch", label, ("off", "on"), value, disabled=idle)
    elif isinstance(setting, Choice):
        titles = [words.plain(f"option.{setting.name}.{option}") for option in setting.options]
        yield Control(key, "choice", label, setting.options, value, titles, disabled=idle)
    elif isinstance(setting, Number):
        high = settings[setting.at_most] if setting.at_most else setting.high
        notches = [as_text(stop) for stop in setting.stops] or _evenly(setting.low, high, setting.step)
        yield Control(key, "slider", label, notches, value, disabled=idle)


def _priors(setting: Priors, request: FilmRequest) -> Iterator[Control]:
    if not request.scene:
        return
    names, shares = request.scene.class_names, _evenly(0, 1, 0.01)
    counts = [1] * len(names) if setting.name == "mix" else request.scene.train.counts.tolist()
    weights = usable(request.settings[setting.name], len(names)) or [c / sum(counts) for c in counts]
    labels = [request.words.plain(f"setting.{setting.name}", name=name) for name in names]
    if len(names) == 2:
        yield Control(setting.key, "slider", labels[1], shares, as_text(round(weights[1] / sum(weights), 2)))
    else:
        parts = [as_text(round(weight, 2)) for weight in weights]
        for place, label in enumerate(labels):
            yield Control(setting.key, "slider", label, shares, parts[place], (), parts, place)


def _evenly(low: float, high: float, step: float) -> list[str]:
    # Adding 0 turns −0 into 0.
    return [as_text(value + 0) for value in np.arange(low, high + step / 2, step).round(9)]
