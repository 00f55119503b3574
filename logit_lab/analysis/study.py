"""A table that was read, with its fit and its picture, each worked out once."""

from dataclasses import dataclass, field

from logit_lab.analysis import budget
from logit_lab.analysis.attempt import Request
from logit_lab.analysis.picture import Picture, make_picture
from logit_lab.analysis.statistics import Analysis, analyse
from logit_lab.data.reader import Reading, Table
from logit_lab.engine.words import Words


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
