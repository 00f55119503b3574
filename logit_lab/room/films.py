"""Films for phones: the lecturer's, and those that a student can reach from it by touch."""

import asyncio
import gzip
import json
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import product
from urllib.parse import parse_qsl

from logit_lab.engine.cache import ByteCache, digest
from logit_lab.engine.settings import Presets
from logit_lab.lecture.model import Lecture, Query
from logit_lab.room.limits import MOST_WAITING_FILMS, Rate, Refusal
from logit_lab.room.model import Position
from logit_lab.room.screen import shown_query
from logit_lab.viewer.delivery import delivery, needing_a_film, setting_rules

CACHE_BYTES = 10_000_000

# The zipped delivery, and whether it is worth keeping.
Made = tuple[bytes, bool]
IsWanted = Callable[[], Awaitable[bool]]


def may_have(lecture: Lecture, position: Position, asked: Query, by_touch: bool) -> bool:
    """Whether this is the lecturer's film, or else one that the moment's controls and handles lead to."""
    moment = lecture.moments[position.index]
    if not moment.view or (shown := shown_query(moment, position)) is None:
        return False
    view, shown = moment.view, needing_a_film(moment.view, shown)
    if asked == shown or not by_touch:
        return asked == shown
    rules = setting_rules(view)
    touched = {*moment.controls, "edits", *(setting.key for setting in view.dragged)}
    lost = {key for cause in touched & rules.keys() for key in rules[cause]["resets"]}
    presets = [s for s in view.widgets if isinstance(s, Presets) and s.key in moment.controls]
    starts = [shown, *(needing_a_film(view, dict(parse_qsl(q))) for s in presets for _, q in s.queries)]

    def leads_there(start: Query) -> bool:
        differing = {key for key in {*start, *asked} if start.get(key) != asked.get(key)}
        return differing <= touched | (lost - asked.keys())

    return any(map(leads_there, starts))


@dataclass(frozen=True)
class Order:
    lecture: Lecture
    index: int
    query: Query
    language: str
    is_preview: bool = False

    @property
    def name(self) -> str:
        return digest(
            self.lecture.digest, self.index, sorted(self.query.items()), self.language, self.is_preview
        )

    @property
    def is_slow(self) -> bool:
        view = self.lecture.moments[self.index].view
        return bool(view and view.slow)

    def make(self) -> Made:
        moment = self.lecture.moments[self.index]
        found = delivery(
            moment.request(self.query, self.language), moment.controls, ByteCache(0), self.is_preview
        )
        zipped = gzip.compress(json.dumps(found, separators=(",", ":")).encode(), 6, mtime=0)
        return zipped, not found.get("passing")


@dataclass
class _Queue:
    """One room's orders in a lane, by name, each with the requests that wait for it."""

    jobs: dict[str, tuple[asyncio.Task[Made | None], list[IsWanted]]] = field(default_factory=dict)
    head: asyncio.Lock = field(default_factory=asyncio.Lock)


class _Lane:
    """Makes one film at a time. Only the head of each room's queue waits for it, so rooms take turns."""

    def __init__(self, zipped: ByteCache) -> None:
        self._zipped, self._turn, self._thread = zipped, asyncio.Lock(), ThreadPoolExecutor(1, "films")
        self._queues: dict[str, _Queue] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._queues)

    def orders_of(self, room: str) -> Collection[str]:
        return self._queues[room].jobs if room in self._queues else ()

    async def get(self, room: str, order: Order, is_wanted: IsWanted) -> Made | None:
        queue = self._queues.setdefault(room, _Queue())
        if order.name not in queue.jobs:
            queue.jobs[order.name] = asyncio.create_task(self._make(room, queue, order)), []
        job, waiting = queue.jobs[order.name]
        waiting.append(is_wanted)
        return await asyncio.shield(job)

    async def _make(self, room: str, queue: _Queue, order: Order) -> Made | None:
        try:
            async with queue.head, self._turn:
                # Another room may have had it made meanwhile.
                if kept := self._zipped.get(order.name):
                    return kept, True
                for is_wanted in queue.jobs[order.name][1]:
                    if await is_wanted():
                        zipped, lasts = await asyncio.wrap_future(self._thread.submit(order.make))
                        if lasts:
                            self._zipped.put(order.name, zipped)
                        return zipped, lasts
                return None
        finally:
            del queue.jobs[order.name]
            if not queue.jobs:
                del self._queues[room]


class Films:
    """Each is made once. The lecturer's never waits behind a student's, nor a quick one behind a slow."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._zipped = rate, ByteCache(CACHE_BYTES)
        self._lanes = {kind: _Lane(self._zipped) for kind in product((False, True), repeat=2)}
        self._for_previews = _Lane(self._zipped)

    async def get(self, room: str, order: Order, student: str | None, is_wanted: IsWanted) -> Made:
        """It is not made if, when its turn comes, none of the requests for it `is_wanted`."""
        if zipped := self._zipped.get(order.name):
            return zipped, True
        lane = self._lanes[bool(student), order.is_slow]
        if order.is_preview:
            lane = self._for_previews
            if lane.is_busy:
                raise Refusal("too_often")
        elif student and order.name not in (waiting := lane.orders_of(room)):
            self._rate.spend(student)
            if len(waiting) >= MOST_WAITING_FILMS:
                raise Refusal("too_often")
        if not (made := await lane.get(room, order, is_wanted)):
            raise Refusal("not_shown")
        return made
