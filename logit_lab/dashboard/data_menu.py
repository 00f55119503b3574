"""The menu that chooses a view's data: the set, by thumbnail, and then its size or its columns."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache

import numpy as np
import streamlit as st

from logit_lab.dashboard import address, controls
from logit_lab.dashboard.widgets import with_choice
from logit_lab.data.catalogue import CATALOGUE, load
from logit_lab.data.generators import GENERATORS, generate
from logit_lab.data.sampling import sample
from logit_lab.engine.data_options import THIRTEEN_ROWS, UPLOAD, DataOptions
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Scene, is_table
from logit_lab.engine.settings import as_text
from logit_lab.engine.words import escape

THUMBNAIL_COLOURS = ("#d97400", "#0072b2", "#009e73")


def draw(request: FilmRequest, options: DataOptions) -> None:
    words, name, scene = request.words, request.settings.data, request.scene
    label = words("menu.data", name=words.plain(f"option.data.{name}"))
    menu = st.popover(
        label, icon=":material/scatter_plot:", width="stretch", key="data_menu", on_change="rerun"
    )
    if not menu.open:
        return
    with menu, st.container(key="data_choices"):
        sets = [option for option in options.sets if option != UPLOAD or request.upload]
        # Columns and classes are numbers within one data set, and mean nothing in the next.
        forget = dict.fromkeys(("features", "pair", "classes", "edits"))
        st.pills(
            words("setting.data"),
            sets,
            format_func=lambda option: thumbnail(option) + words(f"option.data.{option}"),
            required=True,
            **controls.bound("data", name, lambda new: {"data": new} | forget),
        )
        if scene and is_table(name):
            _columns_and_classes(request, options, scene)
        wanted = (
            ({"test"} if name != THIRTEEN_ROWS else set())
            | ({"rows", "noise"} if name in GENERATORS else set())
            | ({"k"} if name == "blobs" else set())
        )
        for setting in options.settings:
            if setting.name in wanted:
                controls.draw(setting, request)
        seed = controls.bound("seed", request.settings.seed, lambda new: {"seed": str(new)})
        st.number_input(words("setting.seed"), 0, 9999, **seed)
        if scene and scene.edited:
            st.button(words("menu.undo_edits"), on_click=address.change, args=({"edits": None},))
        if credit := words.all.get(f"credit.{name}"):
            st.caption(credit)


def _columns_and_classes(request: FilmRequest, options: DataOptions, scene: Scene) -> None:
    words, source = request.words, scene.source
    if options.features != "all":
        _pickers("features", scene.columns, source.feature_names, (words("setting.x1"), words("setting.x2")))
    if options.most_classes == 2:
        _pickers(
            "pair", scene.classes, source.class_names, (words("setting.negative"), words("setting.positive"))
        )
    elif len(source.class_names) > 2:
        most = options.most_classes

        def choose(new: list[int]) -> dict[str, str]:
            return {"classes": as_text(sorted(new))} if 2 <= len(new) <= most else {}

        st.pills(
            words("setting.classes", most=most),
            range(len(source.class_names)),
            format_func=lambda k: escape(source.class_names[k]),
            selection_mode="multi",
            **controls.bound("classes", list(scene.classes), choose),
        )


def _pickers(key: str, chosen: tuple[int, ...], names: tuple[str, ...], labels: tuple[str, str]) -> None:
    def choose(place: int) -> Callable[[int], dict[str, str]]:
        return lambda new: {key: as_text(with_choice(chosen, place, new))}

    for place, column in enumerate(st.columns(len(chosen))):
        options = controls.bound(f"{key}_{place}", chosen[place], choose(place))
        column.selectbox(labels[place], range(len(names)), format_func=names.__getitem__, **options)


@cache
def thumbnail(name: str) -> str:
    """A Markdown image of the data set, or nothing if it has no picture."""
    if name in GENERATORS:
        dataset = generate(name, rows=72, noise=0.7, priors=(1, 1, 1) if name == "blobs" else (1, 1))
    elif name in CATALOGUE and name != "votes":
        dataset = load(name).with_features(CATALOGUE[name].features)
        dataset = dataset.with_rows(sample(dataset.y, 72))
    else:
        return ""
    places = 3 + 34 * (dataset.X - dataset.X.min(axis=0)) / np.ptp(dataset.X, axis=0)
    dots = "".join(
        f'<circle cx="{x:.1f}" cy="{40 - y:.1f}" r="1.6" fill="{THUMBNAIL_COLOURS[k]}"/>'
        for (x, y), k in zip(places, dataset.y, strict=True)
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{dots}</svg>'
    return f"![](data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}) "
