"""Every limit on rooms, and the refusal of whatever goes past one."""

import sys
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import TypeVar

from logit_lab.lecture.document import LARGEST_FILE

Value = TypeVar("Value")

LARGEST_BODY = 16_000
# JSON doubles a backslash or a quotation mark.
LARGEST_OPENING = 2 * LARGEST_FILE + LARGEST_BODY
LONGEST_UPLOAD_SECONDS = 30
LONGEST_HOLD_SECONDS = 20

MOST_ROOMS = 1000
MOST_DEVICES = 2000
MOST_ROOM_BYTES = 20_000_000
MOST_STORED_BYTES = 500_000_000
# From the lecturer's last move.
LIFE_SECONDS = 7 * 24 * 3600

MOST_WRONG_CODES = 100
GUESSING_SECONDS = 600
MOST_WAITING_FILMS = 20
MOST_REMEMBERED = 20_000

# The most that macOS grants.
WANTED_OPEN_FILES = 10_240
SPARE_OPEN_FILES = 128

STATUSES = {
    "malformed": 400,
    "wrong_key": 403,
    "not_joined": 403,
    "no_room": 404,
    "not_shown": 404,
    "too_slow": 408,
    "code_taken": 409,
    "vote_closed": 409,
    "closed": 409,
    "other_edition": 409,
    "too_large": 413,
    "too_often": 429,
    "too_many_rooms": 429,
    "guessing": 429,
    "room_full": 503,
    "store_full": 503,
    "store_failed": 503,
    "store_newer": 503,
}


class Refusal(Exception):
    """Its words are `refused.<reason>` in room.toml."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason, self.status = reason, STATUSES[reason]


@dataclass
class Rate:
    """Each caller may make `burst` requests at once, and earns them back at `per_second`."""

    per_second: float
    burst: int
    reason: str = "too_often"
    _paid_off: OrderedDict[str, float] = field(default_factory=OrderedDict)

    def spend(self, caller: str) -> None:
        now = time.monotonic()
        paid_off = max(now, self._paid_off.get(caller, now)) + 1 / self.per_second
        if paid_off - now > (self.burst + 0.5) / self.per_second:
            raise Refusal(self.reason)
        _remember(self._paid_off, caller, paid_off)


@dataclass
class Rates:
    """A class shares one address, so phones are told apart by device."""

    device: Rate = field(default_factory=lambda: Rate(10, 40))
    device_films: Rate = field(default_factory=lambda: Rate(4, 20))
    lecturer: Rate = field(default_factory=lambda: Rate(30, 100))
    results: Rate = field(default_factory=lambda: Rate(0.5, 10))
    openings: Rate = field(default_factory=lambda: Rate(1 / 60, 60, "too_many_rooms"))


class Guesses:
    """An address may try only so many wrong codes. One that it has had right always works, so that a
    student who guesses cannot lock out the class."""

    def __init__(self) -> None:
        self._wrong: OrderedDict[str, tuple[float, set[int]]] = OrderedDict()
        self._right: OrderedDict[str, None] = OrderedDict()

    def allow(self, address: str, code: str) -> None:
        if f"{address} {code}" not in self._right and len(self._tried(address)[1]) >= MOST_WRONG_CODES:
            raise Refusal("guessing")

    def hit(self, address: str, code: str) -> None:
        _remember(self._right, f"{address} {code}", None)

    def miss(self, address: str, code: str) -> None:
        until, codes = self._tried(address)
        _remember(self._wrong, address, (until, codes | {int(code)}))

    def _tried(self, address: str) -> tuple[float, set[int]]:
        tried, now = self._wrong.get(address), time.monotonic()
        return tried if tried and tried[0] > now else (now + GUESSING_SECONDS, set())


def _remember(memory: OrderedDict[str, Value], key: str, value: Value) -> None:
    memory[key] = value
    memory.move_to_end(key)
    if len(memory) > MOST_REMEMBERED:
        memory.popitem(last=False)


def make_room_for_connections() -> int:
    """Raise the limit on open files, which is 256 on macOS. Returns how many requests may be held."""
    if sys.platform == "win32":
        return WANTED_OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = WANTED_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_OPEN_FILES)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    # A phone keeps a second connection, for its answers and films.
    return (allowed - SPARE_OPEN_FILES) // 2
