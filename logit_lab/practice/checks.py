"""The three kinds of check on a picture: a choice, a number and a goal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.words import Words
from logit_lab.practice.picture import Picture, on_screen


@dataclass(frozen=True)
class Choice:
    """Its words are `options`, of which the first is right. They are shuffled on screen."""


@dataclass(frozen=True)
class Amount:
    """Its words are `ask`."""

    answer: Callable[[Picture], float]
    tolerance: float


@dataclass(frozen=True)
class Goal:
    """Its words are `ask` and `hint`, and `now` for a miss, which may name what was measured."""

    # Settings that reach it.
    solution: str
    least: Mapping[str, float] = field(default_factory=dict)
    most: Mapping[str, float] = field(default_factory=dict)
    measure: Callable[[FilmRequest], Mapping[str, Any]] = on_screen

    def is_met(self, measured: Mapping[str, Any]) -> bool:
        return all(measured[name] >= limit for name, limit in self.least.items()) and all(
            measured[name] <= limit for name, limit in self.most.items()
        )


@dataclass(frozen=True)
class Exercise:
    """One from a view's lesson has the id "page/view/number", and its task and answer are the view's."""

    id: str
    picture: Picture
    check: Choice | Amount | Goal

    @property
    def number(self) -> int | None:
        last = self.id.rpartition("/")[2]
        return int(last) if last.isdigit() else None

    def words(self, language: str) -> dict[str, str]:
        own = Words(language, ("practice/exercises",)).under(self.id.replace("/", ".") + ".")
        if self.number is None:
            return own
        return Words(language, (self.picture.view_id,)).under(f"exercise.{self.number - 1}.") | own
