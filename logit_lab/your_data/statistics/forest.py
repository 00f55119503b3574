"""The clearest odds ratios of one class, adjusted and crude, each with the best interval that there is."""

from dataclasses import dataclass
from math import nan

import numpy as np

from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.coefficients import Coefficients, Effect
from logit_lab.your_data.statistics.uncertainty import Interval, differs

MOST_IN_SIGHT = 8


@dataclass(frozen=True)
class Ratio:
    """Logarithms, for one step."""

    centre: float
    low: float = nan
    high: float = nan

    @property
    def is_unsure(self) -> bool:
        return self.low <= 0 <= self.high


@dataclass(frozen=True)
class Tree:
    effect: Effect
    adjusted: Ratio
    crude: Ratio | None


@dataclass(frozen=True)
class Forest:
    trees: tuple[Tree, ...]
    method: str | None  # of every interval: "wald" or "profile"


def forest_of(analysis: Analysis, k: int = 0, most: int = MOST_IN_SIGHT, crude: bool = True) -> Forest:
    """Of class 1 + k against the first. Each column's crude odds ratios take one more fit."""
    found, profile = analysis.ratios, analysis.ratios_profile
    if profile is not None and not differs(profile, found.interval)[1:].any():
        profile = None
    rows = sorted(1 + j for j in by_clarity(analysis, found, k)[:most])
    alone_in: dict[tuple[str, str | None], Ratio] = {}
    for column in dict.fromkeys(found.effects[j - 1].column for j in rows if crude):
        if (alone := analysis.crude(column)) and (alone[1] or not profile):
            step = next(effect.step for effect in found.effects if effect.column == column)
            for j, effect in enumerate(alone[0].effects, start=1):
                alone_in[column, effect.category] = _ratio(alone[0], profile and alone[1], j, k, step)
    trees = []
    for j in rows:
        effect = found.effects[j - 1]
        adjusted = _ratio(found, profile, j, k, effect.step)
        trees.append(Tree(effect, adjusted, alone_in.get((effect.column, effect.category))))
    return Forest(tuple(trees), None if found.withheld else "profile" if profile else "wald")


def _ratio(found: Coefficients, ends: Interval | None, j: int, k: int, step: float) -> Ratio:
    return Ratio(*(float(part[j, k] * step) for part in (found.weights, *(ends or found.interval))))


def by_clarity(analysis: Analysis, found: Coefficients, k: int) -> list[int]:
    """The places of the effects, by |z| or else by their standardised size."""
    scales = dict(zip(analysis.best.rows.feature_names, analysis.best.scaler.scale, strict=True))
    standardised = found.weights[1:, k] * [scales[effect.name] for effect in found.effects]
    sizes = np.nan_to_num(np.abs(standardised if found.withheld else found.z[1:, k]))
    return np.argsort(-sizes, kind="stable").tolist()
