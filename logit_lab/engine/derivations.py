"""The derivations' formulas, shared by every language. A lecture gives each a line, and the course more."""

import tomllib
from dataclasses import dataclass
from functools import cache

from logit_lab.engine.words import CONTENT, Words

NAMES = ("likelihood", "gradient", "squared_error", "gaussians", "softmax")


@dataclass(frozen=True)
class Step:
    latex: str
    reason: str  # Markdown with $maths$


@dataclass(frozen=True)
class Derivation:
    title: str
    steps: tuple[Step, ...]


@cache
def formulas(name: str) -> list[str]:
    return tomllib.loads((CONTENT / "derivations.toml").read_text("utf-8"))[name]


@cache
def derivation(name: str, language: str) -> Derivation:
    words = Words(language, ("derivations",))
    reasons = words.under(f"{name}.reasons.").values()
    steps = tuple(Step(latex, reason) for latex, reason in zip(formulas(name), reasons, strict=True))
    return Derivation(words(f"{name}.title"), steps)
