"""The two tables of results: coefficients, and test metrics."""

from collections.abc import Callable
from math import isnan

import numpy as np
import streamlit as st

from logit_lab.analysis.statistics import COVARIANCES, Analysis, Coefficients
from logit_lab.core.arrays import Floats
from logit_lab.dashboard.your_data.markup import NOTHING, draw_table, exponential, number, row, tag
from logit_lab.data import Dataset
from logit_lab.data.reader import Reading
from logit_lab.engine.fits import Optimum
from logit_lab.engine.words import Words


@st.fragment
def draw(analysis: Analysis | None, reading: Reading, words: Words) -> None:
    if analysis is None:
        draw_refusal(reading.dataset, words)
        return
    draw_coefficients(analysis, words)
    draw_metrics(analysis, words)


def draw_coefficients(analysis: Analysis, words: Words) -> None:
    dataset, found = analysis.best.rows, analysis.coefficients
    title, (first, *others) = words.plain("fit.title", rows=len(dataset.y)), dataset.class_names
    st.subheader(title, anchor=False)
    st.markdown(words("fit.two" if len(others) == 1 else "fit.many", negative=first, positive=others[0]))
    if found.withheld:
        st.info(words(f"withheld.{found.withheld}", l2=analysis.best.l2))

    columns, terms = _columns(found, words), [words.plain("fit.bias"), *dataset.feature_names]
    rows = []
    for k, name in enumerate(others):
        if len(others) > 1:
            heading = f"{words.plain('fit.class')} {name}"
            rows.append(tag("th", heading, f'class="group" colspan="{1 + len(columns)}"'))
        rows += [row(term, (cells[j, k] for _, cells in columns)) for j, term in enumerate(terms)]
    head = [tag("th", words.plain(f"fit.{key}")) for key in ("term", *(key for key, _ in columns))]
    draw_table("coefficients", title, head, rows)
    st.caption(f"{words('fit.key')} {words('fit.key_generative') if found.generative is not None else ''}")


def draw_metrics(analysis: Analysis, words: Words) -> None:
    st.subheader(words("test.title"), anchor=False)
    if not analysis.metrics:
        st.markdown(words("test.none"))
        return
    st.markdown(words("test.split", train=(~analysis.test).sum(), test=analysis.test.sum()))
    names, logistic = words.under("test."), analysis.fits["logistic"]
    if isinstance(logistic, Optimum) and logistic.l2:
        names["logistic"] = words.plain("test.penalised", l2=logistic.l2)
    measures = ["accuracy", "loss", *([] if isnan(analysis.metrics["logistic"].auc) else ["auc"])]
    rows = []
    for model in ("logistic", *COVARIANCES, "majority"):
        found = analysis.metrics.get(model)
        cells = [f"{found.accuracy:.1%}", number(found.loss), number(found.auc)] if found else [NOTHING] * 3
        rows.append(row(names[model], cells[: len(measures)]))
    draw_table("metrics", names["title"], [tag("th", names[key]) for key in ("model", *measures)], rows)
    for model, problem in analysis.problems.items():
        st.caption(f"**{words(f'test.{model}')}.** {words(problem.key, **problem.values)}")


def draw_refusal(dataset: Dataset, words: Words) -> None:
    rows, features = dataset.X.shape
    st.warning(words("fit.too_large", rows=rows, features=features, classes=len(dataset.class_names)))


def _columns(found: Coefficients, words: Words) -> list[tuple[str, np.ndarray]]:
    """The key of each column's heading, and its cells as text."""

    def cells(write: Callable[[float], str], *ends: Floats) -> np.ndarray:
        def cell(low: float, high: float | None = None) -> str:
            return write(low) if high is None else words.plain("fit.range", low=write(low), high=write(high))

        texts = np.vectorize(cell, otypes=[object])(*ends)
        if write is exponential:
            texts[0] = ""  # The bias belongs to no feature, so it has no odds ratio.
        return texts

    columns = [("weight", cells(number, found.weights)), ("odds", cells(exponential, found.weights))]
    if found.errors is not None and found.interval:
        columns[1:1] = [("error", cells(number, found.errors)), ("interval", cells(number, *found.interval))]
        columns.append(("interval", cells(exponential, *found.interval)))
    if found.generative is not None:
        columns.append(("generative", cells(number, found.generative)))
    return columns
