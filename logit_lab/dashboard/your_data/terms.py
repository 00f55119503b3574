"""Building the model: its columns and products, and what the picture shows of it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from logit_lab.dashboard import widgets
from logit_lab.dashboard.your_data.controls import Controls
from logit_lab.data.reader import COUNTING
from logit_lab.data.reader.limits import MAX_MAGNITUDE
from logit_lab.engine.words import escape
from logit_lab.your_data.choices import ChangeModel, Choices, Pin, Tick
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.model import NO_SPLIT, pin
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.design import Pair, name_of

Products = tuple[Pair, ...]

# More are offered in a box that can be searched.
MOST_TICKS = 30


def draw(controls: Controls, choices: Choices, analysis: Analysis | None) -> None:
    words, products = controls.words, choices.model.products
    st.caption(words("terms.title"))
    with st.container(key="terms", gap=None):
        draw_ticks(controls)
        # Products that made the model too large must stay in reach.
        for pair in analysis.products if analysis else products:
            binding = controls.binding(f"product_{pair}", True, partial(_without, products, pair))
            widgets.tick(escape(name_of(pair)), binding)
    with st.container():
        controls.draw_refusal()
    if not analysis:
        return
    menu = st.popover(
        words("terms.add"),
        icon=":material/add:",
        key="add_term",
        on_change="rerun",
        type="tertiary",
        size="small",
    )
    if menu.open:
        with menu, st.container(key="adding", width=260):
            _add_product(controls, products, analysis)
    label, is_pinned = words("terms.unpin" if choices.pinned else "terms.pin"), bool(choices.pinned)
    st.button(
        label,
        "pin",
        on_click=lambda: controls.ask(Pin(None if is_pinned else pin(analysis))),
        icon=":material/keep:",
        width="stretch",
    )


def draw_ticks(controls: Controls) -> None:
    result, reading = controls.result, controls.result.reading
    assert result.table
    taken = [result.options.get(role) for role in ("label", *COUNTING)]
    columns = [name for name in result.table.names if name not in taken]
    # Of a refused table, it is known only what the visitor has ticked.
    is_empty = result.error is not None and result.error.key == "no_features"
    offered = [name for name in columns if result.choices.ticks.get(name, not is_empty)]
    used = [name for name in columns if name in (reading.features if reading else offered)]
    if len(columns) > MOST_TICKS:

        def ticked(new: list[str]) -> Tick:
            """A model needs a column, so clearing the box leaves the first."""
            kept = set(new or used[: len(used) > 1])
            return Tick({name: name in kept for name in kept ^ set(used)})

        binding = controls.binding("ticks", used, ticked)
        names, label = {name: name for name in columns}, controls.words("terms.title")
        widgets.choices(st.multiselect, label, binding, names, label_visibility="collapsed", placeholder="…")
        return
    with st.container(key=controls.key("ticks"), gap=None):
        for name in columns:
            binding = controls.binding(f"tick_{name}", name in used, partial(_tick, name))
            widgets.tick(escape(name), binding)


def _tick(column: str, is_in: bool) -> Tick:
    return Tick({column: is_in})


def _without(products: Products, pair: Pair, is_in: bool) -> ChangeModel:
    return ChangeModel({"products": tuple(one for one in products if is_in or set(one) != set(pair))})


def _add_product(controls: Controls, products: Products, analysis: Analysis) -> None:
    words, columns = controls.words, analysis.reading.features
    first = st.selectbox(words("terms.first"), columns, key="product_of")
    present = [set(pair) for pair in analysis.products]
    others = [name for name in columns if name != first] + [first] * (first in analysis.measurements)
    names = {name: name_of((first, name)) for name in others if {first, name} not in present}
    with st.container(key="products", gap=None):
        for second, name in names.items():
            action = ChangeModel({"products": (*products, (first, second))})
            controls.button(escape(name), f"add_{second}", action, type="tertiary", icon=":material/add:")
    if not names:
        st.caption(words("terms.no_product", column=first))


def draw_picture_menu(controls: Controls, loaded: LoadedTable, choices: Choices) -> None:
    words = controls.words
    menu = st.popover(
        words("shown.title"), icon=":material/tune:", width="stretch", key="picture_menu", on_change="rerun"
    )
    if not (menu.open and (picture := loaded.picture(choices.model))):
        return

    def binding(name: str, value: object) -> widgets.Binding:
        return controls.binding(name, value, lambda new: ChangeModel({name: new}))

    def held(column: str) -> widgets.Binding:
        shown = binding(f"held_{column}", picture.held[column])
        return replace(shown, changed=lambda new: controls.change_model(held={column: new}))

    with menu, st.container(key="showing", width=260, gap="xsmall"):
        splits = {NO_SPLIT: words.plain("shown.no_split")} | {name: name for name in picture.splits if name}
        widgets.box(words("shown.along"), binding("along", picture.along), {n: n for n in picture.alongs})
        widgets.box(words("shown.split"), binding("split", picture.split), splits)
        for term in (term for term in loaded.reading.terms if term.column in picture.held):
            label = words("shown.held", column=term.column)
            if term.categories:
                widgets.box(label, held(term.column), {name: name for name in term.categories})
            else:
                widgets.real(label, held(term.column), MAX_MAGNITUDE)
