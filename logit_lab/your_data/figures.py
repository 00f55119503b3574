"""Numbers as the report writes them."""

from collections.abc import Iterable
from math import exp, floor, isfinite, log, log10

from logit_lab.your_data.statistics.coefficients import Effect
from logit_lab.your_data.statistics.design import Value

NOTHING = "–"
MOST_DECIMALS = 9
SMALLEST_P = 0.001


def number(value: float) -> str:
    """Three decimals, and never fewer than three significant digits."""
    if not isfinite(value):
        return NOTHING
    text = f"{value:,.3f}" if 0.1 <= abs(value) < 1e6 else f"{value:#.3g}" if value else "0"
    return text.replace("-", "−").replace("e+", "e")


def exponential(power: float) -> str:
    """e to this power. In tiny units a weight can be thousands, and the result is too large for a float."""
    if not isfinite(power):
        return NOTHING
    tens = power / log(10)
    if abs(tens) < 300:
        return number(10**tens)
    if abs(tens) < 1e6:
        return f"{10 ** (tens - floor(tens)):.2f}e{floor(tens)}".replace("-", "−")
    return "> 1e999999" if tens > 0 else "< 1e−999999"


def odds_ratio(weight: float, like: float | None = None) -> str:
    """With two digits of its distance from 1. The ends of an interval take decimals `like` its centre's."""
    size = abs(weight) if like is None else max(abs(like), abs(weight) / 10)
    if not 0 < size < 0.01:
        return exponential(weight)
    decimals = 1 - floor(log10(size))
    if decimals > MOST_DECIMALS:
        return f"1 {'+' if weight > 0 else '−'} {number(abs(weight))}"
    return f"{exp(weight):.{decimals}f}"


def spoken_ratio(weight: float) -> str:
    """For a sentence, where a digit less is easier to take in."""
    if abs(weight) >= 0.1 and -2 < weight < 4:
        return f"{exp(weight):.{2 if weight < 2.3 else 1}f}"
    return f"{exp(weight):,.0f}" if 4 <= weight < 13 else odds_ratio(weight)


def p_value(p: float) -> str:
    if not isfinite(p):
        return NOTHING
    return f"< {SMALLEST_P}" if p < SMALLEST_P else f"{p:.4f}" if 0.0495 <= p < 0.0505 else f"{p:.3f}"


def percent(share: float) -> str:
    """It never rounds to all or none."""
    if not isfinite(share):
        return NOTHING
    rest = min(share, 1 - share)
    if rest < 1e-4:
        return "< 0.01%" if share < 0.5 else "> 99.99%"
    return f"{share:.{1 if rest >= 0.001 else 2}%}"


def step(size: float) -> str:
    return f"{size:,.10g}"


def cell_text(cell: Value) -> str:
    return " ".join(cell.split()) if isinstance(cell, str) else f"{cell:.7g}".replace("-", "−")


def stated(cells: Iterable[tuple[str, Value]]) -> str:
    return ", ".join(f"{cell_text(column)} = {cell_text(cell)}" for column, cell in cells)


def compared(effect: Effect) -> str:
    """Without words, for every language: "age +10", or "town: b / a (age = 40)"."""
    change = f" +{step(effect.step * effect.unit)}"
    if effect.category is not None:
        change = f": {effect.category} / {effect.baseline}"
    return cell_text(effect.column + change + (f" ({stated(effect.at)})" if effect.at else ""))
