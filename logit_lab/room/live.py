"""This process's copies of the rooms in use, kept up with the store, and the requests that wait on them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from logit_lab.engine.cache import digest
from logit_lab.engine.words import DEFAULT_LANGUAGE
from logit_lab.lecture.built_in import NAMES, built_in
from logit_lab.lecture.file import read_lecture
from logit_lab.lecture.model import Lecture
from logit_lab.room import limits
from logit_lab.room.database import Database
from logit_lab.room.expiry import keep_expiring
from logit_lab.room.limits import Refusal, make_room_for_connections
from logit_lab.room.model import Snapshot, Vote
from logit_lab.room.store import Store

# How soon a change made by another replica is seen.
WATCH_SECONDS = 0.1
# Between two commits. A commit costs about the same however much it holds.
GATHER_SECONDS = 0.04
IDLE_SECONDS = 60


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
        # The page of the slides that was last asked for, with its digest.
        self.page, self.page_turn = ("", b""), asyncio.Lock()
        self.moved, self.counted = asyncio.Event(), asyncio.Event()
        self.unrecorded: list[tuple[str | Vote, asyncio.Future[Exception | None]]] = []
        self.recording: asyncio.Task[None] | None = None
        # Held while the store is asked, so that snapshots are shown in the order in which they were taken.
        self.turn = asyncio.Lock()
        self.is_gone = False
        # The store has not answered, so the counts may be old.
        self.is_stale = False
        self.next_look: asyncio.Task[None] | None = None

    def lecture(self, language: str) -> Lecture:
        return self.own or built_in(self.room.lecture, language)

    def show(self, snapshot: Snapshot) -> None:
        self.is_stale = False
        # The store was lost, and the room has been opened again.
        if snapshot.room.joined < self.room.joined:
            self.devices.clear()
        if snapshot.room.version != self.room.version:
            self.screens = {}
            self.moved.set()
            self.moved = asyncio.Event()
        if snapshot.room.tally_version != self.room.tally_version:
            self.tell_lecturer()
        self.room, self.rounds = snapshot.room, snapshot.rounds

    def tell_lecturer(self) -> None:
        self.counted.set()
        self.counted = asyncio.Event()

    def release(self) -> None:
        self.moved.set()
        self.counted.set()


class LiveRooms:
    def __init__(self) -> None:
        self._rooms: dict[str, LiveRoom] = {}
        self._loading: dict[str, asyncio.Task[LiveRoom]] = {}
        self.database = Database()
        self._free_holds = 0
        self._is_stopping = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._free_holds = make_room_for_connections()
        chores = asyncio.create_task(self._watch()), asyncio.create_task(keep_expiring(self.database))
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()

    def release(self) -> None:
        """Answer every held request, and hold no more. The server cannot stop until they have gone."""
        self._is_stopping = True
        for live in self._rooms.values():
            live.release()

    async def find(self, code: str) -> LiveRoom:
        if not (live := self._rooms.get(code)):
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            live = await asyncio.shield(self._loading[code])
        live.used = time.monotonic()
        return live

    async def _load(self, code: str) -> LiveRoom:
        try:
            found = await self.database.run(lambda store: (store.snapshot(code), store.source(code)))
            live = self._rooms[code] = await asyncio.to_thread(LiveRoom, *found)
            return live
        finally:
            del self._loading[code]

    async def change(self, live: LiveRoom, work: Callable[[Store], Snapshot]) -> None:
        async with _in_time(), live.turn:
            await self._show(live, work)

    async def _show(self, live: LiveRoom, work: Callable[[Store], Snapshot]) -> None:
        try:
            snapshot = await self.database.run(work)
            if not snapshot.room.is_same(live.room):
                raise Refusal("no_room")
        except Refusal as refusal:
            if refusal.reason == "no_room":
                self._forget(live)
            raise
        live.show(snapshot)

    async def delete(self, live: LiveRoom) -> None:
        await self.database.run(lambda store: store.delete(live.room.code))
        self._forget(live)

    async def refresh(self, live: LiveRoom) -> None:
        """Requests that ask together share one look at the store, taken after they have all asked."""
        if not live.next_look:
            live.next_look = asyncio.create_task(self._look(live))
        async with _in_time():
            await asyncio.shield(live.next_look)

    async def _look(self, live: LiveRoom) -> None:
        async with live.turn:
            live.next_look = None
            await self._show(live, lambda store: store.snapshot(live.room.code))

    async def page(self, live: LiveRoom, name: str) -> bytes:
        """A whole class shares one look at the store."""
        if name != live.room.position.page:
            await self.refresh(live)
        async with _in_time(), live.page_turn:
            if name == live.room.position.page != live.page[0]:
                image = await self.database.run(lambda store: store.page(live.room.code))
                live.page = digest(image), image
        if live.room.closed or name != live.page[0]:
            raise Refusal("not_shown")
        return live.page[1]

    async def record(self, live: LiveRoom, entry: str | Vote) -> None:
        """Whatever arrives during one commit shares the next, so a whole class can answer at once."""
        outcome = asyncio.get_running_loop().create_future()
        live.unrecorded.append((entry, outcome))
        live.recording = live.recording or asyncio.create_task(self._record_all(live))
        async with _in_time():
            error = await asyncio.shield(outcome)
        if error:
            raise error.with_traceback(None)

    async def _record_all(self, live: LiveRoom) -> None:
        try:
            while live.unrecorded:
                await self._record_batch(live)
                await asyncio.sleep(GATHER_SECONDS)
        finally:
            live.recording = None

    async def _record_batch(self, live: LiveRoom) -> None:
        outcomes: Sequence[Exception | None] = ()

        def record(store: Store) -> Snapshot:
            nonlocal outcomes
            snapshot, outcomes = store.record(live.room, [entry for entry, _ in batch])
            return snapshot

        async with live.turn:
            batch, live.unrecorded = live.unrecorded, []
            try:
                await self._show(live, record)
            except Exception as error:
                outcomes = [error] * len(batch)
        for (_, waiting), outcome in zip(batch, outcomes, strict=True):
            waiting.set_result(outcome)

    async def hold(self, live: LiveRoom, event: asyncio.Event, seconds: float) -> None:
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
        if live.is_gone:
            raise Refusal("no_room")

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS if self._rooms else 1)
            for live in list(self._rooms.values()):
                if time.monotonic() > live.used + IDLE_SECONDS:
                    self._forget(live)
            try:
                await self._catch_up()
            except Refusal:
                for live in self._rooms.values():
                    live.is_stale = True
                    live.tell_lecturer()
                await asyncio.sleep(1)

    async def _catch_up(self) -> None:
        if not (rooms := dict(self._rooms)):
            return
        stored = await self.database.run(lambda store: store.tally_versions(list(rooms)))
        behind = [
            live
            for code, live in rooms.items()
            if live.is_stale or stored.get(code) != live.room.tally_version
        ]
        # A room that is asking the store itself is about to hear the news.
        looks = [self.refresh(live) for live in behind if not live.turn.locked()]
        await asyncio.gather(*looks, return_exceptions=True)

    def _forget(self, live: LiveRoom) -> None:
        if self._rooms.get(live.room.code) is live:
            del self._rooms[live.room.code]
        live.is_gone = True
        live.release()


@asynccontextmanager
async def _in_time() -> AsyncIterator[None]:
    """For a request that may first have to wait for another's call to the store."""
    try:
        async with asyncio.timeout(limits.LONGEST_STORE_SECONDS + 1):
            yield
    except TimeoutError:
        raise Refusal("store_failed") from None
