"""A hand on a slider, which asks for previews as viewer/web/sweep.js and dashboard/web/previews.js do."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Any

import numpy as np

from benchmarks.tab import Tab
from benchmarks.widgets import Slider

HOVER_SECONDS, HOLD_SECONDS, FRAMES = 0.3, 1.0, 30
REACH, LEADS = 4, (1, 1.5, 2, 2.5)
RETRY_SECONDS = (0.3, 0.7, 1.5, 3.0)

Query = dict[str, str]


class Hand:
    """`counts` has the calls that were "answered" and "refused", and the "films" that came."""

    def __init__(self, tab: Tab, counts: Counter[str]) -> None:
        self.tab, self.counts = tab, counts
        self.kept: list[Query] = []
        self.queries: list[Query] = []
        self.thumb = self.asked = self.refusals = 0
        self.is_held = False

    async def sweep(self, slider: Slider, turning: int, end: int) -> None:
        """Hover, and then drag to one stop and back to another, where the caller lets go."""
        self._approach(slider)
        fetching = asyncio.create_task(self._fetch())
        try:
            await asyncio.sleep(HOVER_SECONDS)
            self.is_held = True
            for place in np.interp(range(FRAMES + 1), (0, FRAMES / 2, FRAMES), (slider.stop, turning, end)):
                has_moved, self.thumb = round(place) != self.thumb, round(place)
                if has_moved and fetching.done():
                    fetching.result()
                    fetching = asyncio.create_task(self._fetch())
                await asyncio.sleep(HOLD_SECONDS / FRAMES)
        finally:
            self.is_held = False
            fetching.cancel()
            with suppress(asyncio.CancelledError):
                await fetching

    async def rest(self, slider: Slider) -> None:
        """After the release, the neighbours of the new notch are fetched."""
        self._approach(slider)
        await self._fetch()

    def _approach(self, slider: Slider) -> None:
        screen = self.tab.followed
        control = screen["controls"][slider.name]
        texts = [f"{float(str(value).replace(',', '')):.7g}" for value in slider.values]
        self.queries = [_slid_to(screen, control, text) for text in texts]
        self.thumb = self.asked = slider.stop
        self.refusals = 0
        self.kept.append(self.queries[slider.stop])

    def _wishes(self) -> list[Query]:
        thumb, last, moved = self.thumb, len(self.queries) - 1, self.thumb - self.asked
        kept = {place for place, query in enumerate(self.queries) if query in self.kept}
        ahead = [min(max(thumb + round(lead * moved), 0), last) for lead in LEADS]
        uncovered = [place for place in ahead if all(abs(place - k) > abs(moved) // 4 for k in kept)]
        around = [thumb + side * far for far in range(1, REACH + 1) for side in (1, -1)]
        wanted, most = ([*uncovered, thumb], 4) if abs(moved) > 1 else ([thumb, *ahead], 2)
        places = [
            place for place in dict.fromkeys(wanted + around) if 0 <= place <= last and place not in kept
        ]
        return [self.queries[place] for place in places[:most]]

    async def _fetch(self) -> None:
        while wishes := self._wishes():
            self.asked = self.thumb
            found = await self.tab.call("films", name=self.tab.followed["name"], queries=wishes)
            came = [query for query, one in zip(wishes, found, strict=False) if not one.get("passing")]
            self.kept += came
            self.counts.update({"answered" if came else "refused": 1, "films": len(came)})
            self.refusals = 0 if came else self.refusals + 1
            if self.refusals and not self.is_held:
                break
            if self.refusals:
                await asyncio.sleep(RETRY_SECONDS[min(self.refusals, len(RETRY_SECONDS)) - 1])


def _slid_to(screen: dict[str, Any], control: dict[str, Any], notch: str) -> Query:
    query, rules, parts = screen["query"], screen["rules"], list(control["parts"] or [""])
    if notch != control["value"]:
        parts[control["place"]] = notch
        query = {key: text for key, text in query.items() if key not in rules[control["key"]]["resets"]}
        query[control["key"]] = ",".join(parts)
    return {key: text for key, text in query.items() if not rules[key]["live"]}
