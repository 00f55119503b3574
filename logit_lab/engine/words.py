"""The words in content/, by language, and the one place where users' text is made safe for Markdown."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import Any

from logit_lab.data.messages import CONTENT, FILES, PLACEHOLDER, Message, fill

DEFAULT_LANGUAGE = "en"
SHARED_FILES = ("common", "data", "pictures", "training", "experiments")


class Problem(Exception):
    """Something that the visitor can put right. It is shown as the words `problem.<key>`."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = f"problem.{key}", values


@cache
def languages() -> dict[str, str]:
    """Each folder's name, and what the language calls itself."""
    folders = sorted(
        {path.relative_to(CONTENT).parts[0] for path in CONTENT.glob("*/**/*.toml")} - {"lectures"}
    )
    return {folder: written(folder, "common").get("language", folder) for folder in folders}


def written(language: str, file: str) -> dict[str, Any]:
    """One file as it stands. A translation need not have every file."""
    path = CONTENT / language / f"{file}.toml"
    is_left_out = language != DEFAULT_LANGUAGE and not path.exists()
    return {} if is_left_out else tomllib.loads(path.read_text("utf-8"))


def translated(language: str, file: str) -> dict[str, Any]:
    """The English file, with each text that the language has in its place, if its placeholders match."""

    def merged(english: Any, other: Any) -> Any:
        if isinstance(english, dict) and isinstance(other, dict):
            return {key: merged(part, other.get(key)) for key, part in english.items()}
        if isinstance(english, list) and isinstance(other, list):
            return [merged(*pair) for pair in zip_longest(english, other[: len(english)])]
        fits = type(other) is type(english) and _placeholders(other) == _placeholders(english)
        return other if fits else english

    return merged(written(DEFAULT_LANGUAGE, file), written(language, file))


def _placeholders(text: object) -> set[tuple[str, str]]:
    return set(PLACEHOLDER.findall(str(text)))


@cache
def templates(language: str, *files: str) -> dict[str, str]:
    """The files' words under dotted keys. A later file overrides an earlier one."""
    return {key: text for file in files for key, text in flatten(translated(language, file)).items()}


def flatten(node: Any, prefix: str = "") -> dict[str, str]:
    if not isinstance(node, dict | list):
        return {prefix[:-1]: node}
    children = node.items() if isinstance(node, dict) else enumerate(node)
    return {key: text for name, child in children for key, text in flatten(child, f"{prefix}{name}.").items()}


@dataclass(frozen=True)
class Words:
    language: str
    files: tuple[str, ...] = ()

    @property
    def all(self) -> Mapping[str, str]:
        return templates(self.language, *SHARED_FILES, *self.files)

    def __call__(self, key: str, /, **values: object) -> str:
        """Markdown, in which the values stay literal."""
        return self.plain(key, **{name: escape(v) if isinstance(v, str) else v for name, v in values.items()})

    def plain(self, key: str, /, **values: object) -> str:
        return fill(self.all[key], values, self.all["stage.thousands"])

    def sentence(self, message: Message) -> str:
        """One of the reader's messages, as plain text."""
        return fill(
            templates(self.language, *FILES)[message.key], message.values, self.all["stage.thousands"]
        )

    def message(self, message: Message) -> str:
        """The same as Markdown."""
        return escape(self.sentence(message))

    def under(self, prefix: str) -> dict[str, str]:
        return {key.removeprefix(prefix): text for key, text in self.all.items() if key.startswith(prefix)}


def escape(text: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    text = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
    # Streamlit looks for icons, emoji, arrows and addresses after the backslashes are gone. An
    # invisible joiner breaks those patterns up.
    return re.sub(
        r"(?<=:)(?=\S*\\:|\\/)|(?<=@)(?=\w)|(?<=www)(?=\\\.)|(?<=[-<>~])(?=\\[->=])", "\u2060", text
    )


def unescape(markdown: str) -> str:
    """The plain text of a message, for places that show no Markdown."""
    return re.sub(r"\\([!-/:-@\[-`{-~])|\*\*|\u2060", r"\1", markdown)
