"""One guess, and how several combine with the user's own options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...messages import Message

Options = dict[str, Any]


@dataclass(frozen=True)
class Guess:
    """Options for `build_dataset`, and the reason for them in one sentence."""

    id: str
    options: Options
    reason: Message
    # Readings that are equally likely, this one first: a name for a button, and its options.
    alternatives: tuple[tuple[str, Options], ...] = ()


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
