"""Draws the controls that viewer/controls.py describes, as Streamlit's own widgets."""

import streamlit as st

from logit_lab.dashboard import widgets
from logit_lab.dashboard.visitor import OnScreen
from logit_lab.dashboard.widgets import Binding
from logit_lab.engine.data_options import RESAMPLED
from logit_lab.engine.settings import Counts, Priors, Setting, as_text
from logit_lab.state.changes import ApplyPreset, Set, SetPart
from logit_lab.viewer.controls import Control, controls_of


def binding(screen: OnScreen, key: str, value: object, disabled: bool = False) -> Binding:
    return Binding(f"control_{key}", value, lambda new: screen.adjust(Set({key: as_text(new)})), disabled)


def draw(setting: Setting, screen: OnScreen) -> None:
    described = list(controls_of(setting, screen.request))
    if len(described) == 1:
        _draw_one(described[0], setting, screen)
    elif described:
        box, width = (st.container(key="counts"), 130) if isinstance(setting, Counts) else (st, 100)
        with box.grid(2, min_column_width=width, gap=("xxsmall", "small"), vertical_alignment="bottom"):
            for control in described:
                _draw_one(control, setting, screen)
    if described and isinstance(setting, Priors):
        _explain_priors(setting, screen, max(2, len(described)))


def _draw_one(control: Control, setting: Setting, screen: OnScreen) -> None:
    key, label, notches = control.key, control.label, control.notches

    def showing(value: object) -> Binding:
        if not control.parts:
            return binding(screen, key, value, control.disabled)
        place, parts = control.place, tuple(map(float, control.parts))
        return Binding(
            f"control_{key}_{place}",
            value,
            lambda new: screen.adjust(SetPart(key, place, new, parts)),
            control.disabled,
        )

    names = dict(zip(notches, control.names, strict=False))
    match control.kind:
        case "presets":
            _presets(control, names, screen)
        case "switch":
            widgets.toggle(label, showing(control.value == "on"))
        case "choice" if len(names) <= 3:
            style = {"required": True, "width": "stretch"}
            widgets.choices(st.segmented_control, label, showing(control.value), names, **style)
        case "choice":
            widgets.box(label, showing(control.value), names, filter_mode=None)
        case "count":
            widgets.number(label, showing(int(control.value)), int(notches[-1]))
        case "slider" if control.step:
            low, high = float(notches[0]), float(notches[-1])
            digits = "%.2f" if isinstance(setting, Priors) else "%.3g"
            widgets.slider(label, showing(float(control.value)), low, high, control.step, format=digits)
        case "slider":
            widgets.ladder(
                label, showing(float(control.value)), tuple(map(float, notches)), screen.request.words
            )


def _explain_priors(setting: Priors, screen: OnScreen, classes: int) -> None:
    words, given = screen.request.words, screen.request.settings[setting.name]
    if not given or len(given) != classes:
        return
    is_in_the_notes = setting.name == "mix" and screen.request.settings.data in RESAMPLED
    if not any(given):
        st.caption(words("note.priors_all_zero"))
    elif abs(sum(given) - 1) > 0.025 and not is_in_the_notes:
        st.caption(words("note.priors_rescaled", shares=", ".join(f"{w / sum(given):.2f}" for w in given)))
    if setting.name == "prior":
        undo_button(words("menu.own_prior"), setting.key, screen)


def undo_button(label: str, key: str, screen: OnScreen) -> None:
    st.button(
        label, on_click=screen.adjust, args=(Set({key: None}),), type="tertiary", icon=":material/undo:"
    )


def _presets(control: Control, names: dict[str, str], screen: OnScreen) -> None:
    """Choosing is an action, so the same one can be chosen again. The label names the one on screen."""
    words = screen.request.words
    key = f"preset_{screen.view.name}_{words.language}"
    st.menu_button(
        words("setting.this_preset", name=names[control.value]) if control.value else control.label,
        list(names),
        format_func=names.__getitem__,
        key=key,
        on_click=lambda: screen.adjust(ApplyPreset(st.session_state[key])),
        icon=":material/science:",
        width="stretch",
        wrap=True,
    )
