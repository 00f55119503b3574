"""What can be wrong with a lecture. The words are `problem.lecture.*` in player.toml."""

from collections.abc import Sequence

from logit_lab.engine.words import Problem, Words

MOST_NAMED = 20


class BadLecture(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


def fault(kind: str, /, **values: object) -> Problem:
    return Problem(f"lecture.{kind}", **values)


def sentences(problems: Sequence[Problem], language: str) -> list[str]:
    """As plain text."""
    words = Words(language, ("player",))
    more = [fault("more", count=len(problems) - MOST_NAMED)] * (len(problems) > MOST_NAMED)
    return [words.plain(problem.key, **problem.values) for problem in (*problems[:MOST_NAMED], *more)]
