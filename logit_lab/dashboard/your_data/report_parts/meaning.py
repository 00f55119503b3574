"""What the weights mean: a forest plot, and a sentence for each."""

from math import isfinite
from typing import Any

import numpy as np
import streamlit as st

from logit_lab.dashboard.your_data.report_parts import charts, figures
from logit_lab.dashboard.your_data.report_parts.choices import choose
from logit_lab.engine.words import Words
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.coefficients import Coefficients, Effect

MOST_IN_SIGHT = 12
MOST_NAMED = 4


def draw_warnings(analysis: Analysis, words: Words) -> None:
    found, best, names = analysis.coefficients, analysis.best, outcomes(analysis)
    if found.withheld:
        st.info(words(f"withheld.{found.withheld}", l2=best.l2))
    notes = []
    for category in analysis.separating[:MOST_NAMED]:
        absent = words.plain("separating.or").join(names[k] for k in category.absent)
        notes.append(words("separating.named", name=category.name, rows=category.rows, absent=absent))
    if (more := len(analysis.separating) - MOST_NAMED) > 0:
        notes.append(words("separating.more", count=more))
    if notes and not best.l2:
        notes.append(words("separating.rest"))
        baselines = {effect.column: effect.baseline for effect in found.effects}
        for term in analysis.reading.terms:
            if term.categories and (baseline := baselines[term.column]) != term.categories[0]:
                notes.append(words("separating.baseline", column=term.column, baseline=baseline))
    if notes and found.withheld != "penalty":
        st.info(" ".join(notes))


def draw(analysis: Analysis, words: Words) -> None:
    found, (first, *others) = analysis.coefficients, analysis.best.rows.class_names
    k = 0
    if len(others) > 1:
        k = others.index(choose("class", words("meaning.class", negative=first), others, width=320))
    shown = _clearest(analysis, k)
    with st.container(key="meaning"):
        with st.container():
            charts.draw_forest([_forest_row(found, j, k, words) for j in shown], words.plain("meaning.axis"))
            st.caption(words("meaning.key_bare" if found.withheld else "meaning.key"))
        with st.container():
            st.markdown(words("meaning.lead", positive=outcomes(analysis)[1 + k], negative=first))
            st.markdown("\n".join(f"- {sentence(found, j, k, words)}" for j in shown))
            st.caption(words("meaning.caution"))
            if len(shown) < len(found.effects):
                st.caption(words("meaning.some", shown=len(shown), weights=len(found.effects)))


def sentence(found: Coefficients, j: int, k: int, words: Words) -> str:
    """Markdown for the weight in row j of the arrays, where row 0 is the bias."""
    effect = found.effects[j - 1]
    weight = found.weights[j, k] * effect.step
    if not isfinite(weight):
        return words("meaning.infinite", name=effect.name)
    kind, values = _compared(effect)
    text = words(f"meaning.{kind}", ratio=figures.spoken_ratio(weight), **values)
    low, high = found.interval
    return f"{text} {words('meaning.unsure')}" if low[j, k] <= 0 <= high[j, k] else text


def outcomes(analysis: Analysis) -> list[str]:
    """The classes with their column's name, since "the odds of 1" says little."""
    reading = analysis.reading
    if reading.grouped == "trials":  # A "success" is whatever was counted, which may be a death.
        failure, success = reading.dataset.class_names
        return [failure, f"{success} ({reading.label})"]
    return [f"{reading.label} = {name}" for name in reading.dataset.class_names]


def _clearest(analysis: Analysis, k: int) -> list[int]:
    """Rows of the arrays, in the table's order."""
    found = analysis.coefficients
    standardised = found.weights[1:, k] * analysis.best.scaler.scale
    sizes = np.nan_to_num(np.abs(standardised if found.withheld else found.z[1:, k]))
    return sorted((1 + np.argsort(-sizes, kind="stable")[:MOST_IN_SIGHT]).tolist())


def _forest_row(found: Coefficients, j: int, k: int, words: Words) -> dict[str, Any]:
    effect = found.effects[j - 1]
    (kind, values), centre = _compared(effect), float(found.weights[j, k] * effect.step)
    name = " ".join(words.plain(f"meaning.label_{kind}", **values).split())
    if not isfinite(centre):
        return {"name": name, "figure": words.plain("fit.infinite")}
    row = {"name": name, "figure": f"× {figures.spoken_ratio(centre)}", "centre": centre}
    if not found.withheld:
        row["low"], row["high"] = (float(end[j, k] * effect.step) for end in found.interval)
    return row


def _compared(effect: Effect) -> tuple[str, dict[str, object]]:
    """Which words describe it, and their values."""
    if effect.category is None:
        return "number", {"column": effect.column, "step": figures.step(effect.step * effect.unit)}
    return "category", {"name": effect.name, "baseline": effect.baseline}
