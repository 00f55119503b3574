"""Which encoding an older text file has. No detector can tell from a few letters, but its owner can."""

from .guesses import Guess


def encoding_question(content: bytes, language: str) -> Guess | None:
    return None
