"""A table that was read, with its fit and its picture, each worked out once."""

from dataclasses import dataclass, field

import numpy as np

from logit_lab.data.reader import Reading
from logit_lab.engine import work_queue
from logit_lab.engine.cache import digest
from logit_lab.engine.lazy import lazy
from logit_lab.engine.scene import Upload
from logit_lab.engine.words import Words
from logit_lab.your_data.memory import costs
from logit_lab.your_data.picture import Picture, make_picture
from logit_lab.your_data.read_result import ReadResult
from logit_lab.your_data.statistics.analysis import Analysis, analyse


@dataclass(eq=False)
class LoadedTable:
    result: ReadResult
    reading: Reading
    is_example: bool = False
    # Only the latest of each is kept.
    _analyses: dict[float, Analysis] = field(default_factory=dict)
    _pictures: dict[str, Picture] = field(default_factory=dict)

    @lazy
    def upload(self) -> Upload:
        """Its digest is that of the result, so reading the file the same way again brings edits back."""
        rows = self.reading.dataset
        arrays = (np.ascontiguousarray(array).data.cast("B") for array in (rows.X, rows.y))
        return Upload(rows, digest(*arrays, rows.feature_names, rows.class_names))

    def analysis(self, l2: float) -> Analysis | None:
        """None if the fit is too large to try."""
        dataset = self.reading.dataset
        if l2 not in self._analyses and costs.can_fit(dataset):
            with costs.turn(costs.fit_bytes(dataset)):
                # An earlier run of the page may have made it while this one waited.
                self._analyses = {l2: self._analyses.get(l2) or analyse(self.reading, l2)}
        return self._analyses.get(l2)

    def preview(self, columns: tuple[int, ...], l2: float, words: Words) -> Picture:
        """It keeps nothing. It is Busy for a table whose fit would not keep up with a slider."""
        dataset = self.reading.dataset
        if costs.fit_bytes(dataset) > costs.MOST_PREVIEW_BYTES:
            raise work_queue.Busy("busy")
        with work_queue.spare_turn():
            return make_picture(dataset, columns, l2, analyse(self.reading, l2).best, words)

    def picture(self, columns: tuple[int, ...], l2: float, words: Words) -> Picture:
        identity = f"{self.upload.digest} {columns} {l2} {words.language}"
        if (picture := self._pictures.get(identity)) is None:
            reported = analysis.best if (analysis := self.analysis(l2)) else None
            with costs.turn(0):  # it is of a sample
                picture = make_picture(self.reading.dataset, columns, l2, reported, words)
            self._pictures = {identity: picture}
        return picture
