"""What the page remembers for one visitor. It lives in their session and nowhere else."""

from dataclasses import dataclass, field

import streamlit as st

from data.generators import generate
from data.reader import Reading, Table
from ui import visitor
from ui.export.spreadsheet import as_csv
from ui.scene import Upload
from ui.text import Words
from ui.your_data import budget
from ui.your_data.analysis import Analysis, analyse
from ui.your_data.attempt import Attempt, Request, Source, attempt
from ui.your_data.picture import Picture, make_picture

EXAMPLE_ROWS = 60


@dataclass(eq=False)
class Study:
    """A table that was read, and what has been worked out from it so far."""

    request: Request
    reading: Reading
    editable: Table | None
    is_example: bool = False
    columns: tuple[int, ...] = (0, 1)
    l2: float = 0.0
    _analyses: dict[float, Analysis] = field(default_factory=dict)
    _pictures: dict[str, Picture] = field(default_factory=dict)

    def analysis(self) -> Analysis | None:
        """None if the fit is too large to try. Only the latest is kept, as with the picture."""
        dataset = self.reading.dataset
        if self.l2 not in self._analyses and budget.can_fit(dataset):
            self._analyses.clear()
            with budget.turn(budget.fit_bytes(dataset)):
                self._analyses[self.l2] = analyse(dataset, self.l2)
        return self._analyses.get(self.l2)

    def free_memory(self) -> None:
        self._analyses.clear()

    def identity(self, language: str) -> str:
        return f"{self.request.digest} {self.columns} {self.l2} {language}"

    def picture(self, words: Words) -> Picture:
        identity, dataset = self.identity(words.language), self.reading.dataset
        if identity not in self._pictures:
            analysis, columns = self.analysis(), self.columns[: dataset.X.shape[1]]
            reported = analysis.best if analysis else None
            self._pictures = {identity: make_picture(dataset, columns, self.l2, reported, words)}
        return self._pictures[identity]


@dataclass(eq=False)
class Desk:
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


def open_desk(words: Words) -> Desk:
    """Until the visitor brings a table, an example stands in. It never reaches the other pages."""
    desk: Desk | None = st.session_state.get("desk")
    if desk is None or (desk.study.is_example and st.session_state["desk_language"] != words.language):
        example = attempt(Request(_example(words)))
        assert example.reading
        study = Study(example.request, example.reading, example.table, is_example=True)
        desk = st.session_state["desk"] = Desk(example, study)
        st.session_state["desk_language"] = words.language
    return desk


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
