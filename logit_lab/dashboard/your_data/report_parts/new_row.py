"""A row typed in, and its probabilities."""

from math import isnan

import streamlit as st

from logit_lab.dashboard import widgets
from logit_lab.dashboard.your_data.markup import draw_table, row, tag
from logit_lab.dashboard.your_data.report_parts.choices import Change, choose
from logit_lab.data import DataError
from logit_lab.data.reader import Term
from logit_lab.engine.words import Words, escape
from logit_lab.your_data.figures import NOTHING, percent
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.prediction import Prediction, predict


def draw(analysis: Analysis, model: ModelChoices, change: Change, decimal: str, words: Words) -> None:
    st.caption(words("predict.lead"))
    with st.grid(4, min_column_width=130):
        values = [
            _ask(term, analysis.usual[term.column], model, change, decimal) for term in analysis.reading.terms
        ]
    try:
        found = predict(analysis, values, decimal)
    except DataError as error:
        st.warning(words.message(error.message))
        return
    _draw_probabilities(found, analysis.best.rows.class_names, words)
    if found.outside:
        st.warning(words("predict.outside", columns=", ".join(found.outside)))
    if found.separating and not analysis.best.l2:
        st.warning(words("predict.separating", names=", ".join(found.separating)))
    st.caption(words(f"predict.key_{found.method or 'bare'}"))


def _ask(term: Term, usual: float | str, model: ModelChoices, change: Change, decimal: str) -> str:
    """Numbers are typed as text, since a number box rounds to two decimals and cannot take a time of day."""
    name, label, typed = f"value_{term.indices[0]}", escape(term.column), model.new_row.get(term.column)

    def tell(new: str) -> None:
        change(new_row={term.column: new})

    if term.categories:
        cell = str(typed if typed in term.categories else usual)
        choose(name, label, term.categories, cell, tell)
    else:
        cell = f"{usual:.10g}".replace(".", decimal) if typed is None else str(typed)
        widgets.text(label, widgets.Binding(f"report_{name}", cell, tell))
    return cell


def _draw_probabilities(found: Prediction, classes: tuple[str, ...], words: Words) -> None:
    rows = []
    # With two classes the positive one comes first.
    for k in (1, 0) if len(classes) == 2 else range(len(classes)):
        interval = words.plain("fit.range", low=percent(found.low[k]), high=percent(found.high[k]))
        rows.append(
            row(classes[k], [percent(found.probabilities[k]), NOTHING if isnan(found.low[k]) else interval])
        )
    method = "fit.profile" if found.method == "profile" else "fit.interval"
    head = [tag("th", words.plain(key)) for key in ("fit.class", "predict.probability", method)]
    draw_table("prediction", words.plain("predict.title"), head, rows)
