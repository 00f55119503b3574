"""The menu that chooses a view's data: the set, by thumbnail, and then its size or its columns."""

from base64 import b64encode
from functools import cache, partial

import numpy as np
import streamlit as st

from logit_lab.dashboard import controls, widgets
from logit_lab.dashboard.visitor import OnScreen
from logit_lab.dashboard.widgets import Binding
from logit_lab.data.catalogue import CATALOGUE, load
from logit_lab.data.generators import GENERATORS, generate
from logit_lab.data.sampling import sample
from logit_lab.engine.data_options import THIRTEEN_ROWS, UPLOAD, DataOptions
from logit_lab.engine.factors import factors, sides_and_groups
from logit_lab.engine.scene import Scene, is_table
from logit_lab.engine.settings import as_text
from logit_lab.engine.words import escape
from logit_lab.state.changes import Set, SetPart

THUMBNAIL_COLOURS = ("#d97400", "#0072b2", "#009e73")


def draw(screen: OnScreen, options: DataOptions) -> None:
    request = screen.request
    words, name, scene = request.words, request.settings.data, request.scene
    label = thumbnail(name) + words("menu.data", name=words.plain(f"option.data.{name}"))
    # A new label makes a new popover, which would start closed.
    if st.session_state.get("data_menu") and st.session_state.get("data_menu_label") != label:
        st.session_state["data_menu"] = True
    st.session_state["data_menu_label"] = label
    menu = st.popover(label, width="stretch", key="data_menu", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(key="data_choices"):
        sets = [option for option in options.sets if option != UPLOAD or request.upload]
        names = {option: thumbnail(option) + words(f"option.data.{option}") for option in sets}
        widgets.choices(
            st.pills, words("setting.data"), controls.binding(screen, "data", name), names, required=True
        )
        if scene and is_table(name):
            _columns_and_classes(screen, options, scene)
        wanted = (
            ({"test"} if name != THIRTEEN_ROWS else set())
            | ({"rows", "noise"} if name in GENERATORS else set())
            | ({"mix"} if options.has_mix(name) and not screen.view.mix_in_sight else set())
            | ({"k"} if name == "blobs" else set())
        )
        for setting in options.settings:
            if setting.name in wanted and setting not in screen.view.controls:
                controls.draw(setting, screen)
        widgets.number(words("setting.seed"), controls.binding(screen, "seed", request.settings.seed), 9999)
        if scene and scene.edited:
            st.button(words("menu.undo_edits"), on_click=screen.adjust, args=(Set({"edits": None}),))
        if credit := words.all.get(f"credit.{name}"):
            st.caption(credit)


def _columns_and_classes(screen: OnScreen, options: DataOptions, scene: Scene) -> None:
    words, source, most = screen.request.words, scene.source, options.most_classes

    def pickers(key: str, chosen: tuple[int, ...], **names: dict[int, str]) -> None:
        for place, (column, label) in enumerate(zip(st.columns(len(chosen)), names, strict=False)):
            binding = Binding(f"control_{key}_{place}", chosen[place], partial(pick, key, chosen, place))
            with column:
                widgets.box(words(f"setting.{label}"), binding, names[label])

    def pick(key: str, chosen: tuple[int, ...], place: int, new: int) -> None:
        screen.adjust(SetPart(key, place, new, chosen, distinct=True))

    def choose_classes(new: list[int]) -> None:
        if 2 <= len(new) <= most:
            screen.adjust(Set({"classes": as_text(sorted(new))}))

    features, classes = dict(enumerate(source.feature_names)), dict(enumerate(source.class_names))
    if options.features == "factors":
        found = list(factors(source))
        if chosen := sides_and_groups(found, screen.request.settings.features or ()):
            sides = {one.columns[0]: one.name for one in found if len(one.levels) == 2}
            groups = {one.columns[0]: one.name for one in found if one is not chosen[0]}
            pickers("features", tuple(one.columns[0] for one in chosen), sides=sides, groups=groups)
    elif options.features != "all":
        pickers("features", scene.columns, x1=features, x2=features)
    if most == 2:
        pickers("pair", scene.classes, negative=classes, positive=classes)
    elif len(source.class_names) > 2:
        binding = Binding("control_classes", list(scene.classes), choose_classes)
        names = dict(enumerate(map(escape, source.class_names)))
        widgets.choices(st.pills, words("setting.classes", most=most), binding, names, selection_mode="multi")


@cache
def thumbnail(name: str) -> str:
    """A Markdown image of the data set, or nothing if it has no picture."""
    if name in GENERATORS:
        dataset = generate(name, rows=72, noise=0.7, priors=(1, 1, 1) if name == "blobs" else (1, 1))
    elif name in CATALOGUE and name not in ("votes", "berkeley"):
        dataset = load(name).with_features(CATALOGUE[name].features)
        dataset = dataset.with_rows(sample(dataset.y, 72))
    else:
        return ""
    # With one feature, the class is the height.
    X = np.column_stack([dataset.X, dataset.y])[:, :2]
    places = 3 + 34 * (X - X.min(axis=0)) / np.ptp(X, axis=0)
    dots = "".join(
        f'<circle cx="{x:.1f}" cy="{40 - y:.1f}" r="1.6" fill="{THUMBNAIL_COLOURS[k]}"/>'
        for (x, y), k in zip(places, dataset.y, strict=True)
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{dots}</svg>'
    return f"![](data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}) "
