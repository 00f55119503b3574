"""The page from top to bottom: the picture and the ways in, the fit, and how the table was read."""

from functools import partial

import streamlit as st

from logit_lab.analysis.attempt import Attempt
from logit_lab.analysis.study import Study
from logit_lab.dashboard import address, export_menu, navigation, widgets
from logit_lab.dashboard.stage_host import play
from logit_lab.dashboard.your_data import overrides, report, sources, understood
from logit_lab.dashboard.your_data.markup import tag
from logit_lab.dashboard.your_data.session import TableSession, open_session
from logit_lab.engine.settings import PENALTY
from logit_lab.engine.words import Problem, Words
from logit_lab.export import own_table
from logit_lab.stage.message import Header
from logit_lab.state.changes import with_choice


def show() -> None:
    words = Words(address.language(), ("your_data", "statistics"))
    navigation.style("your_data/your_data.css")
    session = open_session(words)
    with st.container(key="masthead", horizontal=True, vertical_alignment="center"):
        st.title(words("question"), anchor=False)
        with st.container(key="busy"), st.spinner(words("working")):
            session.catch_up()
            study = session.study
            analysis, picture = study.analysis(), study.picture(words)
        with st.container(key="export"):
            _export(study, words)

    # The container is always there, so that a failure does not rebuild everything after it.
    with st.container():
        if session.latest.error:
            kept = "" if study.is_example else words("source.kept")
            st.error(f"{_failure(session.latest, words)} {kept} [{words('reading.change')}](#reading)")
    with st.container(key="screen"):
        with st.container(key="picture"):
            _summary(study, words)
            header = Header(study.identity(words.language), words.language, words.under("stage."))
            play(header, picture.film, lambda basis, changes: None)
            if picture.notes:
                st.caption(" ".join(picture.notes))
        with st.container(key="controls"):
            _controls(session, words)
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
            if session.latest.error:
                st.markdown(_failure(session.latest, words))
            understood.draw(session.latest, words)
        overrides.draw(session, words)


def _export(study: Study, words: Words) -> None:
    menu = export_menu.popover(words)
    if menu.open:
        with menu:
            results = own_table.results(study.reading, study.analysis(), words)
            export_menu.draw_buttons(results, "your-data", words.language)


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


def _controls(session: TableSession, words: Words) -> None:
    study = session.study
    sources.draw(session, words)
    if len(study.reading.dataset.feature_names) > 2:
        _axes(session, words)
    _penalty(session, words)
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


def _axes(session: TableSession, words: Words) -> None:
    # The callbacks hold the session, not the study: Streamlit keeps them, and would keep old data with them.
    def choose(axis: int, new: int) -> None:
        session.study.columns = with_choice(session.study.columns, axis, new)

    names = session.study.reading.dataset.feature_names
    with st.grid(2, min_column_width=100, gap="xsmall"):
        for axis, column in enumerate(session.study.columns):
            tie = widgets.Tie(f"axis_{axis}", column, partial(choose, axis))
            widgets.box(words(f"setting.x{axis + 1}"), tie, dict(enumerate(names)))


def _penalty(session: TableSession, words: Words) -> None:
    tie = widgets.Tie("penalty", session.study.l2, lambda new: setattr(session.study, "l2", new))
    widgets.ladder(words("setting.l2"), tie, PENALTY.stops)
