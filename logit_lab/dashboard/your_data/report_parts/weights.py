"""The tables of weights: a compact one, and one with everything else."""

from collections.abc import Callable
from html import escape
from math import isfinite

import streamlit as st

from logit_lab.dashboard.your_data.markup import draw_table, tag
from logit_lab.dashboard.your_data.report_parts import meaning
from logit_lab.engine.words import Words
from logit_lab.your_data import figures
from logit_lab.your_data.figures import NOTHING, number, odds_ratio
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.coefficients import Coefficients
from logit_lab.your_data.statistics.forest import MOST_IN_SIGHT, forest_of
from logit_lab.your_data.statistics.uncertainty import Interval, differs

# The HTML inside the cell for row j and class k.
Cell = Callable[[int, int], str]


def draw(analysis: Analysis, words: Words) -> None:
    found = analysis.coefficients
    errors, interval, p = found.errors, found.interval, found.p

    def ratio(j: int, k: int, step: float) -> str:
        return odds_ratio(found.weights[j, k] * step)

    def ends(interval: Interval) -> Cell:
        def write(j: int, k: int, step: float) -> str:
            low, high = (odds_ratio(end[j, k] * step, like=found.weights[j, k] * step) for end in interval)
            return _range(low, high, words)

        return _per_unit_and_step(found, write, None)

    columns = {"weight": _weight(found, words)}
    if not found.withheld:
        columns["error"] = lambda j, k: escape(number(errors[j, k]))
    columns["odds"] = _per_unit_and_step(found, ratio, words)
    if not found.withheld:
        columns["odds_interval"] = ends(interval)
        if (profile := analysis.weights_profile) and differs(profile, interval)[1:].any():
            columns["odds_profile"] = ends(profile)
        columns["p"] = lambda j, k: escape(figures.p_value(p[j, k]))
    _draw("coefficients", analysis, columns, words)


def draw_detail(analysis: Analysis, words: Words) -> None:
    found = analysis.coefficients
    errors, interval, z, p, generative = found.errors, found.interval, found.z, found.p, analysis.generative
    columns = {"weight": _weight(found, words)}
    if not found.withheld:
        low, high = interval
        columns["error"] = lambda j, k: escape(number(errors[j, k]))
        columns["interval"] = lambda j, k: escape(_range(number(low[j, k]), number(high[j, k]), words))
        columns["z"] = lambda j, k: escape(number(z[j, k]))
        columns["p"] = lambda j, k: escape(number(p[j, k]) if p[j, k] != 0 else "< 1e−300")
    if generative is not None:
        columns["generative"] = lambda j, k: escape(number(generative[j, k]))
    _draw("weights", analysis, columns, words)
    keys = [key for key in ("z", "generative") if key in columns]
    st.caption(" ".join(words(f"detail.key_{key}") for key in keys))
    if (effects := len(analysis.ratios.effects)) > MOST_IN_SIGHT:
        for k in range(found.weights.shape[1]):
            meaning.draw_sentences(analysis, forest_of(analysis, k, effects, crude=False), k, words)


def _draw(name: str, analysis: Analysis, columns: dict[str, Cell], words: Words) -> None:
    terms = [words.plain("fit.bias"), *(effect.name for effect in analysis.coefficients.effects)]
    first, *others = analysis.best.rows.class_names
    rows = []
    for k, other in enumerate(others):
        if len(others) > 1:
            heading = words.plain("fit.against", positive=other, negative=first)
            rows.append(tag("th", heading, f'class="group" colspan="{1 + len(columns)}"'))
        for j, term in enumerate(terms):
            cells = "".join(f'<td class="{key}">{cell(j, k)}</td>' for key, cell in columns.items())
            rows.append(tag("th", term, 'scope="row"') + cells)
    head = [tag("th", words.plain(f"fit.{key}"), f'class="{key}"') for key in ("term", *columns)]
    draw_table(name, words.plain("fit.table"), head, rows)


def _weight(found: Coefficients, words: Words) -> Cell:
    def cell(j: int, k: int) -> str:
        weight = found.weights[j, k]
        return escape(number(weight) if isfinite(weight) else words.plain("fit.infinite"))

    return cell


def _per_unit_and_step(
    found: Coefficients, write: Callable[[int, int, float], str], label: Words | None
) -> Cell:
    def cell(j: int, k: int) -> str:
        if j == 0:
            return ""  # The bias belongs to no feature, so it has no odds ratio.
        unit, step = escape(write(j, k, 1.0)), found.effects[j - 1].step
        if step == 1:
            return unit
        stepped = write(j, k, step)
        return unit + tag(
            "small", label.plain("fit.per", step=figures.step(step), ratio=stepped) if label else stepped
        )

    return cell


def _range(low: str, high: str, words: Words) -> str:
    return NOTHING if low == NOTHING else words.plain("fit.range", low=low, high=high)
