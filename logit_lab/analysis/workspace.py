"""One visitor's table: the one in use, the one that they have asked for, and the one that was refused."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock

from logit_lab.analysis import budget
from logit_lab.analysis.attempt import Attempt, Request, Source, attempt
from logit_lab.analysis.ledger import Account, Ledger
from logit_lab.analysis.study import Study
from logit_lab.engine.words import Problem

# With the 250 MB of the server itself, its sessions, and files on their way in, this stays under 650 MB.
LEDGER = Ledger(1e6 * float(os.environ.get("LOGIT_LAB_TABLES_MB", 340)))
SERVER_FULL = Problem("server_full")


@dataclass(eq=False)
class Workspace:
    study: Study | None = None
    failure: Attempt | None = None
    # Controls only ask. The page does the reading, where it can show that it is busy.
    pending: Request | None = None
    l2: float = 0.0
    account: Account = field(default_factory=Account)
    _reading: Lock = field(default_factory=Lock)

    @property
    def own(self) -> Study | None:
        """The study, unless it is of the example."""
        return None if self.study is None or self.study.is_example else self.study

    def revise(self, shown: Attempt, change: Callable[[Request], Request]) -> None:
        """Ask for the file of a control to be read in another way. Quick changes build on each other.

        A refused change "was not made", so only the controls that show it build on it.
        """
        source = shown.request.source
        attempts = (None if shown.reading else self.failure, self.study and self.study.attempt)
        requests = [self.pending, *(attempt.request for attempt in attempts if attempt)]
        if latest := next((request for request in requests if request and request.source is source), None):
            self.pending = change(latest)

    def catch_up(self) -> None:
        """A touch of any control starts another run of the page. That waits here, and finds the work done."""
        with self._reading:
            while request := self.pending:
                if self._admit(request.source):
                    with budget.turn(request.source.reading_bytes):
                        self._take(self._within_budget(request))
                else:
                    self._take(Attempt(request, error=SERVER_FULL))
                if self.pending is request:
                    self.pending = None

    def forget(self) -> None:
        self.study = self.failure = self.pending = None
        self.l2 = 0.0
        LEDGER.remove(self.account)

    def _admit(self, source: Source) -> bool:
        """A file takes memory while it waits for its turn, so room is found first, for it and its numbers."""
        is_held = self.study is not None and source is self.study.attempt.request.source
        held = self.account.held + (0 if is_held else len(source.zipped) + source.numbers_bytes)
        return LEDGER.grant(self.account, held, max(self.account.working, source.reading_bytes))

    def _within_budget(self, request: Request) -> Attempt:
        found = attempt(request)
        fits = not found.reading or LEDGER.grant(self.account, *_needs(found))
        return found if fits else Attempt(request, error=SERVER_FULL)

    def _take(self, found: Attempt) -> None:
        source, before = found.request.source, self.study
        if found.reading:
            same_file = before is not None and source is before.attempt.request.source
            self.study = Study(found, found.reading, bool(same_file and before and before.is_example))
            self.failure = None
            return
        held, working = _needs(self.study.attempt) if self.study else (0, 0)
        LEDGER.grant(self.account, held, working)
        # The refused file is kept so that it can be read in another way, if there is room for it.
        if found.error is SERVER_FULL or not LEDGER.grant(self.account, held + len(source.zipped), working):
            found = Attempt(Request(Source.of(source.name, b"")), error=found.error)
        self.failure = found


def _needs(found: Attempt) -> tuple[float, float]:
    """What a table holds, and what it needs beside that while it is read again or fitted."""
    assert found.reading
    source, rows = found.request.source, found.reading.dataset
    held = len(source.zipped) + rows.X.nbytes + 3 * rows.y.nbytes
    fitting = budget.fit_bytes(rows) if budget.can_fit(rows) else 0
    # Room to parse the largest workbook again would shut everyone else out, so that is asked for when needed.
    return held, max(min(source.reading_bytes, budget.MOST_KEPT_FREE_BYTES), fitting)
