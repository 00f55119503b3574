"""Ctrl-C ends a command without a traceback."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def ends_at_once() -> None:
    """Catching KeyboardInterrupt would not do: an import can swallow it, or turn it into another error."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def tidies_up() -> Iterator[None]:
    """For work that has something to undo, such as a file that is half written."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        signal.signal(signal.SIGINT, before)
