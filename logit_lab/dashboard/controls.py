"""A native widget for each kind of setting."""

from collections.abc import Sequence
from urllib.parse import parse_qsl

import streamlit as st

from logit_lab.dashboard import widgets
from logit_lab.dashboard.visitor import OnScreen
from logit_lab.dashboard.widgets import Tie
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
from logit_lab.state.changes import ApplyPreset, Set, SetPart


def tie(screen: OnScreen, key: str, value: object, disabled: bool = False) -> Tie:
    return Tie(f"control_{key}", value, lambda new: screen.adjust(Set({key: as_text(new)})), disabled)


def part_ties(
    screen: OnScreen, key: str, shown: Sequence[float], disabled: bool = False, distinct: bool = False
) -> list[Tie]:
    """One for each number of a list."""
    adjust, parts = screen.adjust, tuple(shown)

    def of_place(place: int) -> Tie:
        return Tie(
            f"control_{key}_{place}",
            parts[place],
            lambda new: adjust(SetPart(key, place, new, parts, distinct)),
            disabled,
        )

    return [of_place(place) for place in range(len(parts))]


def draw(setting: Setting, screen: OnScreen) -> None:
    if isinstance(setting, Presets):
        return _presets(setting, screen)
    if isinstance(setting, Priors):
        return _priors(setting, screen)
    words, settings = screen.request.words, screen.request.settings
    value, idle = settings[setting.name], setting.name in screen.view.idle(settings)
    if isinstance(setting, Counts):
        with st.container(key="counts"), st.grid(2, min_column_width=130, gap=("xxsmall", "small")):
            for i, part in enumerate(part_ties(screen, setting.key, value, idle)):
                widgets.number(words(f"option.{setting.name}.{i}"), part, setting.most)
        return
    label, own = words(f"setting.{setting.name}"), tie(screen, setting.key, value, idle)
    if isinstance(setting, Flag):
        widgets.toggle(label, own)
    elif isinstance(setting, Choice):
        names = {option: words.plain(f"option.{setting.name}.{option}") for option in setting.options}
        if len(names) <= 3:
            widgets.choices(st.segmented_control, label, own, names, required=True, width="stretch")
        else:
            widgets.box(label, own, names, filter_mode=None)
    elif isinstance(setting, Number) and setting.stops:
        widgets.ladder(label, own, setting.stops)
    elif isinstance(setting, Number):
        high = settings[setting.at_most] if setting.at_most else setting.high
        widgets.slider(label, own, setting.low, high, setting.step, format="%.3g")


def _priors(setting: Priors, screen: OnScreen) -> None:
    """One slider for two classes, and otherwise one for each. They start at the data's own class mix."""
    words, scene, asked = screen.request.words, screen.request.scene, screen.request.settings[setting.name]
    if scene is None:
        return
    names = scene.class_names
    counts = [1] * len(names) if setting.name == "mix" else scene.train.counts.tolist()
    given = asked if asked and len(asked) == len(names) else None
    weights = given or [round(count / sum(counts), 2) for count in counts]
    if len(names) == 2:
        share = weights[1] / sum(weights) if any(weights) else counts[1] / sum(counts)
        widgets.slider(
            words(f"setting.{setting.name}", name=names[1]), tie(screen, setting.key, share), 0, 1, 0.01
        )
    else:
        with st.grid(2, min_column_width=100, gap=("xxsmall", "small")):
            for name, part in zip(names, part_ties(screen, setting.key, weights), strict=True):
                widgets.slider(words(f"setting.{setting.name}", name=name), part, 0, 1, 0.01)
    if given and not usable(given, len(names)):
        st.caption(words("note.priors_all_zero"))
    elif given and abs(sum(given) - 1) > 0.025:
        st.caption(words("note.priors_rescaled", shares=", ".join(f"{w / sum(given):.2f}" for w in given)))
    if given and setting.name == "prior":
        forget = (Set({setting.key: None}),)
        st.button(
            words("menu.own_prior"),
            on_click=screen.adjust,
            args=forget,
            type="tertiary",
            icon=":material/undo:",
        )


def _presets(setting: Presets, screen: OnScreen) -> None:
    """Choosing is an action, so the same one can be chosen again. The label names the one on screen."""
    queries, words = dict(setting.queries), screen.request.words
    names, label = words.under("option.preset."), words("setting.preset")
    for name, query in queries.items():
        if read(screen.view.settings, dict(parse_qsl(query))) == screen.request.settings:
            label = words("setting.this_preset", name=names[name])
    key = f"preset_{screen.view.name}_{words.language}"
    st.menu_button(
        label,
        list(queries),
        format_func=names.__getitem__,
        key=key,
        on_click=lambda: screen.adjust(ApplyPreset(queries[st.session_state[key]])),
        icon=":material/science:",
        width="stretch",
        wrap=True,
    )
