"""What control each setting gets. web/controls.js draws them, and dashboard/controls.py does in Streamlit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal
from urllib.parse import parse_qsl

import numpy as np

from logit_lab.data.sampling import rounded_mix
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import is_table
from logit_lab.engine.settings import Choice, Counts, Flag, Number, Presets, Priors, Setting, as_text, read


@dataclass(frozen=True)
class Control:
    key: str
    kind: Literal["slider", "count", "choice", "switch", "presets"]
    label: str  # Markdown
    # The texts that it can give its setting. A preset's text is a whole query.
    notches: Sequence[str]
    value: str
    # What each notch is called, unless it is a number.
    names: Sequence[str] = ()
    # For one number of a list: the whole list, and this one's place in it.
    parts: Sequence[str] = ()
    place: int = 0
    disabled: bool = False
    # The gap between a slider's notches, if they are evenly spaced.
    step: float | None = None


def in_sight(request: FilmRequest) -> list[Setting]:
    """The view's own controls and, where they serve its question, the data's class priors."""
    options = request.view.data_options
    wanted = request.view.mix_in_sight and options and options.has_mix(request.settings.data)
    return [*request.view.controls, *(s for s in request.view.data_settings if wanted and s.name == "mix")]


def controls(request: FilmRequest, keys: Sequence[str]) -> list[Control]:
    by_key = {setting.key: setting for setting in request.view.widgets}
    return [control for key in keys for control in controls_of(by_key[key], request)]


def controls_of(setting: Setting, request: FilmRequest) -> Iterator[Control]:
    words, settings, key, name = request.words, request.settings, setting.key, setting.name
    value, idle = as_text(settings.get(name)), name in request.view.idle(settings)
    match setting:
        case Priors():
            yield from _priors(setting, request)
        case Presets():
            presets, queries = zip(*setting.queries, strict=True)
            shown = [q for q in queries if read(request.view.settings, dict(parse_qsl(q))) == settings]
            names = [words.plain(f"option.preset.{preset}") for preset in presets]
            yield Control(key, "presets", words("setting.preset"), queries, "".join(shown[:1]), names)
        case Counts():
            parts, notches = value.split(","), _evenly(0, setting.most, 1)
            for place, part in enumerate(parts):
                label = words(f"option.{name}.{place}")
                yield Control(key, "count", label, notches, part, (), parts, place, idle)
        case Flag():
            yield Control(key, "switch", words(f"setting.{name}"), ("off", "on"), value, disabled=idle)
        case Choice():
            names = [words.plain(f"option.{name}.{option}") for option in setting.options]
            yield Control(
                key, "choice", words(f"setting.{name}"), setting.options, value, names, disabled=idle
            )
        case Number():
            high = settings[setting.at_most] if setting.at_most else setting.high
            notches = tuple(map(as_text, setting.stops)) or _evenly(setting.low, high, setting.step)
            step = None if setting.stops else setting.step
            yield Control(key, "slider", words(f"setting.{name}"), notches, value, disabled=idle, step=step)


def _priors(setting: Priors, request: FilmRequest) -> Iterator[Control]:
    """One slider for two classes, and otherwise one for each. They start at the data's own class mix."""
    if not request.scene:
        return
    names, asked, shares = request.scene.class_names, request.settings[setting.name], _evenly(0, 1, 0.01)
    scene = request.scene
    if setting.name != "mix":
        counts = scene.train.counts.tolist()
    elif is_table(scene.name):
        counts, asked = (
            scene.source.counts[list(scene.classes)].tolist(),
            request.settings.get("resampled_to"),
        )
    else:
        counts = [1] * len(names)
    own = rounded_mix(counts)
    weights = asked if asked and len(asked) == len(names) else own
    labels = [request.words(f"setting.{setting.name}", name=name) for name in names]
    if len(names) == 2:
        share = weights[1] / sum(weights) if any(weights) else own[1]
        yield Control(setting.key, "slider", labels[1], shares, as_text(share), step=0.01)
    else:
        parts = [as_text(weight) for weight in weights]
        for place, label in enumerate(labels):
            yield Control(setting.key, "slider", label, shares, parts[place], (), parts, place, step=0.01)


@cache
def _evenly(low: float, high: float, step: float) -> tuple[str, ...]:
    # Adding 0 turns −0 into 0.
    return tuple(as_text(value + 0) for value in np.arange(low, high + step / 2, step).round(9))
