"""Who may join a room, and whose vote counts."""

from dataclasses import dataclass, field

from logit_lab.room import limits
from logit_lab.room.limits import Refusal
from logit_lab.room.model import Answer, Room, Vote


@dataclass
class Batch:
    """Judges the entries of one commit in turn, and adds those that count to `members` and `answers`."""

    room: Room
    answers: dict[str, Answer]
    members: set[str]
    joining: list[str] = field(default_factory=list)
    votes: dict[str, Answer] = field(default_factory=dict)
    # Rows.
    added: int = 0

    def take(self, entry: str | Vote) -> Refusal | None:
        try:
            if isinstance(entry, str):
                self._join(entry)
            else:
                self._vote(entry)
        except Refusal as refusal:
            return refusal
        return None

    def _join(self, device: str) -> None:
        if device in self.members:
            return
        if self.room.joined + len(self.joining) >= limits.MOST_DEVICES:
            raise Refusal("room_full")
        self._add_row()
        self.members.add(device)
        self.joining.append(device)

    def _vote(self, vote: Vote) -> None:
        if vote.device not in self.members:
            raise Refusal("not_joined")
        if vote.ballot != self.room.ballot:
            raise Refusal("vote_closed")
        if vote.device not in self.answers:
            self._add_row()
        self.answers[vote.device] = self.votes[vote.device] = vote.answer

    def _add_row(self) -> None:
        if self.room.size + limits.ROW_BYTES * (self.added + 1) > limits.MOST_ROOM_BYTES:
            raise Refusal("store_full")
        self.added += 1
