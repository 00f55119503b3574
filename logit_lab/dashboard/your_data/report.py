"""The model on the page. Nothing here keeps state: `change(**fields)` asks for `model.changed(**fields)`.

For a table that is too large to fit, the picture's place says so, and the rest is left out.
"""

from collections.abc import Callable

import streamlit as st

from logit_lab.dashboard import export_menu, lecture, navigation, widgets
from logit_lab.dashboard.your_data.report_parts import (
    meaning,
    model_tests,
    new_row,
    performance,
    stage,
    versus,
    weights,
)
from logit_lab.dashboard.your_data.report_parts.choices import Change
from logit_lab.engine.settings import PENALTY
from logit_lab.engine.words import Words
from logit_lab.export import own_table
from logit_lab.lecture.tables import MOST_FEATURES
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.model import ModelChoices, Pinned
from logit_lab.your_data.picture.view import request_for
from logit_lab.your_data.verdict import compare

FOLDED = {"goodness": "rule", "test": "target", "predict": "edit_note", "detail": "table"}
# More cannot fit in a lecture's file.
MOST_LECTURE_CELLS = 200_000


def draw_picture(
    loaded: LoadedTable, model: ModelChoices, words: Words, read_page: Callable[[], object]
) -> None:
    """`read_page` gives all that the page's widgets can change."""
    navigation.style("your_data/report.css")
    if picture := loaded.picture(model):
        stage.draw(picture, loaded, model, words, read_page)
    else:
        rows = loaded.reading.dataset
        size = {"rows": len(rows.y), "features": rows.X.shape[1], "classes": len(rows.class_names)}
        st.warning(words("fit.products_too_large") if model.products else words("fit.too_large", **size))


def draw_penalty(model: ModelChoices, change: Change, words: Words) -> None:
    binding = widgets.Binding("control_l2", model.l2, lambda l2: change(l2=l2))
    widgets.ladder(words("setting.l2"), binding, PENALTY.stops, words)


def draw_lead(loaded: LoadedTable, model: ModelChoices, change: Change, words: Words) -> None:
    if (analysis := loaded.analysis(model)) and (picture := loaded.picture(model)):
        with st.container(key="meaning"):
            meaning.draw_warnings(analysis, words)
            meaning.draw(analysis, picture.forest, model, change, words)


def draw_comparison(loaded: LoadedTable, model: ModelChoices, pinned: Pinned | None, words: Words) -> None:
    if pinned and (analysis := loaded.analysis(model)):
        with st.container(key="pinned_model"):
            versus.draw(compare(pinned, analysis), words)


def draw(loaded: LoadedTable, model: ModelChoices, change: Change, words: Words) -> None:
    """The weights are in sight. The rest is built only while it is open."""
    if (analysis := loaded.analysis(model)) is None:
        return
    reading, table = analysis.reading, loaded.result.table
    first, *others = reading.dataset.class_names
    parts: dict[str, Callable[[], None]] = {
        "goodness": lambda: model_tests.draw(analysis, words),
        "test": lambda: performance.draw(analysis, model, change, words),
        "predict": lambda: new_row.draw(analysis, model, change, table.decimal if table else ".", words),
        "detail": lambda: weights.draw_detail(analysis, words),
    }
    with st.container(key="report"):
        title = "fit.title_counted" if reading.grouped else "fit.title"
        st.subheader(words(title, rows=len(reading.dataset.y)), anchor=False)
        weights.draw(analysis, words)
        key = words("fit.two" if len(others) == 1 else "fit.many", negative=first, positive=others[0])
        st.caption(f"{key} {words('fit.products')}" if analysis.products else key)
        for name, icon in FOLDED.items():
            section = st.expander(
                words(f"{name}.title"), icon=f":material/{icon}:", key=f"report_{name}", on_change="rerun"
            )
            if section.open:
                with section:
                    parts[name]()


def draw_exports(loaded: LoadedTable, model: ModelChoices, words: Words) -> None:
    results = own_table.results(loaded.reading, loaded.analysis(model), words)
    export_menu.draw_buttons(results, "your-data", words.language)


def draw_add_button(loaded: LoadedTable, model: ModelChoices, words: Words) -> None:
    analysis, X = loaded.analysis(model), loaded.reading.dataset.X
    if analysis and X.size <= MOST_LECTURE_CELLS and X.shape[1] <= MOST_FEATURES:
        lecture.add_button(lambda: request_for(loaded.reading, model, words.language), "own_model", True)
    elif analysis:
        st.caption(words("fit.too_large_for_lecture"))
