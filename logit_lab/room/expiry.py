"""Deletes the rooms whose time is up. A clock that is put right is not time that has passed."""

import asyncio
import time
from contextlib import suppress

from logit_lab.room.database import Database
from logit_lab.room.limits import Refusal

TICK_SECONDS = 1
SMALLEST_JUMP_SECONDS = 60
# The clock may have been set while the server was down. A lecturer's page has this long to claim its room.
GRACE_SECONDS = 300
SWEEP_SECONDS = 3600
RETRY_SECONDS = 30
LONGEST_SWEEP_SECONDS = 60


class Expiry:
    def __init__(self, database: Database) -> None:
        self._database = database
        # What the clock read, less the time that has really passed, when the store last agreed with it.
        self._offset = time.time() - time.monotonic()
        self._next_sweep = time.monotonic() + GRACE_SECONDS

    async def keep(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            with suppress(Refusal):
                await self._tick()
                continue
            await asyncio.sleep(RETRY_SECONDS)

    async def _tick(self) -> None:
        # One reading serves both steps, so that no jump can come between them.
        now, running = time.time(), time.monotonic()
        jump = round(now - running - self._offset)
        if abs(jump) >= SMALLEST_JUMP_SECONDS:
            if self._database.exists():
                await self._database.run(lambda store: store.follow_clock(jump))
            self._offset += jump
        if running >= self._next_sweep:
            if self._database.exists():
                await self._database.run(lambda store: store.sweep(now), LONGEST_SWEEP_SECONDS)
            self._next_sweep = running + SWEEP_SECONDS
