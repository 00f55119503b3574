"""Numbers such as 999 and −9 that stand for a missing value."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...messages import Message
from ..columns import FEW_VALUES
from ..report import listed
from ..words import means
from .evidence import Evidence
from .record import Guess

_HIGH_CODE = re.compile(r"9|9+[6-9]|9{2,}\.9+|8{2,}|7{2,}")
_LOW_CODE = re.compile(r"-(?:[1-9]|9+[6-9]|9{2,}\.9+|8{2,}|7{2,})")
_FEWEST_ROWS = 10


def guess_missing_codes(evidence: Evidence) -> Iterator[Guess]:
    for name in evidence.table.names:
        column = evidence.column(name)
        if name in evidence.options.get("missing", ()) or not column.is_numeric or means(name, "count"):
            continue
        if codes := _codes(column.numbers[column.usable]):
            reason = Message("guess_missing", column=name, codes=listed(codes))
            yield Guess(f"missing:{name}", {"missing": {name: codes}}, reason)


def _codes(numbers: NDArray[np.float64]) -> list[float]:
    """A code looks like one, and lies at an end of the column, apart from all the real values."""
    values, counts = np.unique(numbers, return_counts=True)
    if len(numbers) < _FEWEST_ROWS:
        return []
    low, high = _code_like(values, _LOW_CODE), _code_like(values[::-1], _HIGH_CODE)
    # A real value may look like a code too, as an age of 88 does below the code 999.
    high = next((n for n in range(high, 0, -1) if _are_high_codes(values[low:], counts[low:], n)), 0)
    real = len(values) - high
    low = next((n for n in range(low, 0, -1) if _are_low_codes(values[:real], counts[:real], n)), 0)
    return [int(code) if code % 1 == 0 else float(code) for code in (*values[:low], *values[real:])]


def _code_like(values: NDArray[np.float64], pattern: re.Pattern[str]) -> int:
    """How many of the first values look like codes."""
    return next((n for n, value in enumerate(values) if n == 4 or not pattern.fullmatch(f"{value:.15g}")), 0)


def _are_high_codes(values: NDArray[np.float64], counts: NDArray[np.int64], n: int) -> bool:
    real, times = values[:-n], counts[-n:].sum()
    if len(real) < 2 or times > counts.sum() / 2:
        return False
    gap, span = values[-n] - real[-1], np.ptp(real)
    if values[-n] == 9:  # after a short scale of answers
        return bool(times > 1 and real[-1] <= 5 and (np.diff(real) == 1).all())
    return bool(gap > (span / 2 if times > 2 else 3 * span))


def _are_low_codes(values: NDArray[np.float64], counts: NDArray[np.int64], n: int) -> bool:
    real, times, code = values[n:], counts[:n].sum(), values[n - 1]
    if len(real) < 2 or times > counts.sum() / 2:
        return False
    if code <= -77:
        return bool(real[0] >= 0 or real[0] - code > np.ptp(real))
    if real[0] < 0 or times < 2:
        return False
    # −1 is often the end of a scale. As a code, it has no neighbours or outnumbers them.
    neighbours = counts[n:][real <= 1].sum()
    return bool(code <= -7 or neighbours == 0 or (len(real) > FEW_VALUES and times > 2 * neighbours))
