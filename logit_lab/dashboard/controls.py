"""A native widget for each kind of setting. The widget shows what the URL says, and writes back to it."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from logit_lab.dashboard import address
from logit_lab.dashboard.widgets import tied
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.settings import Choice, Counts, Flag, Number, Presets, Priors, Setting, as_text, usable

ToQuery = Callable[[Any], Mapping[str, str | None]]


def bound(key: str, value: object, to_query: ToQuery, slider: bool = False) -> dict[str, Any]:
    """The arguments that tie a widget to the URL."""
    return tied(f"control_{key}", value, lambda new: address.change(to_query(new)), slider)


def draw(setting: Setting, request: FilmRequest) -> None:
    words, value = request.words, request.settings[setting.name]
    if isinstance(setting, Priors):
        return _priors(setting, request)
    if isinstance(setting, Presets):
        return _presets(setting, request)
    if isinstance(setting, Counts):
        return _counts(setting, request)
    label = words(f"setting.{setting.name}")
    options: dict[str, Any] = bound(
        setting.key, value, lambda new: {setting.key: as_text(new)}, isinstance(setting, Number)
    )
    options["disabled"] = setting.name in request.view.idle(request.settings)
    if isinstance(setting, Flag):
        st.toggle(label, **options)
    elif isinstance(setting, Choice):
        names = words.under(f"option.{setting.name}.")
        if len(setting.options) <= 3:
            st.segmented_control(
                label,
                setting.options,
                format_func=names.__getitem__,
                required=True,
                width="stretch",
                **options,
            )
        else:
            st.selectbox(label, setting.options, format_func=names.__getitem__, filter_mode=None, **options)
    elif isinstance(setting, Number) and setting.stops:
        stops = sorted({value, *map(type(value), setting.stops)})
        st.select_slider(label, stops, format_func=lambda stop: f"{stop:,g}", **options)
    elif isinstance(setting, Number):
        kind = type(setting.step)
        st.slider(label, kind(setting.low), kind(setting.high), step=setting.step, format="%.3g", **options)


def _priors(setting: Priors, request: FilmRequest) -> None:
    """One slider for two classes, and otherwise one for each. They start at the data's own class mix."""
    words, scene = request.words, request.scene
    if scene is None:
        return
    names, counts = scene.class_names, scene.train.counts.tolist()
    given = usable(request.settings[setting.name], len(names))
    if setting.name == "mix":
        counts = [1] * len(names)
    weights = given or [round(count / sum(counts), 2) for count in counts]
    if len(names) == 2:
        options = bound(
            setting.key,
            float(weights[1] / sum(weights)),
            lambda new: {setting.key: as_text(new)},
            slider=True,
        )
        st.slider(words(f"setting.{setting.name}", name=names[1]), 0.0, 1.0, step=0.01, **options)
        return

    def with_weight(k: int) -> Callable[[float], dict[str, str | None]]:
        return lambda new: {setting.key: as_text([*weights[:k], new, *weights[k + 1 :]])}

    with st.grid(2, min_column_width=100, gap=("xxsmall", "small")):
        for k, name in enumerate(names):
            options = bound(f"{setting.key}_{k}", float(weights[k]), with_weight(k), slider=True)
            st.slider(words(f"setting.{setting.name}", name=name), 0.0, 1.0, step=0.01, **options)
    if request.settings[setting.name] and not any(request.settings[setting.name]):
        st.caption(words("note.priors_all_zero"))
    elif abs(sum(weights) - 1) > 0.025:
        st.caption(
            words("note.priors_rescaled", shares=", ".join(f"{w / sum(weights):.0%}" for w in weights))
        )


def _presets(setting: Presets, request: FilmRequest) -> None:
    queries = {name: dict(parse_qsl(query)) for name, query in setting.queries}
    keys = {key for query in queries.values() for key in query}
    by_key = {other.key: other for other in request.view.settings}

    def matches(query: dict[str, str]) -> bool:
        wanted = {key: by_key[key].parse(query[key]) if key in query else by_key[key].default for key in keys}
        return all(
            request.settings[by_key[key].name] == value
            for key, value in wanted.items()
            if not by_key[key].live
        )

    current = next((name for name, query in queries.items() if matches(query)), None)
    options = bound(
        setting.key, current, lambda name: {key: queries[name].get(key) for key in keys} if name else {}
    )
    words = request.words
    st.selectbox(
        words("setting.preset"),
        list(queries),
        index=None,
        format_func=words.under("option.preset.").__getitem__,
        placeholder=words("setting.own_settings"),
        filter_mode=None,
        **options,
    )


def _counts(setting: Counts, request: FilmRequest) -> None:
    """A small box for each whole number of the setting."""
    counts = request.settings[setting.name]

    def with_count(i: int) -> Callable[[int], dict[str, str | None]]:
        return lambda new: {setting.key: as_text([*counts[:i], new, *counts[i + 1 :]])}

    with st.grid(2, min_column_width=100, gap=("xxsmall", "small")):
        for i, count in enumerate(counts):
            options = bound(f"{setting.key}_{i}", count, with_count(i))
            options["disabled"] = setting.name in request.view.idle(request.settings)
            st.number_input(request.words(f"option.{setting.name}.{i}"), 0, setting.most, **options)
