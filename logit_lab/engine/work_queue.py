"""Computations take turns, and long ones report their progress without knowing who is watching."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import TypeVar

from logit_lab.engine.words import Problem

Item = TypeVar("Item")

LONGEST_WAIT_SECONDS = 8
WAIT_SECONDS = 0.2

watcher: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda share: None)
_slow_lock = Lock()
_quick_lock = Lock()


class Busy(Problem):
    """The same request will do once the server has time."""


def tracked(items: Sequence[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        watcher.get()(done / len(items))
        yield item


@contextmanager
def turn() -> Iterator[None]:
    """One at a time: a whole class running experiments at once would exhaust the server's memory."""
    for _ in range(round(LONGEST_WAIT_SECONDS / WAIT_SECONDS)):
        if _slow_lock.acquire(timeout=WAIT_SECONDS):
            break
        watcher.get()(0)
    else:
        raise Busy("busy")
    try:
        yield
    finally:
        _slow_lock.release()


@contextmanager
def quick_turn() -> Iterator[None]:
    """Side by side, runs of small NumPy calls keep passing the GIL to each other, and all finish late.

    Whoever has queued too long goes ahead anyway: a quick view is never refused.
    """
    held = _quick_lock.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if held:
            _quick_lock.release()
