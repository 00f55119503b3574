"""Films for phones: the lecturer's, and those that a student can reach from it by touch."""

import asyncio
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl

from logit_lab.classroom.limits import MOST_WAITING_FILMS, Rate, Refusal
from logit_lab.classroom.screen import shown_query
from logit_lab.classroom.store import Position
from logit_lab.engine.cache import ByteCache, digest
from logit_lab.engine.settings import Presets
from logit_lab.lecture.model import Lecture, Moment, Query
from logit_lab.viewer.delivery import delivery, needing_a_film, setting_rules

CACHE_BYTES = 10_000_000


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


class Films:
    """Each is made and zipped once. The lecturer's never waits behind those that students ask for."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._zipped = ByteCache(CACHE_BYTES)
        self._making: dict[str, asyncio.Future[tuple[bytes, bool]]] = {}
        self._for_class = ThreadPoolExecutor(1, "class-films")
        self._for_students = ThreadPoolExecutor(1, "student-films")

    async def get(
        self, lecture: Lecture, index: int, query: Query, language: str, student: str | None
    ) -> tuple[bytes, bool]:
        """The zipped delivery, and whether it is worth keeping."""
        name = digest(lecture.digest, index, sorted(query.items()), language)
        if zipped := self._zipped.get(name):
            return zipped, True
        if name not in self._making:
            if student:
                self._rate.spend(student)
                if len(self._making) >= MOST_WAITING_FILMS:
                    raise Refusal("too_often")
            thread = self._for_students if student else self._for_class
            work = thread.submit(self._make, name, lecture.moments[index], query, language)
            self._making[name] = asyncio.wrap_future(work)
            self._making[name].add_done_callback(lambda _: self._making.pop(name))
        return await asyncio.shield(self._making[name])

    def _make(self, name: str, moment: Moment, query: Query, language: str) -> tuple[bytes, bool]:
        found = delivery(moment.request(query, language), moment.controls, ByteCache(0))
        zipped = gzip.compress(json.dumps(found, separators=(",", ":")).encode(), 6, mtime=0)
        if lasts := not found.get("passing"):
            self._zipped.put(name, zipped)
        return zipped, lasts
