"""Lets a long computation report its progress without knowing who is watching."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

watcher: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda share: None)


def tracked(items: Sequence[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        watcher.get()(done / len(items))
        yield item
