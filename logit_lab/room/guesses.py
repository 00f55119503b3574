"""Slows the guessing of codes, without keeping out a class that shares the guesser's address."""

import time
from collections import OrderedDict
from math import inf

from logit_lab.room import limits
from logit_lab.room.limits import Rate, Refusal, remember


class Guesses:
    """An address pays for each new code before it is looked up, and is paid back if it was right.

    Once it has spent all, each try that it earns goes to the code that has been asked for most. A guesser
    needs ever new codes, while a class's phones all keep asking for the same one.
    """

    def __init__(self) -> None:
        self._tries = Rate(limits.MOST_WRONG_CODES / limits.GUESSING_SECONDS, limits.MOST_WRONG_CODES)
        # By address and code: until when it may be looked up, and how often it has been turned away.
        self._paid_until: OrderedDict[str, float] = OrderedDict()
        self._refusals: OrderedDict[str, int] = OrderedDict()
        self._favourites: OrderedDict[str, str] = OrderedDict()

    def allow(self, address: str, code: str) -> None:
        if self._is_paid(asked := f"{address} {code}"):
            return
        remember(self._refusals, asked, self._refusals.get(asked, 0) + 1)
        favourite = self._favourites.pop(address, asked)
        favourite = max(asked, favourite, key=lambda name: self._refusals.get(name, 0))
        if self._tries.affords(address):
            del self._refusals[favourite]
            remember(self._paid_until, favourite, time.monotonic() + limits.GUESSING_SECONDS)
        else:
            remember(self._favourites, address, favourite)
        if not self._is_paid(asked):
            raise Refusal("guessing")

    def hit(self, address: str, code: str) -> None:
        """From now on this code always works from this address."""
        if self._paid_until.get(asked := f"{address} {code}", inf) < inf:
            self._tries.refund(address)
        remember(self._paid_until, asked, inf)

    def _is_paid(self, asked: str) -> bool:
        return self._paid_until.get(asked, -inf) > time.monotonic()
