"""A row typed in, and its probabilities."""

from math import isnan

import numpy as np
import streamlit as st

from logit_lab.dashboard.your_data.markup import draw_table, row, tag
from logit_lab.dashboard.your_data.report_parts.choices import choose
from logit_lab.dashboard.your_data.report_parts.figures import NOTHING, percent
from logit_lab.data import DataError
from logit_lab.data.reader import Term
from logit_lab.engine.cache import digest
from logit_lab.engine.words import Words, escape
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.prediction import Prediction, predict


def draw(analysis: Analysis, words: Words) -> None:
    st.caption(words("predict.lead"))
    with st.grid(4, min_column_width=130):
        values = [_ask(analysis, i, term) for i, term in enumerate(analysis.reading.terms)]
    try:
        found = predict(analysis, values)
    except DataError as error:
        st.warning(words.message(error.message))
        return
    _draw_probabilities(found, analysis.best.rows.class_names, words)
    if found.outside:
        st.warning(words("predict.outside", columns=", ".join(found.outside)))
    if found.separating and not analysis.best.l2:
        st.warning(words("predict.separating", names=", ".join(found.separating)))
    st.caption(words("predict.key" if analysis.uncertainty else "predict.key_bare"))


def _ask(analysis: Analysis, position: int, term: Term) -> str:
    """Numbers are typed as text, since a number box rounds to two decimals and cannot take a time of day."""
    if term.categories:
        return choose(f"value_{position}", escape(term.column), term.categories)
    column = analysis.best.rows.X[:, term.indices[0]]
    # A value that occurs, so that a 0/1 column does not start at 0.5.
    typical = f"{np.quantile(column, 0.5, method='lower') * term.step:.10g}"
    key = f"report_value_{digest((position, term.column, typical))}"
    return st.text_input(escape(term.column), typical, key=key)


def _draw_probabilities(found: Prediction, classes: tuple[str, ...], words: Words) -> None:
    rows = []
    # With two classes the positive one comes first.
    for k in (1, 0) if len(classes) == 2 else range(len(classes)):
        interval = words.plain("fit.range", low=percent(found.low[k]), high=percent(found.high[k]))
        rows.append(
            row(classes[k], [percent(found.probabilities[k]), NOTHING if isnan(found.low[k]) else interval])
        )
    head = [tag("th", words.plain(key)) for key in ("fit.class", "predict.probability", "fit.interval")]
    draw_table("prediction", words.plain("predict.title"), head, rows)
