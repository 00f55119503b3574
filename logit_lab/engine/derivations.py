"""The derivations of lessons and lectures alike: formulas that every language shares, with reasons."""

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
def derivation(name: str, language: str) -> Derivation:
    formulas = tomllib.loads((CONTENT / "derivations.toml").read_text("utf-8"))[name]
    words = Words(language, ("derivations",))
    reasons = words.under(f"{name}.reasons.").values()
    steps = tuple(Step(latex, reason) for latex, reason in zip(formulas, reasons, strict=True))
    return Derivation(words(f"{name}.title"), steps)
