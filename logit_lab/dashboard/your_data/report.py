"""The model on the page. Nothing here keeps state: `change(**fields)` asks for `model.changed(**fields)`.

    draw_picture(loaded, model, words, read_page)    `read_page()` gives the page's whole value, to compare
    draw_penalty(model, change, words)               the slider for λ
    draw_lead(loaded, model, change, words)          the odds ratios as sentences, directly under the picture
    draw_comparison(loaded, model, pinned, words)    with `pinned = pin(loaded.analysis(model))`
    draw(loaded, model, change, words)               the rest
    draw_exports(loaded, model, words)               the inside of the open Export menu

The picture is ONE stage with two panels, the curves and the forest plot, so it needs 800 px or more.

`loaded.analysis(model)` is None for a table that is too large to fit; each of these then says so or draws
nothing. `analysis.products` are the products in use. A square needs a column in `analysis.measurements`.

`loaded.picture(model, words)` is None then too. Otherwise it has `along` and `split` (NO_SPLIT for none),
`alongs` and `splits` (the columns that they may be), and `held` (each other column's category or number).
In the plane, `split` is the vertical axis. Categories are in `loaded.reading.terms`.
"""

import streamlit as st

from logit_lab.dashboard import navigation
from logit_lab.dashboard.your_data.report_parts import meaning, model_tests, new_row, performance, weights
from logit_lab.data.reader import Reading
from logit_lab.engine.words import Words
from logit_lab.your_data.statistics.analysis import Analysis

FOLDED = {
    "goodness": (model_tests.draw, "rule"),
    "test": (performance.draw, "target"),
    "predict": (new_row.draw, "edit_note"),
    "detail": (weights.draw_detail, "table"),
}


@st.fragment
def draw(analysis: Analysis | None, reading: Reading, words: Words) -> None:
    """None means that the table is too large to fit."""
    navigation.style("your_data/report.css")
    (rows, features), (first, *others) = reading.dataset.X.shape, reading.dataset.class_names
    with st.container(key="report"):
        if analysis is None:
            st.warning(words("fit.too_large", rows=rows, features=features, classes=1 + len(others)))
            return
        st.subheader(words("fit.title_counted" if reading.grouped else "fit.title", rows=rows), anchor=False)
        with st.container():
            meaning.draw_warnings(analysis, words)
        meaning.draw(analysis, words)
        weights.draw(analysis, words)
        st.caption(words("fit.two" if len(others) == 1 else "fit.many", negative=first, positive=others[0]))
        for name, (draw_part, icon) in FOLDED.items():
            section = st.expander(
                words(f"{name}.title"), icon=f":material/{icon}:", key=f"report_{name}", on_change="rerun"
            )
            if section.open:
                with section:
                    draw_part(analysis, words)
