"""One visitor's table: the one in use, the one that they have asked for, and the one that was refused."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock

from logit_lab.engine.words import Problem
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.memory import costs
from logit_lab.your_data.memory.budget import Account, MemoryBudget
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.read_result import ReadingChoices, ReadResult, Source, try_reading

# With the 250 MB of the server itself, its sessions, and files on their way in, this stays under 650 MB.
BUDGET = MemoryBudget(1e6 * float(os.environ.get("LOGIT_LAB_TABLES_MB", 340)))
SERVER_FULL = Problem("server_full")


@dataclass(eq=False)
class Workspace:
    loaded: LoadedTable | None = None
    failure: ReadResult | None = None
    # Controls only ask. The page does the reading, where it can show that it is busy.
    pending: ReadingChoices | None = None
    model: ModelChoices = field(default_factory=ModelChoices)
    account: Account = field(default_factory=Account)
    _reading: Lock = field(default_factory=Lock)

    @property
    def own(self) -> LoadedTable | None:
        """The loaded table, unless it is the example."""
        return None if self.loaded is None or self.loaded.is_example else self.loaded

    def change(self, **fields: object) -> None:
        self.model = self.model.changed(**fields)

    def revise(self, shown: ReadResult, change: Callable[[ReadingChoices], ReadingChoices]) -> None:
        """Ask for the file of a control to be read in another way. Quick changes build on each other.

        A refused change "was not made", so only the controls that show it build on it.
        """
        source = shown.choices.source
        results = (None if shown.reading else self.failure, self.loaded and self.loaded.result)
        asked = [self.pending, *(result.choices for result in results if result)]
        if latest := next((choices for choices in asked if choices and choices.source is source), None):
            self.pending = change(latest)

    def catch_up(self) -> None:
        """A touch of any control starts another run of the page. That waits here, and finds the work done."""
        with self._reading:
            while choices := self.pending:
                if self._admit(choices.source):
                    with costs.turn(choices.source.reading_bytes):
                        self._take(self._within_budget(choices))
                else:
                    self._take(ReadResult(choices, error=SERVER_FULL))
                if self.pending is choices:
                    self.pending = None

    def forget(self) -> None:
        self.loaded = self.failure = self.pending = None
        self.model = ModelChoices()
        BUDGET.remove(self.account)

    def _admit(self, source: Source) -> bool:
        """A file takes memory while it waits for its turn, so room is found first, for it and its numbers."""
        is_held = self.loaded is not None and source is self.loaded.result.choices.source
        held = self.account.held + (0 if is_held else len(source.zipped) + source.numbers_bytes)
        return BUDGET.grant(self.account, held, max(self.account.working, source.reading_bytes))

    def _within_budget(self, choices: ReadingChoices) -> ReadResult:
        found = try_reading(choices)
        fits = not found.reading or BUDGET.grant(self.account, *_needs(found))
        return found if fits else ReadResult(choices, error=SERVER_FULL)

    def _take(self, found: ReadResult) -> None:
        source, before = found.choices.source, self.loaded
        if found.reading:
            same_file = before is not None and source is before.result.choices.source
            self.loaded = LoadedTable(found, found.reading, bool(same_file and before and before.is_example))
            self.failure = None
            return
        held, working = _needs(self.loaded.result) if self.loaded else (0, 0)
        BUDGET.grant(self.account, held, working)
        # The refused file is kept so that it can be read in another way, if there is room for it.
        if found.error is SERVER_FULL or not BUDGET.grant(self.account, held + len(source.zipped), working):
            found = ReadResult(ReadingChoices(Source.of(source.name, b"")), error=found.error)
        self.failure = found


def _needs(found: ReadResult) -> tuple[float, float]:
    """What a table holds, and what it needs beside that while it is read again or fitted."""
    assert found.reading
    source, rows = found.choices.source, found.reading.dataset
    held = len(source.zipped) + rows.X.nbytes + 3 * rows.y.nbytes
    fitting = costs.fit_bytes(rows) if costs.can_fit(rows) else 0
    # Room to parse the largest workbook again would shut everyone else out, so that is asked for when needed.
    return held, max(min(source.reading_bytes, costs.MOST_KEPT_FREE_BYTES), fitting)
