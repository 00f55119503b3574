"""Reaches the rooms' database, and never waits long for it. store.py says what is kept there."""

import asyncio
import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sql
from platformdirs import user_data_path
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from logit_lab.room import limits
from logit_lab.room.limits import Refusal
from logit_lab.room.store import Store

Result = TypeVar("Result")

URL_VARIABLE = "LOGIT_LAB_DATABASE"
CONNECTIONS = 4
# Routers forget an idle connection without telling either end.
CONNECTION_SECONDS = 240

_deadline: ContextVar[float] = ContextVar("deadline")
_log = logging.getLogger(__name__)


def configured_url() -> sql.URL:
    if not (given := os.environ.get(URL_VARIABLE)):
        return sql.URL.create("sqlite", database=str(_default_file()))
    try:
        url = sql.make_url(given.strip())
    except ValueError:
        raise ArgumentError("The address's port is not a number.") from None
    # Hosts hand out both spellings.
    is_postgresql = url.get_backend_name() in ("postgres", "postgresql")
    return url.set(drivername="postgresql+psycopg") if is_postgresql else url


def _default_file() -> Path:
    return user_data_path("logit-lab", appauthor=False) / "rooms.sqlite"


def _engine(url: sql.URL) -> sql.Engine:
    if url.database == str(_default_file()):
        _default_file().parent.mkdir(parents=True, exist_ok=True)
    engine = sql.create_engine(url, hide_parameters=True, pool_recycle=CONNECTION_SECONDS)
    if engine.name == "postgresql":
        from logit_lab.room.postgresql import connect

        @sql.event.listens_for(engine, "do_connect")
        def bounded(dialect: object, record: object, arguments: Any, options: dict[str, Any]) -> object:
            return connect(_deadline.get, *arguments, **options)

    else:

        @sql.event.listens_for(engine, "connect")
        def erasing(connection: Any, record: object) -> None:
            connection.execute("PRAGMA secure_delete = ON")

    return engine


class Database:
    """It is opened when it is first needed, so the dashboard runs without one."""

    def __init__(self) -> None:
        self._store: Store | None = None
        self._opening = threading.Lock()
        self._connections = asyncio.Semaphore(CONNECTIONS)

    def exists(self) -> bool:
        try:
            url = configured_url()
        except ArgumentError:
            return False
        return url.get_backend_name() != "sqlite" or Path(url.database or "").is_file()

    async def run(self, work: Callable[[Store], Result], seconds: float | None = None) -> Result:
        """`work` may be done twice."""
        seconds = seconds or limits.LONGEST_STORE_SECONDS
        deadline, outcome = time.monotonic() + seconds, Future[Result]()

        def settle() -> None:
            if outcome.set_running_or_notify_cancel():
                _deadline.set(deadline)
                try:
                    outcome.set_result(self._do(work))
                except Exception as error:
                    outcome.set_exception(error)

        try:
            async with asyncio.timeout(seconds), self._connections:
                # Python waits for a pool's threads at exit, even for one that is stuck.
                threading.Thread(target=settle, name="rooms", daemon=True).start()
                return await asyncio.wrap_future(outcome)
        except (SQLAlchemyError, OSError, ImportError) as error:
            cause = str(error) or f"It did not answer within {seconds} s."
            _log.error("The rooms' store failed. Check %s. %s", URL_VARIABLE, cause)
            raise Refusal("store_failed") from None

    def _do(self, work: Callable[[Store], Result]) -> Result:
        with self._opening:
            if time.monotonic() > _deadline.get():
                raise TimeoutError
            store = self._store = self._store or Store(_engine(configured_url()))
        try:
            return work(store)
        except DBAPIError as error:
            # The server had closed this connection. Asking beforehand would cost every call a round trip.
            if error.connection_invalidated and time.monotonic() < _deadline.get():
                return work(store)
            raise
