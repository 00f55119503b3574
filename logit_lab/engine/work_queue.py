"""Computations take turns, and long ones report their progress without knowing who is watching."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from threading import Condition
from time import monotonic, process_time
from typing import TypeVar

from logit_lab.engine.words import Problem

Item = TypeVar("Item")

LONGEST_WAIT_SECONDS = 8
WAIT_SECONDS = 0.2
# While others are being served, previews may fill one core up to this share, measured over this long.
BUSY_SHARE, LOAD_SECONDS = 0.7, 0.5
# A preview that has taken this long is abandoned as soon as anyone wants a turn.
GRACE_SECONDS = 0.03

# Told the share that is done. It ends the work by raising.
watcher: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda share: None)
# Set during a long job: it tells the job's watcher that the job is still at work.
_pulse: ContextVar[Callable[[], None] | None] = ContextVar("pulse", default=None)


class Busy(Problem):
    """The same request will do once the server has time."""


class Line:
    """First come, first served. A Lock is not: a loop that takes it again at once starves everyone else."""

    def __init__(self, places: int = 1) -> None:
        self._places, self._tickets, self._moved = places, list[object](), Condition()

    def __len__(self) -> int:
        """Those who are being served, and those who wait."""
        return len(self._tickets)

    @contextmanager
    def place(self, meanwhile: Callable[[], None] = lambda: None, patience: float = inf) -> Iterator[bool]:
        """Whether the turn came within `patience` seconds. `meanwhile` gives up the wait by raising."""
        ticket, deadline = object(), monotonic() + patience
        with self._moved:
            self._tickets.append(ticket)
        try:
            while not (has_come := self._comes_soon(ticket)) and monotonic() < deadline:
                meanwhile()
            yield has_come
        finally:
            with self._moved:
                self._tickets.remove(ticket)
                self._moved.notify_all()

    def _comes_soon(self, ticket: object) -> bool:
        with self._moved:
            return self._moved.wait_for(lambda: ticket in self._tickets[: self._places], WAIT_SECONDS)


# Previews have a line of their own, so that nobody ever waits behind one.
_slow, _quick, _spare = Line(), Line(), Line()
# Long jobs queue here first, so that however many there are, a visitor waits for one film of theirs at most.
_jobs_before = {_slow: Line(), _quick: Line()}


def tracked(items: Sequence[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        watcher.get()(done / len(items))
        yield item


@contextmanager
def turn() -> Iterator[None]:
    """One at a time: a whole class running experiments at once would exhaust the server's memory."""
    with _place_in(_slow, lambda: watcher.get()(0)) as has_come:
        if not has_come:
            raise Busy("busy")
        yield


@contextmanager
def quick_turn() -> Iterator[None]:
    """Side by side, runs of small NumPy calls keep passing the GIL to each other, and all finish late.

    Whoever has queued too long goes ahead anyway: a quick view is never refused.
    """
    with _place_in(_quick, lambda: None):
        _load.served_at = monotonic()
        yield


@dataclass
class _Load:
    served_at: float = -inf
    measured_at: float = 0
    used: float = 0
    share: float = 0

    @property
    def is_high(self) -> bool:
        now = monotonic()
        if now > self.measured_at + LOAD_SECONDS:
            used = process_time()
            self.share, self.measured_at, self.used = (used - self.used) / (now - self.measured_at), now, used
        # With nobody to delay, one visitor's previews may have the whole core.
        return self.share > BUSY_SHARE and now < self.served_at + LOAD_SECONDS


@dataclass
class Draft:
    began: float
    leaves_out: bool = False


_load = _Load()
_draft: ContextVar[Draft | None] = ContextVar("draft", default=None)


@contextmanager
def spare_turn() -> Iterator[Draft]:
    """For a preview, which never queues: it is Busy unless the server has time to spare."""
    if len(_quick) or len(_spare) or is_crowded():
        raise Busy("busy")
    with _spare.place(), _holding(_draft, draft := Draft(monotonic())):
        yield draft


def is_crowded() -> bool:
    """Whether even sending a preview that is already made would delay someone."""
    return len(_quick) > 1 or _load.is_high


def give_way() -> None:
    """Call between the pieces of work that may be long. If that is a preview's, it may be Busy."""
    if (draft := _draft.get()) and len(_quick) and monotonic() > draft.began + GRACE_SECONDS:
        raise Busy("busy")


def puts_off() -> bool:
    """Ask before dear work that a preview can do without. If so, the film is marked as a draft."""
    if draft := _draft.get():
        draft.leaves_out = True
    return bool(draft)


@contextmanager
def long_job(report: Callable[[float], None]) -> Iterator[None]:
    """Work of many films, which goes to the back of the line for each, and is never refused as Busy.

    `report` gets the share done of the job's own `tracked` loop, also again and again while a film is
    awaited or made. It ends the job by raising.
    """
    done = 0.0

    def advance(share: float) -> None:
        nonlocal done
        report(done := share)

    with _holding(watcher, advance), _holding(_pulse, lambda: report(done)):
        yield


@contextmanager
def _place_in(line: Line, meanwhile: Callable[[], None]) -> Iterator[bool]:
    if pulse := _pulse.get():
        with _jobs_before[line].place(pulse), line.place(pulse), _holding(watcher, lambda share: pulse()):
            pulse()
            yield True
    else:
        with line.place(meanwhile, LONGEST_WAIT_SECONDS) as has_come:
            yield has_come


@contextmanager
def _holding(variable: ContextVar[Item], value: Item) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
