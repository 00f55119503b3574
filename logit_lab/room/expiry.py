"""Deletes the rooms whose time is up. A clock that is put right is not time that has passed."""

import asyncio
import time
from functools import partial

from logit_lab.room.database import Database
from logit_lab.room.limits import Refusal
from logit_lab.room.store import Store

TICK_SECONDS = 1
SMALLEST_JUMP_SECONDS = 60
# The clock may have been set while the server was down. A lecturer's page has this long to claim its room.
GRACE_SECONDS = 300
SWEEP_SECONDS = 3600
RETRY_SECONDS = 30
LONGEST_SWEEP_SECONDS = 60


async def keep_expiring(database: Database) -> None:
    # What the clock read, less the time that has really passed, when the store last agreed with it.
    offset = time.time() - time.monotonic()
    next_sweep = time.monotonic() + GRACE_SECONDS
    while True:
        await asyncio.sleep(TICK_SECONDS)
        # One reading serves both steps, so that no jump can come between them.
        now, running = time.time(), time.monotonic()
        try:
            if abs(jump := round(now - running - offset)) >= SMALLEST_JUMP_SECONDS:
                if database.exists():
                    await database.run(partial(Store.follow_clock, jump=jump))
                offset += jump
            if running >= next_sweep:
                if database.exists():
                    await database.run(partial(Store.sweep, now=now), LONGEST_SWEEP_SECONDS)
                next_sweep = running + SWEEP_SECONDS
        except Refusal:
            await asyncio.sleep(RETRY_SECONDS)
