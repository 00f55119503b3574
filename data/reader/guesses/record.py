"""One guess, and how several combine with the user's own options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...messages import Message
from ..table import FORMAT_OPTIONS

Options = dict[str, Any]


@dataclass(frozen=True)
class Guess:
    """Options for `build_dataset`, and why: an assumption or, with alternatives, a question."""

    id: str
    options: Options
    reason: Message
    # The likeliest first: the words for a button, and its options, which may be those of `read_table`.
    alternatives: tuple[tuple[str, Options], ...] = ()


def question(name: str, words: Message, answers: Mapping[str, Options]) -> Guess:
    """Until it is answered, the first answer holds. If that is a format, the table already has it."""
    first = {key: value for key, value in next(iter(answers.values())).items() if key not in FORMAT_OPTIONS}
    return Guess(name, first, words, tuple(answers.items()))


def ask(name: str, words: Message, **answers: Options) -> Guess:
    """A question whose answers are named by their keys in `content`."""
    return question(name, words, {Message(key, **words.values): answer for key, answer in answers.items()})


def merged(guesses: Iterable[Guess], chosen: Mapping[str, Any] | None = None) -> Options:
    """The options of all the guesses, and over them the user's. Those that name columns merge by column."""
    options: Options = {}
    for layer in (*(guess.options for guess in guesses), chosen or {}):
        for key, value in layer.items():
            if isinstance(value, Mapping):
                options[key] = {**options.get(key, {}), **value}
            elif key == "leave_out" and value is not None:
                names = [value] if isinstance(value, str) else value
                options[key] = list(dict.fromkeys([*options.get(key, []), *names]))
            elif value is not None:
                options[key] = value
    return options
