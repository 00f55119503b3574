"""Numbers such as 999, −9, or 0 among words, that stand for a missing value."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...messages import Message
from ..columns import FEW_VALUES
from ..report import listed
from ..words import means
from .evidence import Evidence
from .record import Guess, ask

_HIGH_CODE = re.compile(r"9|9+[6-9]|9{2,}\.9+|8{2,}|7{2,}")
_LOW_CODE = re.compile(r"-(?:[1-9]|9+[6-9]|9{2,}\.9+|8{2,}|7{2,})")
_FILLER = re.compile(r"(?:0|-1|-?9+)(?:[.,]0+)?")
_FEWEST_ROWS = 10


def guess_missing_codes(evidence: Evidence) -> Iterator[Guess]:
    fillers = {}
    for name in evidence.table.names:
        column = evidence.column(name)
        if name in evidence.options.get("missing", ()) or means(name, "count"):
            continue
        if not column.is_numeric:
            digits = [value for value in evidence.values(name) if re.search("[0-9]", value)]
            if len(digits) == 1 < len(evidence.values(name)) - 1 and _FILLER.fullmatch(digits[0]):
                fillers[name] = digits
        elif codes := _codes(column.numbers[column.usable]):
            reason = Message("guess_missing", column=name, codes=listed(codes))
            yield Guess(f"missing:{name}", {"missing": {name: codes}}, reason)
    if fillers:
        words = Message("ask_filler", columns=listed(list(fillers)), cell=next(iter(fillers.values()))[0])
        kept = {"missing": {name: list[str]() for name in fillers}}
        yield ask("filler", words, answer_missing={"missing": fillers}, answer_category=kept)


def _codes(numbers: NDArray[np.float64]) -> list[float]:
    """A code looks like one, and lies at an end of the column, apart from all the real values."""
    values, counts = np.unique(numbers, return_counts=True)
    low, high = _code_like(values, _LOW_CODE), _code_like(values[::-1], _HIGH_CODE)
    # A real value may look like a code too, as an age of 88 does below the code 999.
    high = next((n for n in range(high, 0, -1) if _are_codes(values[low:][::-1], counts[low:][::-1], n)), 0)
    real = len(values) - high
    low = next((n for n in range(low, 0, -1) if _are_codes(values[:real], counts[:real], n)), 0)
    return [int(code) if code % 1 == 0 else float(code) for code in (*values[:low], *values[real:])]


def _code_like(values: NDArray[np.float64], pattern: re.Pattern[str]) -> int:
    """How many of the first values look like codes."""
    return next((n for n, value in enumerate(values) if n == 4 or not pattern.fullmatch(f"{value:.15g}")), 0)


def _are_codes(values: NDArray[np.float64], counts: NDArray[np.int64], n: int) -> bool:
    """Whether the first `n` values, from either end, lie apart from the others."""
    real, times, code = values[n:], counts[:n].sum(), values[n - 1]
    if len(real) < 2 or counts.sum() < max(_FEWEST_ROWS, 2 * times):
        return False
    if code == 9:  # after a short scale of answers
        return bool(times > 1 and real[0] <= 5 and (np.diff(real) == -1).all())
    if code > 0:
        return bool(code - real[0] > np.ptp(real) * (0.5 if times > 2 else 3))
    if code <= -77:
        return bool(real[0] >= 0 or real[0] - code > np.ptp(real))
    # −1 is often the end of a scale. As a code, it has no neighbours or outnumbers them.
    neighbours = counts[n:][real <= 1].sum()
    is_apart = code <= -7 or neighbours == 0 or (len(real) > FEW_VALUES and times > 2 * neighbours)
    return bool(real[0] >= 0 and times > 1 and is_apart)
