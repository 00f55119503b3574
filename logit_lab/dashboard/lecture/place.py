"""Where the lecturer is. Each moment has two positions, asked and revealed, and both are in the URL."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from logit_lab.dashboard import address
from logit_lab.engine.settings import Flag, Number, read
from logit_lab.lecture.file import Lecture, Moment
from logit_lab.state.visit import Restart, SetKeys


@dataclass(frozen=True)
class Place:
    lecture: Lecture
    number: int  # from 1
    revealed: bool

    @classmethod
    def from_query(cls, lecture: Lecture, query: Mapping[str, str]) -> Self:
        found = read([Number("moment", 1, 1, len(lecture.moments), 1), Flag("answer", False)], query)
        return cls(lecture, found.moment, found.answer)

    @property
    def moment(self) -> Moment:
        return self.lecture.moments[self.number - 1]

    @property
    def position(self) -> int:
        return 2 * (self.number - 1) + self.revealed

    @property
    def last_position(self) -> int:
        return 2 * len(self.lecture.moments) - 1

    @property
    def query(self) -> dict[str, str]:
        return {"moment": str(self.number)} | ({"answer": "on"} if self.revealed else {})

    @property
    def settings(self) -> dict[str, str]:
        """A moment has all of its view's panels, unless it names some."""
        return {"panels": "all", **self.moment.settings, **(self.moment.reveal if self.revealed else {})}

    def move_to(self, position: int) -> None:
        """Revealing keeps whatever the lecturer changed in the picture; a new moment starts clean."""
        index, revealed = divmod(max(0, min(position, self.last_position)), 2)
        there = Place(self.lecture, index + 1, bool(revealed))
        if there.number == self.number:
            address.dispatch(
                SetKeys(
                    {
                        "answer": None,
                        **dict.fromkeys(["step"] * self.moment.play + [*self.moment.reveal]),
                        **there.query,
                    }
                )
            )
        else:
            address.dispatch(Restart(there.query))

    def reset(self) -> None:
        address.dispatch(Restart(self.query))
