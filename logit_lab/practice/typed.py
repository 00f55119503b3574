"""A number as a student types it: 0.43, 0,43, 3/7 or 43%."""

import math
import re

LONGEST = 40

_DECIMAL = r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?"
_FORM = re.compile(rf"({_DECIMAL})\s*(?:/\s*({_DECIMAL})|(%))?", re.IGNORECASE)
# A Chinese keyboard gives wide characters and its own full stop, and a phone turns a hyphen into a dash.
_PLAIN = {0xFEE0 + code: code for code in range(0x21, 0x7F)} | str.maketrans("−–—。⁄", "---./")


def typed_number(text: str) -> float | None:
    """None if it is not one. A comma is always the decimal mark: no answer runs to thousands."""
    form = len(text) <= LONGEST and _FORM.fullmatch(re.sub(r"-\s+", "-", text.translate(_PLAIN).strip()))
    if not form:
        return None
    top, bottom, percent = form.groups()
    divisor = 100 if percent else float((bottom or "1").replace(",", "."))
    value = float(top.replace(",", ".")) / divisor if divisor else math.nan
    return value if math.isfinite(value) else None


def is_within(value: float, target: float, tolerance: float) -> bool:
    """The ends count, though 0.44 − 0.43 is a hair over 0.01 in floating point."""
    return abs(value - target) <= tolerance + 1e-9
