"""An exercise of a view, and the three kinds of check on it. Its words are the view's `[[exercise]]`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from logit_lab.engine.film_request import FilmRequest
from logit_lab.stage.film import Track

GOOD_ACCURACY = 0.9


def on_screen(request: FilmRequest) -> dict[str, Any]:
    """The film's values at the frame that the settings choose, or else at its last."""
    film, frame = request.result().film, -1
    if film.clock and (place := request.live.get(film.clock.over)) is not None:
        frame = np.abs(film.values[film.clock.over].track - place).argmin()
    return {name: v.track[frame] if isinstance(v, Track) else v for name, v in film.values.items()}


def least_that_learns(key: str, request: FilmRequest) -> int:
    """The lowest value of a setting at which training gets nearly every example right."""
    runs = (on_screen(replace(request, query={**request.query, key: str(n)})) for n in range(1, 9))
    return next(n for n, run in enumerate(runs, 1) if run["train_accuracy"] >= GOOD_ACCURACY)


@dataclass(frozen=True)
class MultipleChoice:
    """Its words are `options`, of which the first is right. They are shuffled on screen.

    `reasons` may say why each of the others is wrong.
    """

    # The calculation that is asked in its place after a miss, so that trying every option passes nothing.
    retry: str = ""


@dataclass(frozen=True)
class Amount:
    """Its words are `ask`. An answer that needs the film is a function of the exercise's request."""

    answer: float | Callable[[FilmRequest], float]
    tolerance: float

    def answer_for(self, request: FilmRequest) -> float:
        return float(self.answer(request) if callable(self.answer) else self.answer)


@dataclass(frozen=True)
class Goal:
    """Bounds on the picture's values. Its words are `ask`, `hint` and `now`, which may name the values."""

    # Settings that reach it.
    solution: str
    least: Mapping[str, float] = field(default_factory=dict)
    most: Mapping[str, float] = field(default_factory=dict)


Check = MultipleChoice | Amount | Goal


@dataclass(frozen=True)
class Exercise:
    # The settings that it starts from.
    query: str
    check: Check = MultipleChoice()
    # What /practice shows: these controls, and these panels if not the usual ones.
    controls: tuple[str, ...] = ()
    panels: str = ""
    # Layers and captions that would state the answer, use untaught symbols, or advise a missing control.
    hide: str = ""
