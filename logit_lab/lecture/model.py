"""A lecture is a list of moments. A moment is one slide, and each click takes one of its steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from logit_lab.engine.cache import digest
from logit_lab.engine.derivations import derivation
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.lazy import lazy
from logit_lab.engine.scene import Upload
from logit_lab.engine.view import View
from logit_lab.engine.words import DEFAULT_LANGUAGE, Problem
from logit_lab.lecture.document import without_notes
from logit_lab.views import everyones_line

Query = Mapping[str, str]
Phase = Literal["ask", "vote", "discuss", "revote", "compare", "reveal"]

MOST_PAGES = 200


@dataclass(frozen=True)
class Text:
    typed: str = ""
    # Safe to put into a page.
    html: str = ""


@dataclass(frozen=True)
class Option:
    text: Text
    # Why it is wrong.
    reason: Text


@dataclass(frozen=True)
class Number:
    """What the class estimates, on a line from `low` to `high`."""

    answer: float
    low: float
    high: float
    unit: str

    @property
    def scale(self) -> dict[str, object]:
        """All that the class may know before the reveal."""
        return {"low": self.low, "high": self.high, "unit": self.unit}


@dataclass(frozen=True)
class Step:
    phase: Phase
    # How many of the moment's lines have appeared.
    lines: int
    query: Query


@dataclass(frozen=True)
class Moment:
    id: str
    question: Text
    section: str = ""
    minutes: float = 0
    notes: Text = Text()
    text: Text = Text()
    lines: tuple[Text, ...] = ()
    # The name of a built-in derivation, whose steps follow the lines.
    derivation: str = ""
    choices: tuple[Option, ...] = ()
    # Choices with no answer ask for an opinion.
    answer: int | None = None
    number: Number | None = None
    takeaway: Text = Text()
    # Of the lecture's slides, from 1. It takes the place of a view.
    page: int | None = None
    view: View | None = None
    table: Upload | None = None
    # The view's whole query, before the reveal and from then on.
    asked: Query = field(default_factory=dict)
    revealed: Query = field(default_factory=dict)
    controls: tuple[str, ...] = ()
    play: bool = False

    @property
    def is_drawn(self) -> bool:
        return self.view is everyones_line.VIEW

    def steps(self) -> list[Step]:
        derived = derivation(self.derivation, DEFAULT_LANGUAGE).steps if self.derivation else ()
        lines = len(self.lines) + len(derived)
        phases: list[Phase] = []
        if self.is_drawn or self.number:
            phases += ["vote", "compare"]
        elif self.choices:
            phases += ["vote"] if self.answer is None else ["vote", "discuss", "revote"]
        if phases or self.view or self.takeaway.typed:
            phases.append("reveal")
        asking = [Step("ask", shown, self._query("ask")) for shown in range(lines + 1)]
        return [*asking, *(Step(phase, lines, self._query(phase)) for phase in phases)]

    def _query(self, phase: Phase) -> Query:
        query = {**(self.revealed if phase == "reveal" else self.asked)}
        if self.is_drawn:
            query |= everyones_line.PHASES[phase]
        return query | {"hide": ",".join(filter(None, ("buttons", query.get("hide"))))} if self.view else {}

    def request(self, query: Query, language: str, upload: Upload | None = None) -> FilmRequest:
        """A moment with no table may show the visitor's upload."""
        assert self.view
        return FilmRequest(self.view, query, language, self.table or upload)


@dataclass(frozen=True)
class Lecture:
    title: str
    moments: tuple[Moment, ...]
    source: bytes
    # The name of its PDF.
    slides: str = ""
    # The faults of its text. It is shown all the same.
    remarks: tuple[Problem, ...] = ()

    @lazy
    def digest(self) -> str:
        return digest(self.source)

    @lazy
    def edition(self) -> str:
        """Equal editions show a class the same slides, whatever the notes say."""
        return digest(without_notes(self.source))

    def find(self, name: object) -> Moment | None:
        """By its id, or by the number on its slide."""
        return next(
            (m for number, m in enumerate(self.moments, start=1) if name in (m.id, str(number))), None
        )
