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
# A page of the slides, at a phone's size. A move carries it in base 64.
LARGEST_PAGE = 250_000
LARGEST_MOVE = 4 * LARGEST_PAGE // 3 + 2 * LARGEST_BODY
LONGEST_UPLOAD_SECONDS = 30
LONGEST_HOLD_SECONDS = 20
# A browser gives up after 10 s, and can then only blame the network.
LONGEST_STORE_SECONDS = 6

MOST_ROOMS = 1000
MOST_DEVICES = 2000
# What a device or an answer is counted as, with its index.
ROW_BYTES = 200
MOST_ROOM_BYTES = 20_000_000
# Past this no room opens. Those that are open go on, each to its own bound.
MOST_STORED_BYTES = 500_000_000
# From the lecturer's last move.
LIFE_SECONDS = 7 * 24 * 3600

MOST_WRONG_CODES = 100
GUESSING_SECONDS = 600
# Of those that students ask for, in one room.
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

    def affords(self, caller: str) -> bool:
        """If so, one request is charged."""
        now = time.monotonic()
        paid_off = max(now, self._paid_off.get(caller, now)) + 1 / self.per_second
        if is_within := paid_off - now <= (self.burst + 0.5) / self.per_second:
            remember(self._paid_off, caller, paid_off)
        return is_within

    def spend(self, caller: str) -> None:
        if not self.affords(caller):
            raise Refusal(self.reason)

    def refund(self, caller: str) -> None:
        if caller in self._paid_off:
            self._paid_off[caller] -= 1 / self.per_second


@dataclass
class Rates:
    """A class shares one address, so phones are told apart by device."""

    device: Rate = field(default_factory=lambda: Rate(10, 40))
    device_films: Rate = field(default_factory=lambda: Rate(4, 20))
    previews: Rate = field(default_factory=lambda: Rate(30, 60))
    lecturer: Rate = field(default_factory=lambda: Rate(30, 100))
    results: Rate = field(default_factory=lambda: Rate(0.5, 10))
    openings: Rate = field(default_factory=lambda: Rate(1 / 60, 60, "too_many_rooms"))


def remember(memory: OrderedDict[str, Value], key: str, value: Value) -> None:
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
