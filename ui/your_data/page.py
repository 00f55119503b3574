"""The page from top to bottom: the picture and the ways in, the fit, and how the table was read."""

from functools import partial

import streamlit as st

from ui import address, navigation
from ui.export import menu as export_menu
from ui.settings import PENALTY
from ui.stage.component import play
from ui.text import Problem, Words
from ui.widgets import tied, with_choice
from ui.your_data import exports, overrides, report, sources, understood
from ui.your_data.attempt import Attempt
from ui.your_data.desk import Desk, Study, open_desk
from ui.your_data.markup import tag


def show() -> None:
    words = Words(address.language(), ("your_data",))
    navigation.style("your_data.css")
    desk = open_desk(words)
    with st.container(key="masthead", horizontal=True, vertical_alignment="center"):
        st.title(words("question"), anchor=False)
        with st.container(key="busy"), st.spinner(words("working")):
            desk.catch_up()
            study = desk.study
            analysis, picture = study.analysis(), study.picture(words)
        with st.container(key="export"):
            _export(study, words)

    # The container is always there, so that a failure does not rebuild everything after it.
    with st.container():
        if desk.latest.error:
            kept = "" if study.is_example else words("source.kept")
            st.error(f"{_failure(desk.latest, words)} {kept} [{words('reading.change')}](#reading)")
    with st.container(key="screen"):
        with st.container(key="picture"):
            _summary(study, words)
            identity = study.identity(words.language)
            play(picture.film, identity, address.visit(), words.under("stage."), {}, lambda changes: None)
            if picture.notes:
                st.caption(" ".join(picture.notes))
        with st.container(key="controls"):
            _controls(desk, words)
    with st.container(key="results"):
        with st.container():
            if analysis:
                report.draw_coefficients(analysis, words)
            else:
                report.draw_refusal(study.reading.dataset, words)
        if analysis:
            with st.container():
                report.draw_metrics(analysis, words)
    with st.container(key="reading"):
        st.subheader(words("reading.title"), anchor="reading")
        with st.container():
            if desk.latest.error:
                st.markdown(_failure(desk.latest, words))
            understood.draw(desk.latest, words)
        overrides.draw(desk, words)


def _export(study: Study, words: Words) -> None:
    menu = export_menu.popover(words)
    if menu.open:
        with menu:
            results = exports.results(study.reading, study.analysis(), words)
            export_menu.offer(results, "your-data", words.language)


def _failure(attempt: Attempt, words: Words) -> str:
    error = attempt.error
    assert error
    cause = words(error.key, **error.values) if isinstance(error, Problem) else words.message(error)
    return f"{words('source.failed', name=attempt.request.source.name)} {cause}"


def _summary(study: Study, words: Words) -> None:
    reading = study.reading
    rows, features = reading.dataset.X.shape
    parts = [
        tag("b", study.request.source.name),
        tag("span", words.plain("summary.size", rows=rows, features=features)),
    ]
    lost_rows, lost_columns = (
        sum(len(group.rows) for group in reading.left_out_rows),
        reading.left_out_columns,
    )
    if lost_rows or lost_columns:
        parts.append(tag("span", words.plain("summary.left_out", rows=lost_rows, columns=len(lost_columns))))
    st.html(f'<p class="summary" data-testid="summary">{" ".join(parts)}</p>')


def _controls(desk: Desk, words: Words) -> None:
    study = desk.study
    sources.draw(desk, words)
    if len(study.reading.dataset.feature_names) > 2:
        _axes(desk, words)
    _penalty(desk, words)
    if not study.is_example:
        page = "binary" if len(study.reading.dataset.class_names) == 2 else "multiclass"
        st.page_link(
            navigation.script_of(page),
            label=words("source.onward"),
            icon=":material/play_arrow:",
            width="stretch",
            query_params=address.with_language({"view": "train", "data": "upload"}),
        )
    sources.state_limits(words)


def _axes(desk: Desk, words: Words) -> None:
    # The callbacks hold the desk, not the study: Streamlit keeps them, and would keep old data with them.
    def choose(axis: int, new: int) -> None:
        desk.study.columns = with_choice(desk.study.columns, axis, new)

    names = desk.study.reading.dataset.feature_names
    with st.grid(2, min_column_width=100, gap="xsmall"):
        for axis, column in enumerate(desk.study.columns):
            options = tied(f"axis_{axis}", column, partial(choose, axis))
            st.selectbox(
                words(f"setting.x{axis + 1}"), range(len(names)), format_func=names.__getitem__, **options
            )


def _penalty(desk: Desk, words: Words) -> None:
    options = tied("penalty", desk.study.l2, lambda new: setattr(desk.study, "l2", new), slider=True)
    stops = [float(stop) for stop in PENALTY.stops]
    st.select_slider(words("setting.l2"), stops, format_func="{:g}".format, **options)
