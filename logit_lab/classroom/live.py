"""This process's copies of the rooms in use, kept up with the store, and the requests that wait on them."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from sqlalchemy.exc import SQLAlchemyError

from logit_lab.classroom import store as stores
from logit_lab.classroom.limits import Refusal, make_room_for_connections
from logit_lab.classroom.store import Snapshot, Store, Vote
from logit_lab.engine.words import DEFAULT_LANGUAGE
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.model import Lecture

Result = TypeVar("Result")

# How soon a change made by another replica is seen.
WATCH_SECONDS = 0.1
# Between two commits. A commit costs about the same however much it holds.
GATHER_SECONDS = 0.04
IDLE_SECONDS = 60
SWEEP_SECONDS = 3600

_log = logging.getLogger(__name__)


class LiveRoom:
    def __init__(self, snapshot: Snapshot, source: bytes) -> None:
        self.room, self.rounds = snapshot.room, snapshot.rounds
        # A built-in lecture that a later release has changed stays as the class saw it.
        name, stored = self.room.lecture, read_lecture(source)
        self.edition = stored.edition
        is_built_in = name in NAMES and built_in(name, DEFAULT_LANGUAGE).edition == self.edition
        self.own = None if is_built_in else stored
        self.used = time.monotonic()
        # The devices that are known to have joined.
        self.devices: set[str] = set()
        # What every phone is sent, by language, until the next move.
        self.screens: dict[str, bytes] = {}
        self.moved, self.counted = asyncio.Event(), asyncio.Event()
        self.unrecorded: list[tuple[str | Vote, asyncio.Future[Exception | None]]] = []
        self.recording: asyncio.Task[None] | None = None
        self.looking = asyncio.Lock()
        self.next_look: asyncio.Task[None] | None = None

    def lecture(self, language: str) -> Lecture:
        return self.own or built_in(self.room.lecture, language)

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.room.version != self.room.version:
            self.screens = {}
            self.moved.set()
            self.moved = asyncio.Event()
        if snapshot.room.tally_version != self.room.tally_version:
            self.counted.set()
            self.counted = asyncio.Event()
        self.room, self.rounds = snapshot.room, snapshot.rounds

    def release(self) -> None:
        self.moved.set()
        self.counted.set()


class LiveRooms:
    def __init__(self) -> None:
        self._rooms: dict[str, LiveRoom] = {}
        self._loading: dict[str, asyncio.Task[LiveRoom]] = {}
        # One thread, so that snapshots arrive in the order in which they were taken.
        self._thread = ThreadPoolExecutor(1, "rooms")
        self._store: Store | None = None
        self._free_holds = 0
        self._is_stopping = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._free_holds = make_room_for_connections()
        watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watching.cancel()
            self._thread.shutdown(wait=False, cancel_futures=True)

    def release(self) -> None:
        """Answer every held request, and hold no more. The server cannot stop until they have gone."""
        self._is_stopping = True
        for live in self._rooms.values():
            live.release()

    async def in_store(self, work: Callable[[Store], Result]) -> Result:
        """The store is opened when it is first needed, so the dashboard runs without one."""

        def run() -> Result:
            try:
                self._store = self._store or Store(stores.configured_url())
                return work(self._store)
            except (SQLAlchemyError, OSError, ImportError) as error:
                _log.error("The rooms' store failed. Check %s. %s", stores.URL_VARIABLE, error)
                raise Refusal("store_failed") from None

        return await asyncio.wrap_future(self._thread.submit(run))

    async def find(self, code: str) -> LiveRoom:
        if not (live := self._rooms.get(code)):
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            live = await asyncio.shield(self._loading[code])
        live.used = time.monotonic()
        return live

    async def _load(self, code: str) -> LiveRoom:
        try:
            snapshot, source = await self.in_store(lambda store: (store.snapshot(code), store.source(code)))
            if not snapshot:
                raise Refusal("no_room")
            live = self._rooms[code] = await asyncio.to_thread(LiveRoom, snapshot, source)
            return live
        finally:
            del self._loading[code]

    async def change(self, live: LiveRoom, work: Callable[[Store], Result]) -> Result:
        code = live.room.code
        result, snapshot = await self.in_store(lambda store: (work(store), store.snapshot(code)))
        if not snapshot or (snapshot.room.key_hash, snapshot.room.lecture) != (
            live.room.key_hash,
            live.room.lecture,
        ):
            self._forget(live)
            raise Refusal("no_room")
        # The store was lost, and the room has been opened again.
        if snapshot.room.joined < live.room.joined:
            live.devices.clear()
        live.show(snapshot)
        return result

    async def delete(self, live: LiveRoom) -> None:
        await self.in_store(lambda store: store.delete(live.room.code))
        self._forget(live)

    async def refresh(self, live: LiveRoom) -> None:
        """Requests that ask together share one look at the store, taken after they have all asked."""
        if not live.next_look:
            live.next_look = asyncio.create_task(self._look(live))
        await asyncio.shield(live.next_look)

    async def _look(self, live: LiveRoom) -> None:
        async with live.looking:
            live.next_look = None
            await self.change(live, lambda store: None)

    async def record(self, live: LiveRoom, entry: str | Vote) -> None:
        """Whatever arrives during one commit shares the next, so a whole class can answer at once."""
        outcome = asyncio.get_running_loop().create_future()
        live.unrecorded.append((entry, outcome))
        live.recording = live.recording or asyncio.create_task(self._record_all(live))
        if error := await asyncio.shield(outcome):
            raise error.with_traceback(None)

    async def _record_all(self, live: LiveRoom) -> None:
        try:
            while live.unrecorded:
                await self._record_batch(live)
                await asyncio.sleep(GATHER_SECONDS)
        finally:
            live.recording = None

    async def _record_batch(self, live: LiveRoom) -> None:
        batch, live.unrecorded = live.unrecorded, []
        entries = [entry for entry, _ in batch]
        outcomes: Sequence[Exception | None]
        try:
            outcomes = await self.change(live, lambda store: store.record(live.room.code, entries))
        except Exception as error:
            outcomes = [error] * len(batch)
        for (_, waiting), outcome in zip(batch, outcomes, strict=True):
            waiting.set_result(outcome)

    async def hold(self, event: asyncio.Event, seconds: float) -> None:
        """With no connection to spare it returns at once, and the browser asks again a little later."""
        if self._is_stopping or self._free_holds <= 0:
            return
        self._free_holds -= 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await event.wait()
        finally:
            self._free_holds += 1

    async def _watch(self) -> None:
        swept = -float(SWEEP_SECONDS)
        while True:
            await asyncio.sleep(WATCH_SECONDS if self._rooms else 1)
            try:
                if self._store and time.monotonic() > swept + SWEEP_SECONDS:
                    swept = time.monotonic()
                    await self.in_store(Store.sweep)
                await self._catch_up()
            except Refusal:
                await asyncio.sleep(1)

    async def _catch_up(self) -> None:
        for live in list(self._rooms.values()):
            if time.monotonic() > live.used + IDLE_SECONDS:
                self._forget(live)
        if rooms := dict(self._rooms):
            versions = await self.in_store(lambda store: store.tally_versions(list(rooms)))
            for code, live in rooms.items():
                if versions.get(code) != live.room.tally_version:
                    await self.refresh(live)

    def _forget(self, live: LiveRoom) -> None:
        if self._rooms.get(live.room.code) is live:
            del self._rooms[live.room.code]
        live.release()
