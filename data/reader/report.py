"""How the reader accounts for what it leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ..messages import Message


def listed(items: Sequence[object], most: int = 8) -> str:
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


def shortened(cell: str, most: int = 40) -> str:
    return cell if len(cell) <= most else cell[:most] + "…"


@dataclass(frozen=True)
class LeftOutRows:
    """Rows that share a reason, numbered from 1 as in a spreadsheet. The reason quotes the first few."""

    rows: tuple[int, ...]
    reason: Message

    @classmethod
    def because(cls, key: str, rows: Sequence[int], **values: object) -> Self:
        return cls(tuple(rows), Message(key, count=len(rows), rows=listed(rows), **values))
