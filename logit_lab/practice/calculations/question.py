"""What a calculation is: its numbers, its answer and slips, and its words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from logit_lab.engine.words import Words

TOLERANCE = 0.01


@dataclass(frozen=True)
class Calculation:
    """Its words are under `name` in practice/calculations.toml."""

    name: str
    given: Mapping[str, object]
    answer: float
    # Where each of the usual mistakes leads.
    slips: Mapping[str, float]
    # The worked solution in LaTeX, one line for each of the words' `steps`.
    working: Sequence[str]
    asking: str = "task"

    def say(self, language: str, key: str) -> str:
        """Markdown: the `title`, the `hint`, or `slip.<name>`."""
        return words(language).plain(f"{self.name}.{key}", **self.given)

    def task(self, language: str) -> str:
        return self.say(language, self.asking)

    def solution(self, language: str) -> list[str]:
        return [f"{self.say(language, f'steps.{i}')} ${line}$" for i, line in enumerate(self.working)]

    @property
    def is_fair(self) -> bool:
        """No typed number can be taken for two things, and a guess of 0 is never right."""
        values = (self.answer, *self.slips.values())
        apart = all(abs(one - other) > 2.2 * TOLERANCE for one, other in combinations(values, 2))
        return apart and abs(self.answer) > 5 * TOLERANCE


def words(language: str) -> Words:
    return Words(language, ("practice/calculations",))
