"""Likelihood-ratio tests, and the measures of the whole model's fit."""

import streamlit as st

from logit_lab.dashboard.your_data.markup import draw_table, row, tag
from logit_lab.engine.words import Words
from logit_lab.export import own_table
from logit_lab.export.spreadsheet import as_csv
from logit_lab.your_data.figures import NOTHING, number, p_value
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.goodness import Goodness, RatioTest


def draw(analysis: Analysis, words: Words) -> None:
    goodness = analysis.goodness
    if goodness is None:
        st.markdown(words("goodness.penalised", l2=analysis.best.l2))
        return
    with st.spinner(words("fit.working")):
        terms = analysis.term_tests
    with st.container(key="goodness"):
        with st.container():
            _draw_tests(goodness, terms or {}, words)
            st.caption(words("goodness.key_tests"))
            if terms is None:
                st.info(
                    words("goodness.too_large", terms=len(analysis.reading.terms) + len(analysis.products))
                )
        with st.container():
            _draw_measures(goodness, words)
            key = "goodness.key_grouped" if goodness.groups else "goodness.key_single"
            st.caption(f"{words(key, groups=goodness.groups)} {words('goodness.key_measures')}")
    st.download_button(
        words("goodness.download"),
        as_csv(own_table.model_tests(goodness, terms or {}).items()),
        "your-data-tests.csv",
        "text/csv",
        on_click="ignore",
        type="tertiary",
        icon=":material/table:",
    )


def _draw_tests(goodness: Goodness, terms: dict[str, RatioTest], words: Words) -> None:
    names = words.under("goodness.")
    rows = [
        row(name, [number(test.chi_squared), str(test.degrees), p_value(test.p) if test.degrees else NOTHING])
        for name, test in [(names["model"], goodness.test), *terms.items()]
    ]
    head = [tag("th", text) for text in (names["left_out"], "χ²", names["degrees"], "p")]
    draw_table("ratio-tests", names["tests"], head, rows)


def _draw_measures(goodness: Goodness, words: Words) -> None:
    names = words.under("goodness.")
    measures = {
        "grouped_deviance" if goodness.groups else "deviance": (goodness.deviance, goodness.degrees),
        "null_deviance": (goodness.null_deviance, goodness.null_degrees),
        "aic": (goodness.aic, None),
        "mcfadden": (goodness.mcfadden, None),
        "nagelkerke": (goodness.nagelkerke, None),
    }
    rows = [
        row(names[key], [number(value), "" if degrees is None else f"{degrees:,}"])
        for key, (value, degrees) in measures.items()
    ]
    draw_table(
        "goodness", names["measure"], [tag("th", names[key]) for key in ("measure", "value", "degrees")], rows
    )
