"""What a table's owner probably means. Reading never depends on this: every guess is an ordinary option."""

from collections.abc import Collection, Mapping
from typing import Any

from ..table import Table
from .record import Guess, merged

__all__ = ["Guess", "guess", "merged"]


def guess(
    table: Table, chosen: Mapping[str, Any] | None = None, declined: Collection[str] = ()
) -> tuple[Guess, ...]:
    return ()
