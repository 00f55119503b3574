"""What the reader tells its user. A message reads as English and can be said again in any language."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Self

CONTENT = Path(__file__).parents[1] / "content"
FILES = ("reader_file", "reader")
PLACEHOLDER = re.compile(r"\[\[(\w+)(?::([^\]]+))?\]\]")


def fill(template: str, values: dict[str, object], thousands: str = ",") -> str:
    """Replace each [[name]] or [[name:format]]. Values are never searched for more placeholders."""

    def filled(match: re.Match[str]) -> str:
        spec = match[2] or ""
        text = format(values[match[1]], spec)
        return text.replace(",", thousands) if "," in spec else text

    return PLACEHOLDER.sub(filled, template)


@cache
def _english() -> dict[str, str]:
    files = ((CONTENT / "en" / f"{name}.toml").read_text("utf-8") for name in FILES)
    return {key: text for file in files for key, text in tomllib.loads(file).items()}


class Message(str):
    """An English sentence that remembers its key in `content/*/reader*.toml` and the values in it."""

    key: str
    values: dict[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        message = super().__new__(cls, fill(_english()[key], values))
        message.key, message.values = key, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.key,), self.values


class DataError(ValueError):
    """A table that cannot become a data set. The message names the cause and the remedy."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
