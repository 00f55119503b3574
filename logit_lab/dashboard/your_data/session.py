"""What the page remembers for one visitor. It lives in their session and nowhere else."""

from dataclasses import dataclass

import streamlit as st

from logit_lab.analysis import budget
from logit_lab.analysis.attempt import Attempt, Request, Source, attempt
from logit_lab.analysis.study import Study
from logit_lab.dashboard import visitor
from logit_lab.data.generators import generate
from logit_lab.data.reader import Table
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Words
from logit_lab.export.spreadsheet import as_csv

EXAMPLE_ROWS = 60


@dataclass(eq=False)
class TableSession:
    """`latest` is the last attempt, good or bad. `study` is the last good one."""

    latest: Attempt
    study: Study
    # Callbacks only ask. The page does the reading, where it can show that it is busy.
    pending: Request | None = None

    def catch_up(self) -> None:
        if (request := self.pending) is None:
            return
        last, size = self.latest.request, len(request.source.content)
        # Let go of whatever can be spared first: the previous data has to stay while the new is read.
        table = self.latest.table if last.source is request.source and last.format == request.format else None
        self.latest = Attempt(request, (), None)
        if size > budget.LARGE_BYTES:
            self.study.free_memory()
        with budget.turn(size):
            self.latest = attempt(request, table)
        if reading := self.latest.reading:
            is_example = self.study.is_example and request.source is self.study.request.source
            if not is_example:
                visitor.use_upload(Upload(reading.dataset, request.digest))
            self.study = Study(request, reading, editable(self.latest.table), is_example)
        self.pending = None


def editable(table: Table | None) -> Table | None:
    return table if table and table.cells.size <= budget.MOST_EDITED_CELLS else None


def open_session(words: Words) -> TableSession:
    """Until the visitor brings a table, an example stands in. It never reaches the other pages."""
    session: TableSession | None = st.session_state.get("table_session")
    if session is None or (
        session.study.is_example and st.session_state["example_language"] != words.language
    ):
        example = attempt(Request(_example(words)))
        assert example.reading
        study = Study(example.request, example.reading, example.table, is_example=True)
        session = st.session_state["table_session"] = TableSession(example, study)
        st.session_state["example_language"] = words.language
    return session


def _example(words: Words) -> Source:
    exams, names = (
        generate("exams", rows=EXAMPLE_ROWS, noise=1.0, priors=(1, 1), seed=0),
        words.under("name."),
    )
    features = [
        (names[name], marks) for name, marks in zip(exams.feature_names, exams.X.round().T, strict=True)
    ]
    results = [names[exams.class_names[k]] for k in exams.y]
    return Source(words.plain("source.example"), as_csv([*features, (words.plain("reading.label"), results)]))
