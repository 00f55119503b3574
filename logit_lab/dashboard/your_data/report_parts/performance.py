"""How well the models predict, on the rows that the visitor chooses: metrics and calibration."""

from math import isnan

import streamlit as st

from logit_lab.dashboard import widgets
from logit_lab.dashboard.your_data.markup import draw_table, row, tag
from logit_lab.dashboard.your_data.report_parts import charts
from logit_lab.dashboard.your_data.report_parts.choices import Change, choose
from logit_lab.engine.words import Problem, Words
from logit_lab.your_data.figures import NOTHING, number
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.comparison import Comparison, Metrics


def draw(analysis: Analysis, model: ModelChoices, change: Change, words: Words) -> None:
    rows, test = "all_rows" if model.measured_on == "all_rows" else "held_out", analysis.test
    binding = widgets.Binding("report_rows", rows, lambda new: change(measured_on=new))
    options = {key: words(f"test.{key}") for key in ("held_out", "all_rows")}
    widgets.choices(st.segmented_control, words("test.rows"), binding, options, required=True)
    with st.spinner(words("fit.working")):
        found = analysis.on_all_rows if rows == "all_rows" else analysis.on_held_out_rows
    if found is None:
        st.markdown(words("test.none"))
        return
    with st.container(key="performance"):
        with st.container():
            if rows == "all_rows":
                st.markdown(words("test.same", rows=len(test)))
            else:
                st.markdown(words("test.split", train=(~test).sum(), test=test.sum()))
            _draw_metrics(found, analysis, words)
            if found.l2 != analysis.best.l2:
                st.caption(words("test.key_rescued"))
        with st.container():
            classes = analysis.best.rows.class_names
            name = model.calibrated_class if model.calibrated_class in classes else classes[1]
            if len(classes) > 2:
                label = words("fit.class")
                choose(
                    "calibrated", label, classes, name, lambda new: change(calibrated_class=new), width=320
                )
            _draw_calibration(found, analysis, classes.index(name), words)


def _draw_metrics(found: Comparison, analysis: Analysis, words: Words) -> None:
    names, logistic = words.under("test."), found.results["logistic"]
    if found.l2:
        names["logistic"] = words.plain("test.penalised", l2=found.l2)
    has_auc = isinstance(logistic, Metrics) and not isnan(logistic.auc)
    measures, rows = ["accuracy", "loss", *(["auc", "sensitivity", "specificity"] if has_auc else [])], []
    for model, result in found.results.items():
        cells = [NOTHING] * 5
        if isinstance(result, Metrics):
            cells = [f"{result.accuracy:.1%}", number(result.loss), number(result.auc)]
            cells += [f"{result.sensitivity:.1%}", f"{result.specificity:.1%}"]
        rows.append(row(names[model], cells[: len(measures)]))
    draw_table("metrics", names["title"], [tag("th", names[key]) for key in ("model", *measures)], rows)
    for model, result in found.results.items():
        if isinstance(result, Problem):
            st.caption(f"**{words(f'test.{model}')}.** {words(result.key, **result.values)}")
    if has_auc:
        st.caption(words("test.key_sensitivity", positive=analysis.outcomes[1]))
    if "naive_bayes" in found.results:
        st.caption(words("test.key_naive_bayes"))


def _draw_calibration(found: Comparison, analysis: Analysis, k: int, words: Words) -> None:
    st.markdown(words("calibration.lead", name=analysis.outcomes[k]))
    bins = found.calibration[k]
    columns = dict(zip(("low", "high"), bins.interval, strict=True))
    columns |= {"predicted": bins.predicted, "observed": bins.observed}
    points = [{key: float(values[i]) for key, values in columns.items()} for i in range(len(bins.rows))]
    charts.draw_calibration(points, words.plain("calibration.predicted"), words.plain("calibration.observed"))
    st.caption(words("calibration.key"))
