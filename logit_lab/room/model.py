"""A room, where its class stands, and what they have answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# A choice, an estimate, or two points of a line.
Answer = int | float | list[float]
# For one moment: each round's answers, by device.
Rounds = tuple[dict[str, Answer], dict[str, Answer]]


@dataclass(frozen=True)
class Position:
    index: int = 0
    step: int = 0
    # What the lecturer has changed in the picture.
    changes: Mapping[str, str] = field(default_factory=dict)
    # The round whose vote is open, from 0.
    round: int | None = None
    # The code of the room to which the lecturer has taken the class.
    onward: str = ""
    # The digest of the page on screen, and its text.
    page: str = ""
    page_text: str = ""


@dataclass(frozen=True)
class Room:
    code: str
    key_hash: str
    lecture: str
    position: Position
    # The last step that the class has seen of each moment, by its index.
    furthest: Mapping[str, int]
    resets: int
    closed: bool
    # This grows when what the phones show changes, and the next with every change.
    version: int
    tally_version: int
    joined: int
    size: int
    expires: int

    def is_same(self, other: "Room") -> bool:
        """A code can be used again once its room has gone."""
        return (self.key_hash, self.lecture) == (other.key_hash, other.lecture)

    @property
    def ballot(self) -> str | None:
        """Names the open vote. An answer that was on its way during a reset is for another."""
        if self.closed or self.position.round is None:
            return None
        return f"{self.position.index}.{self.position.round}.{self.resets}"


@dataclass(frozen=True)
class Snapshot:
    room: Room
    # Of the present moment.
    rounds: Rounds


@dataclass(frozen=True)
class Vote:
    device: str
    ballot: str
    answer: Answer
