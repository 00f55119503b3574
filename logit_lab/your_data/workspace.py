"""One visitor's table: the one in use, what they have asked for, and what came to nothing so far."""

import os
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from threading import Lock

from logit_lab.data.messages import Message
from logit_lab.engine.words import DEFAULT_LANGUAGE, Problem
from logit_lab.your_data.choices import Action, Choices, step
from logit_lab.your_data.loaded_table import LoadedTable
from logit_lab.your_data.memory import costs
from logit_lab.your_data.memory.budget import Account, MemoryBudget
from logit_lab.your_data.read_result import ReadingChoices, ReadResult, Source, try_reading

# With the 250 MB of the server itself, its sessions, and files on their way in, this stays under 650 MB.
BUDGET = MemoryBudget(1e6 * float(os.environ.get("LOGIT_LAB_TABLES_MB", 340)))
SERVER_FULL = Problem("server_full")
TOP = "top"


@dataclass(frozen=True)
class Attempt:
    """Choices that were refused, or that wait for an answer. `place` is where on the page they were made."""

    choices: Choices
    result: ReadResult
    place: str


@dataclass(frozen=True)
class Request:
    """An action from a control that showed `source`, as the table in use or as the attempt."""

    action: Action
    source: Source
    mends: bool = False
    place: str = TOP


@dataclass(eq=False)
class Workspace:
    # These two change together, and only to choices that could be read.
    choices: Choices | None = None
    loaded: LoadedTable | None = None
    attempt: Attempt | None = None
    # Controls only ask, for a change or for another table. The page reads, where it can show that it is busy.
    pending: deque[Request | Choices] = field(default_factory=deque)
    # Whether any action has changed the choices.
    is_touched: bool = False
    account: Account = field(default_factory=Account)
    _in_use: tuple[float, float] = (0, 0)
    _reading: Lock = field(default_factory=Lock)

    @property
    def own(self) -> LoadedTable | None:
        """The loaded table, unless it is the example."""
        return self.loaded if self.choices and not self.choices.example_in else None

    def catch_up(self, language: str = DEFAULT_LANGUAGE) -> None:
        """A touch of any control starts another run of the page. That waits here, and finds the work done."""
        with self._reading:
            while self.pending:
                try:
                    if isinstance(asked := self.pending[0], Choices):
                        self._try(asked, TOP, language)
                    else:
                        self._act(asked, language)
                finally:
                    self.pending.popleft()

    def show_example(self, choices: Choices, found: ReadResult) -> None:
        """It is read once for everybody, so it needs no room."""
        assert found.reading
        self.choices, self.loaded = choices, LoadedTable(found, found.reading)

    def refuse(self, name: str, error: Message | Problem, place: str = TOP) -> None:
        """For a file that is not held."""
        nothing = ReadingChoices(Source.of(name, b""))
        self.attempt = Attempt(Choices(nothing), ReadResult(nothing, error=error), place)

    def forget(self) -> None:
        with self._reading:
            self.choices = self.loaded = self.attempt = None
            self.is_touched, self._in_use = False, (0, 0)
            self.pending.clear()
            BUDGET.remove(self.account)

    def _act(self, request: Request, language: str) -> None:
        tried = (self.attempt.choices, self.attempt.result) if self.attempt else None
        in_use = (self.choices, self.loaded.result) if self.choices and self.loaded else None
        before = tried if request.mends else in_use
        # A control of an earlier table may still report, a moment after that table has gone.
        if not before or before[0].reading.source is not request.source:
            return
        self.is_touched = True
        choices = step(before[0], request.action, before[1])
        if request.mends or choices.reading is not before[0].reading:
            self._try(choices, request.place, language)
        else:
            self.choices = choices
            self.attempt = self.attempt if self.attempt and self.attempt.result.question else None

    def _try(self, choices: Choices, place: str, language: str) -> None:
        source, found = choices.reading.source, None
        if self._admit(source):
            with costs.turn(source.reading_bytes):
                found = try_reading(choices.reading, language)
                if found.reading and self._claim(needs := _needs(found), 0, 0):
                    loaded = LoadedTable(found, found.reading, partial(self._claim, needs))
                    self.choices, self.loaded, self.attempt = choices, loaded, None
                    return
        held, working = self._in_use
        BUDGET.grant(self.account, held, working)
        # The file is kept so that it can be read in another way, if there is room for it.
        if found and not found.reading and BUDGET.grant(self.account, held + len(source.zipped), working):
            self.attempt = Attempt(choices, found, place)
        else:
            self.refuse(source.name, found.error if found and found.error else SERVER_FULL, place)

    def _claim(self, table: tuple[float, float], copy: float, fitting: float) -> bool:
        """Room for a table, and for the wider copy of its rows that a model with products holds."""
        needs = table[0] + copy, max(table[1], fitting)
        if is_granted := BUDGET.grant(self.account, *needs):
            self._in_use = needs
        return is_granted

    def _admit(self, source: Source) -> bool:
        """A file takes memory while it waits for its turn, so room is found first, for it and its numbers."""
        is_held = self.choices is not None and source is self.choices.reading.source
        held = self.account.held + (0 if is_held else len(source.zipped) + source.numbers_bytes)
        return BUDGET.grant(self.account, held, max(self.account.working, source.reading_bytes))


def _needs(found: ReadResult) -> tuple[float, float]:
    """What a table holds, and what it needs beside that while it is read again or fitted."""
    assert found.reading
    source, rows = found.choices.source, found.reading.dataset
    held = len(source.zipped) + rows.X.nbytes + 3 * rows.y.nbytes
    fitting = costs.fit_bytes(rows) if costs.can_fit(rows) else 0
    # Room to parse the largest workbook again would shut everyone else out, so that is asked for when needed.
    return held, max(min(source.reading_bytes, costs.MOST_KEPT_FREE_BYTES), fitting)
