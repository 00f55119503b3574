"""Settings, and their form in a URL. Text that cannot be read gives the default."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np

# The settings that decide what the axes and classes are, and those that also decide which rows there are.
COLUMNS_AND_CLASSES = ("data", "features", "pair", "classes", "k")
ROWS = (*COLUMNS_AND_CLASSES, "rows", "noise", "mix", "resampled_to", "seed")
# Stands for every setting that is not live.
THE_FILM = "the film"


@dataclass(frozen=True)
class Setting:
    name: str
    default: Any
    _: KW_ONLY
    # The query key, where it is not the name.
    alias: str | None = None
    # A live setting is applied by the stage, so changing it needs no new film.
    live: bool = False
    # When one of these settings changes, this one has lost its meaning, and goes back to its default.
    depends_on: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.alias or self.name

    def parse(self, text: str) -> Any:
        """The value, or a ValueError."""
        return text

    def describe(self) -> str:
        """What `parse` accepts, without words, for messages in any language."""
        return "…"

    def accepts(self, text: str) -> bool:
        try:
            self.parse(text)
        except ValueError:
            return False
        return True

    def at(self, default: Any) -> Self:
        return replace(self, default=default)


@dataclass(frozen=True)
class Number(Setting):
    """Whole numbers if `step` is an int. With `stops`, the slider has those, though a URL may go between."""

    low: float
    high: float
    step: float = 0.01
    stops: tuple[float, ...] = ()
    # Another setting, which this one cannot exceed.
    at_most: str | None = None

    def parse(self, text: str) -> float:
        value = float(text)
        if not self.low <= value <= self.high or (isinstance(self.step, int) and value % 1):
            raise ValueError(text)
        return int(value) if isinstance(self.step, int) else value

    def describe(self) -> str:
        return (
            f"{self.low:g}, {self.low + 1:g} … {self.high:g}"
            if isinstance(self.step, int)
            else f"{self.low:g} … {self.high:g}"
        )


@dataclass(frozen=True)
class Choice(Setting):
    options: tuple[str, ...]

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text

    def describe(self) -> str:
        return ", ".join(self.options)


@dataclass(frozen=True)
class Flag(Setting):
    def parse(self, text: str) -> bool:
        return bool(("off", "on").index(text))

    def describe(self) -> str:
        return "true, false"


@dataclass(frozen=True)
class Indices(Setting):
    """Whole numbers, separated by commas. Only the data can say whether they make sense."""

    def parse(self, text: str) -> tuple[int, ...]:
        indices = tuple(int(part) for part in text.split(",", 20))
        if min(indices) < 0:
            raise ValueError(text)
        return indices

    def describe(self) -> str:
        return "[0, 1]"


@dataclass(frozen=True)
class Counts(Indices):
    """As many whole numbers as the default has."""

    most: int

    def parse(self, text: str) -> tuple[int, ...]:
        counts = super().parse(text)
        if len(counts) != len(self.default) or max(counts) > self.most or not any(counts):
            raise ValueError(text)
        return counts

    def describe(self) -> str:
        return f"[{', '.join([f'0 … {self.most}'] * len(self.default))}]"


@dataclass(frozen=True)
class Priors(Setting):
    """One weight for each class. For two classes a single number will do: P(C₁)."""

    # The real data sets that meet it by leaving rows out: only when it is chosen, and never by default.
    resamples: tuple[str, ...] = ()

    def parse(self, text: str) -> tuple[float, ...]:
        weights = tuple(float(part) for part in text.split(",", 20))
        if not all(0 <= weight <= 1 for weight in weights):
            raise ValueError(text)
        return (1 - weights[0], weights[0]) if len(weights) == 1 else weights

    def describe(self) -> str:
        return "0 … 1, [0.2, 0.3, 0.5]"


@dataclass(frozen=True)
class Names(Setting):
    """Names, separated by commas. The stage passes over any that its film does not have."""

    def parse(self, text: str) -> str:
        if not re.fullmatch(r"\w+(,\w+){0,20}", text, re.ASCII):
            raise ValueError(text)
        return text

    def describe(self) -> str:
        return '["plane", "loss"]'


@dataclass(frozen=True)
class Presets(Setting):
    """A control with no value of its own: each of its choices replaces the settings with a query string."""

    queries: tuple[tuple[str, str], ...]


class Settings(dict[str, Any]):
    """Values by name, also as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def read(settings: Sequence[Setting], query: Mapping[str, str]) -> Settings:
    values = Settings(
        (s.name, s.parse(query[s.key]) if s.key in query and s.accepts(query[s.key]) else s.default)
        for s in settings
    )
    for setting in settings:
        if isinstance(setting, Number) and setting.at_most:
            values[setting.name] = min(values[setting.name], values[setting.at_most])
        if isinstance(setting, Priors) and setting.resamples:
            applies = values.data in setting.resamples and setting.accepts(query.get(setting.key, ""))
            values["resampled_to"] = values[setting.name] if applies else None
    return values


def as_text(value: object) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return ",".join(map(as_text, value))
    return f"{value:.7g}" if isinstance(value, float) else str(value)


def usable(priors: tuple[float, ...] | None, classes: int) -> tuple[float, ...] | None:
    """The priors, if they suit this many classes and are not all zero."""
    return priors if priors and len(priors) == classes and any(priors) else None


def ladder(low: float, high: float, rungs: tuple[float, ...] = (1, 2, 3, 5)) -> tuple[float, ...]:
    """Round numbers, evenly spaced on a logarithmic scale."""
    decades = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    values = (float(f"{rung}e{decade}") for decade in decades for rung in rungs)
    return tuple(value for value in values if low <= value <= high)


LEARNING_RATE = Number("lr", 1.0, 1e-4, 1000, stops=ladder(1e-4, 1000))
ITERATIONS = Number("steps", 300, 1, 10_000, 1, stops=ladder(1, 10_000))
PENALTY = Number("l2", 0.0, 0, 10, stops=(0.0, *ladder(1e-5, 10, (1, 3))))
PROBE = tuple(
    Number(name, None, -1e30, 1e30, live=True, depends_on=("data", "features"))
    for name in ("probe_x", "probe_y")
)
# Where a training film is paused. A new film opens at its end.
PAUSED_STEP = Number("step", None, 0, ITERATIONS.high, 1, live=True, depends_on=(THE_FILM,))
# A lecture stores only the columns in use. This says that the table had more.
OTHER_FEATURES = Flag("other_features", False)
MODEL_PRIORS = Priors("prior", None, depends_on=("data", "pair", "classes", "k"))
# Every view has these: the panels to show, the first of them leading, or "all"; and the layers to leave out.
FRAMING = (Names("shown_panels", None, alias="panels", live=True), Names("hide", None, live=True))
