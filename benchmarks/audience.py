"""Simulated visitors, and the record of how the server answered them."""

import asyncio
import io
import time
from collections import Counter
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np
from websockets.exceptions import WebSocketException

from benchmarks.hand import Hand
from benchmarks.tab import Tab, WrongAnswer, new_tab

ARRIVAL_SECONDS = 10
# How far a slider strays from its default, in stops. Moves add up, so most settings are new to the server.
REACH = 3
UPLOAD_SHAPE = (2000, 5)


@dataclass
class Record:
    """Times are in seconds."""

    arrivals: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)
    uploads: list[float] = field(default_factory=list)
    new_settings: int = 0
    previews: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)


@dataclass
class Audience:
    url: str
    paths: Sequence[str]
    # The kind of element that every answer must contain.
    picture: str
    every: float
    # The mean length of a visit, if visitors come and go.
    stay: float | None = None
    uploading: float = 0.0
    # Whether each release ends a sweep, with its previews.
    sweeps: bool = False
    record: Record = field(default_factory=Record)
    seen: set[tuple[object, ...]] = field(default_factory=set)

    async def warm_up(self) -> None:
        for path in self.paths:
            async with new_tab(self.url) as tab:
                await tab.open(path)

    async def attend(self, visitors: int, seconds: float) -> None:
        end = time.monotonic() + seconds
        await asyncio.gather(*(self._seat(number, end) for number in range(visitors)))

    async def _seat(self, number: int, end: float) -> None:
        """Whoever leaves, or meets an error, is replaced."""
        random, path = Random(number), self.paths[number % len(self.paths)]
        await asyncio.sleep(random.uniform(0, ARRIVAL_SECONDS))
        while (now := time.monotonic()) < end:
            leaving = min(end, now + self.stay * random.uniform(0.5, 1.5)) if self.stay else end
            try:
                async with new_tab(self.url) as tab:
                    await self._visit(tab, path, random, leaving)
            except (WrongAnswer, WebSocketException, OSError) as error:
                self.record.errors[f"{path}: {error!r}"] += 1
                await asyncio.sleep(self.every)

    async def _visit(self, tab: Tab, path: str, random: Random, leaving: float) -> None:
        due = time.monotonic() + self.every
        self.record.arrivals.append(await self._timed(tab, tab.open(path)))
        owner = None
        if random.random() < self.uploading:
            owner = random.getrandbits(32)
            await self._upload(tab, owner)
        defaults = {slider.id: slider.stop for slider in tab.sliders}
        hand = Hand(tab, self.record.previews)
        while due < leaving and tab.sliders:
            await asyncio.sleep(due - time.monotonic())
            due = max(due, time.monotonic()) + self.every
            slider = random.choice(tab.sliders)
            default = defaults.setdefault(slider.id, slider.stop)
            stops = [s for s in range(len(slider.values)) if abs(s - default) <= REACH and s != slider.stop]
            stop = random.choice(stops)
            if self.sweeps:
                await hand.sweep(slider, random.randrange(len(slider.values)), stop)
            seconds = await self._timed(tab, tab.move(slider, stop))
            setting = (path, owner, *(slider.stop for slider in tab.sliders))
            self.record.moves.append(seconds)
            self.record.new_settings += setting not in self.seen
            self.seen.add(setting)
            if self.sweeps:
                await hand.rest(next(moved for moved in tab.sliders if moved.id == slider.id))
        await asyncio.sleep(leaving - time.monotonic())

    async def _upload(self, tab: Tab, seed: int) -> None:
        """Bring a table that no one else has, and go on to train on it."""
        await tab.open("/your_data")
        self.record.uploads.append(await self._timed(tab, tab.upload("marks.csv", table(seed))))
        if "page_link" not in tab.drawn:
            raise WrongAnswer("the upload was not accepted")
        await tab.open("/binary?view=train&data=upload")

    async def _timed(self, tab: Tab, action: Awaitable[None]) -> float:
        """Until the picture's message arrives."""
        start = time.perf_counter()
        await action
        if self.picture not in tab.drawn:
            raise WrongAnswer("no picture")
        return tab.drawn[self.picture] - start


def table(seed: int) -> bytes:
    random = np.random.default_rng(seed)
    X = random.normal(size=UPLOAD_SHAPE)
    y = X.sum(axis=1) + random.logistic(size=len(X)) > 0
    header, text = ",".join([*(f"x{i}" for i in range(X.shape[1])), "label"]), io.BytesIO()
    np.savetxt(text, np.column_stack([X, y]), fmt="%.4g", delimiter=",", header=header, comments="")
    return text.getvalue()
