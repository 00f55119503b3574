"""A PostgreSQL connection with a deadline. A silent server enforces no time limit of its own."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from logit_lab.room import limits

Result = TypeVar("Result")


class _Connection(psycopg.Connection[Any]):
    deadline: Callable[[], float]

    def wait(self, gen: PQGen[Result], *arguments: Any, **options: Any) -> Result:
        try:
            return super().wait(self._in_time(gen), *arguments, **options)
        except TimeoutError:
            self.close()
            raise psycopg.OperationalError("The server did not answer in time.") from None

    def _in_time(self, exchange: PQGen[Result]) -> PQGen[Result]:
        """psycopg resumes an exchange ten times a second, even if nothing has arrived."""
        ready: Any = None
        while time.monotonic() < self.deadline():
            try:
                awaited = exchange.send(ready)
            except StopIteration as end:
                return end.value
            ready = yield awaited
        raise TimeoutError


def connect(deadline: Callable[[], float], *arguments: Any, **options: Any) -> psycopg.Connection[Any]:
    seconds = limits.LONGEST_STORE_SECONDS
    # Preparing a statement costs a round trip, and some hosts' poolers cannot follow it.
    ours: dict[str, Any] = {"connect_timeout": seconds, "prepare_threshold": None, "autocommit": True}
    connection = _Connection.connect(*arguments, **ours | options)
    connection.deadline = deadline
    # Or a replica that is cut off in the middle of a change would keep its room locked for hours.
    connection.execute(f"SET idle_in_transaction_session_timeout = '{seconds}s'")
    connection.autocommit = False
    return connection
