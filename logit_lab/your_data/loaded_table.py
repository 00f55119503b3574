"""A table that was read, with its fit and its picture, each worked out once."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from logit_lab.data.reader import Reading
from logit_lab.engine import work_queue
from logit_lab.engine.cache import digest
from logit_lab.engine.lazy import lazy
from logit_lab.engine.scene import Upload
from logit_lab.your_data.memory import costs
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.picture import Picture, make_picture
from logit_lab.your_data.read_result import ReadResult
from logit_lab.your_data.statistics.analysis import Analysis, analyse_design
from logit_lab.your_data.statistics.design import design_of


@dataclass(eq=False)
class LoadedTable:
    result: ReadResult
    reading: Reading
    # Asks the budget for a copy of the rows, in place of any earlier one, and for the memory to fit it.
    claim: Callable[[float, float], bool] = lambda held, working: True
    # Only the latest of each is kept.
    _analyses: dict[object, Analysis] = field(default_factory=dict)
    _pictures: dict[str, Picture] = field(default_factory=dict)

    @lazy
    def upload(self) -> Upload:
        """Its digest is that of the result, so reading the file the same way again brings edits back."""
        rows = self.reading.dataset
        arrays = (np.ascontiguousarray(array).data.cast("B") for array in (rows.X, rows.y))
        return Upload(rows, digest(*arrays, rows.feature_names, rows.class_names, rows.baselines))

    def analysis(self, model: ModelChoices) -> Analysis | None:
        """None if the fit is too large to try."""
        key, rows = (model.products, model.l2), self.reading.dataset
        if key not in self._analyses:
            with costs.turn(costs.fit_bytes(rows)):
                design = design_of(self.reading, *key)
            size = costs.fit_bytes(rows, design.width)
            if not (costs.can_fit(rows, design.width) and design.is_finite):
                return None
            with costs.turn(size):
                # An earlier run of the page may have made it while this one waited.
                if key not in self._analyses:
                    self._analyses = {}
                    if self.claim(design.copied_bytes, size):
                        self._analyses = {key: analyse_design(design, model.l2)}
        return self._analyses.get(key)

    def preview(self, model: ModelChoices) -> Picture:
        """It keeps nothing. It is Busy for a table whose fit would not keep up with a slider."""
        rows = self.reading.dataset
        if costs.fit_bytes(rows) <= costs.MOST_PREVIEW_BYTES:
            with work_queue.spare_turn():
                design = design_of(self.reading, model.products, model.l2)
                if costs.fit_bytes(rows, design.width) <= costs.MOST_PREVIEW_BYTES:
                    return make_picture(analyse_design(design, model.l2), model)
        raise work_queue.Busy("busy")

    def picture(self, model: ModelChoices) -> Picture | None:
        """None without an analysis. It is the same in every language."""
        if (analysis := self.analysis(model)) is None:
            return None
        identity = f"{model.of_the_picture} {model.l2}"
        if (picture := self._pictures.get(identity)) is None:
            with costs.turn(costs.fit_bytes(analysis.best.rows)):
                picture = make_picture(analysis, model)
            self._pictures = {identity: picture}
        return picture
