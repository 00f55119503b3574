"""Numbers as a student meets them on paper."""

import math
from random import Random


def tenths(random: Random, low: float, high: float) -> float:
    """Never 0."""
    return random.choice([k for k in range(round(10 * low), round(10 * high) + 1) if k]) / 10


def factor(value: float) -> str:
    return f"({value:g})" if value < 0 else f"{value:g}"


def printed(value: float, places: int) -> float:
    """Rounded as by hand, with a half going up. Each line of working goes on from these figures."""
    return round(float(value) + math.copysign(1e-10, value), places) + 0
