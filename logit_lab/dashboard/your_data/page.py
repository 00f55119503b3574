"""The page from top to bottom: the picture and the ways in, the fit, and how the table was read."""

from functools import partial

import streamlit as st

from logit_lab.dashboard import address, export_menu, navigation, widgets
from logit_lab.dashboard.your_data import browser_copy, guesses, report, session, sources, understood
from logit_lab.dashboard.your_data.markup import tag
from logit_lab.dashboard.your_data.overrides import Overrides
from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.scene import first_axes
from logit_lab.engine.settings import read
from logit_lab.engine.words import Problem, Words
from logit_lab.state.changes import Set, SetPart
from logit_lab.state.visit import AdjustElsewhere
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.read_result import ReadResult, try_reading
from logit_lab.your_data.workspace import Workspace


def show() -> None:
    words, space = Words(address.language(), ("your_data", "statistics")), session.workspace()
    navigation.style("your_data/your_data.css")
    loaded, model = _loaded(space, words), space.model
    with st.container(key="masthead", horizontal=True, vertical_alignment="center"):
        st.title(words("question"), anchor=False)
        with st.container(key="fitting"), st.spinner(words("working")):
            loaded.picture(model)
        with st.container(key="export"):
            menu = export_menu.popover(words)
            if menu.open:
                with menu:
                    report.draw_exports(loaded, model, words)

    # A wrong choice for the table in use is mended where it was made. Another file gets controls of its own.
    failure = space.failure
    wrong_choice = failure if failure and failure.choices.source is loaded.result.choices.source else None
    # The container is always there, so that a failure does not rebuild everything after it.
    with st.container():
        if failure:
            _failure(space, failure, not wrong_choice, words)
    with st.container(key="screen"):
        with st.container(key="picture"):
            _summary(loaded, words)
            report.draw_picture(loaded, model, words, lambda: (space.model, space.pending))
        with st.container(key="controls"):
            _controls(space, loaded, words)
    report.draw_lead(loaded, model, space.change, words)
    report.draw(loaded, model, space.change, words)
    with st.container(key="reading"):
        st.subheader(words("reading.title"), anchor="reading")
        with st.container():
            if wrong_choice:
                st.markdown(_refusal(space, wrong_choice, False, words))
            understood.draw(loaded.result, words)
        Overrides(space, wrong_choice or loaded.result, words, "read").draw()


def _loaded(space: Workspace, words: Words) -> LoadedTable:
    if space.loaded is None or (space.loaded.is_example and st.session_state["example_in"] != words.language):
        found = _example(words.language, words)
        assert found.reading
        space.loaded = LoadedTable(found, found.reading, is_example=True)
        st.session_state["example_in"] = words.language
    return space.loaded


@st.cache_resource(show_spinner=False)
def _example(language: str, _words: Words) -> ReadResult:
    return try_reading(sources.example(_words))


def _failure(space: Workspace, failure: ReadResult, is_another_file: bool, words: Words) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.error(_refusal(space, failure, is_another_file, words))
        st.button(words("source.dismiss"), on_click=setattr, args=(space, "failure", None), key="dismiss")
    if is_another_file and failure.choices.source.size:
        Overrides(space, failure, words, "mend").draw(expanded=failure.table is not None)


def _refusal(space: Workspace, failure: ReadResult, is_another_file: bool, words: Words) -> str:
    error = failure.error
    assert error
    cause = words(error.key, **error.values) if isinstance(error, Problem) else words.message(error)
    if not is_another_file:
        return f"{words('source.change_failed')} {cause}"
    kept = words("source.kept") if space.own else ""
    return f"{words('source.failed', name=failure.choices.source.name)} {cause} {kept}"


def _summary(loaded: LoadedTable, words: Words) -> None:
    reading = loaded.reading
    rows, features = reading.dataset.X.shape
    size = "summary.counted" if reading.grouped else "summary.size"
    parts = [
        tag("b", loaded.result.choices.source.name),
        tag("span", words.plain(size, rows=rows, features=features, label=reading.label)),
    ]
    if lost_rows := sum(len(group.rows) for group in reading.left_out_rows):
        parts.append(tag("span", words.plain("summary.rows_left_out", rows=lost_rows)))
    if lost_columns := len(reading.left_out_columns):
        parts.append(tag("span", words.plain("summary.columns_left_out", columns=lost_columns)))
    link = tag("a", words.plain("reading.title"), 'href="#reading"')
    st.html(f'<p class="summary" data-testid="summary">{" ".join(parts)} {link}</p>')


def _controls(space: Workspace, loaded: LoadedTable, words: Words) -> None:
    with st.container():
        guesses.draw(space, loaded.result, words)
        if space.own and not any(one.id == "label" and one.alternatives for one in loaded.result.guesses):
            Overrides(space, loaded.result, words, "beside").draw_label()
    sources.draw(space, words)
    if len(names := loaded.reading.dataset.feature_names) > 2 and space.own:
        with st.grid(2, min_column_width=100, gap="xsmall"):
            for axis, column in enumerate(shown := _axes(loaded)):
                binding = widgets.Binding(f"axis_{axis}", column, partial(_choose_axis, axis, shown))
                widgets.box(words(f"setting.x{axis + 1}"), binding, dict(enumerate(names)))
    report.draw_penalty(space.model, space.change, words)
    if space.own:
        view = session.training_view()
        settings = {"view": view.name, **address.state().memory.get(view.id, {})}
        if settings.get("data") != UPLOAD:
            settings = {"view": view.name, "data": UPLOAD}
        st.page_link(
            navigation.script_of(view.page),
            label=words("source.onward"),
            icon=":material/play_arrow:",
            width="stretch",
            query_params=address.with_language(settings),
        )
        if (kept := browser_copy.is_kept()) is not None:
            st.caption(words("source.in_browser" if kept else "source.not_in_browser"))
        st.button(
            words("source.forget"), on_click=browser_copy.forget, type="tertiary", icon=":material/delete:"
        )
    else:
        sources.state_limits(words)


def _axes(loaded: LoadedTable) -> tuple[int, ...]:
    view, available = session.training_view(), loaded.reading.dataset.X.shape[1]
    settings = read(view.settings, address.state().memory.get(view.id, {}))
    chosen = (settings.features or ())[:2] if settings.data == UPLOAD and not loaded.is_example else ()
    is_usable = len(set(chosen)) == 2 and max(chosen) < available
    return chosen if is_usable else first_axes(loaded.reading.dataset)


def _choose_axis(axis: int, shown: tuple[int, ...], new: int) -> None:
    view = session.training_view()
    address.dispatch(AdjustElsewhere(view, Set({"data": UPLOAD})))
    address.dispatch(AdjustElsewhere(view, SetPart("features", axis, new, shown, distinct=True)))
