"""The model's probability against one column, for each level of another, beside the shares observed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.data.reader import Term
from logit_lab.engine.data_options import MOST_CLASSES
from logit_lab.engine.scene import box_around
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Key, Panel, Say, Table, Values, table
from logit_lab.your_data.figures import cell_text
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.calibration import shares
from logit_lab.your_data.statistics.design import Value, values_of

POINTS = 81
MOST_CATEGORIES = 12
MOST_TICKS = 200
# With PILE rows to each of its values, and no more values than MOST_LEVELS, each value gets its own share.
PILE, MOST_LEVELS = 5, 25
ROWS_TO_A_SHARE, MOST_SHARES = 15, 10
# The positive class's blue comes first.
COLOURS = ("c1", "c0", "c2", "c3", "c4", "c5")


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    colour: str
    outcome: int
    at: Mapping[str, Value]
    rows: np.ndarray  # whose shares stand beside it
    is_third: bool = False


def draw(
    analysis: Analysis, along: str, split: str, held: Mapping[str, Value], outcome: int
) -> tuple[Panel, Values]:
    rows, terms = analysis.best.rows, {term.column: term for term in analysis.reading.terms}
    every = list(_series(analysis, terms.get(split), outcome))
    series, x = every[:MOST_CLASSES], values_of(rows.X, terms[along])
    is_curve = along in analysis.measurements
    levels = {} if is_curve else _levels(x, terms[along])
    places: list[Value] = [*np.linspace(x.min(), x.max(), POINTS)]
    if not is_curve:
        kept = sorted(list(levels)[:MOST_CATEGORIES])
        places, x = [levels[code] for code in kept], np.where(np.isin(x, kept), np.searchsorted(kept, x), -1)

    lines, bars, dots = (list[dict[str, Any]]() for _ in range(3))
    for i, one in enumerate(series):
        X = analysis.design.encode(analysis.reading.terms, [{**held, **one.at, along: p} for p in places])
        f, among = analysis.best.predict_proba(X)[:, one.outcome], one.rows & (is_curve | (x >= 0))
        shift = 0 if is_curve else 0.8 * ((i + 0.5) / len(series) - 0.5)
        if is_curve:
            lines.append({"x": np.array(places), "y": f, "series": i, "colour": one.colour})
        else:
            left = np.arange(len(f)) + shift - 0.36 / len(series)
            ends = {"x": left, "x2": left + 0.72 / len(series), "y": f, "y2": f}
            lines.append(ends | {"colour": one.colour, "width": 3.5})
        if among.any():
            seen = shares(rows.y[among] == one.outcome, x[among], _edges(x[among], is_curve))
            (low, high), where = seen.interval, {"x": seen.predicted + shift, "colour": one.colour}
            dots.append(where | {"y": seen.observed, "size": 0.65})
            bars.append(where | {"x2": where["x"], "y": low, "y2": high, "width": 1.3, "opacity": 0.45})

    is_small = is_curve and len(rows.counts) == 2 and len(x) <= MOST_TICKS and not _is_piled(x)
    for one in series if is_small else ():
        at, y = x[one.rows], rows.y[one.rows]
        ticks = {"x": at, "x2": at, "y": y - 0.015, "y2": y + 0.015}
        bars.append(ticks | {"colour": one.colour, "width": 1.5, "opacity": 0.6})

    highest = max(np.max(part.get("y2", part["y"])) for part in (*lines, *bars))
    top = next((end for end in (0.02, 0.05, 0.1, 0.2, 0.5) if highest <= end), 1.0)
    values: Values = {"spreads": _joined(bars), "shares": _joined(dots), "fitted": _joined(lines)}
    values |= {"yTitle": Say("probability"), "yFormat": "~%"}
    if is_curve:
        layers, sides = (
            chart("rules:spreads", "lines:fitted", "dots:shares"),
            box_around(x[:, None], 0.03)[:2],
        )
        values["xTitle"] = cell_text(along)
    else:
        layers = chart("rules:spreads", "rules:fitted", "dots:shares", "labels:names", x="names")
        sides, names = (-0.5, len(places) - 0.5), [cell_text(place) for place in places]
        under = {"y": -0.04 * top, "dy": 0.8, "room": 0.97 / len(places), "bare": True}
        values["names"] = table(x=np.arange(float(len(places))), text=names, **under)
    keys = [Key(one.name, one.colour, "solid") for one in series if one.name]
    said = {
        "shares_adjusted" if held else "shares": True,
        "ticks": is_small,
        "thirds": any(one.is_third for one in series),
        "commonest": len(every) > len(series) or len(levels) > len(places),
    }
    is_of_classes = len({one.outcome for one in series}) > 1
    title = {"subject": cell_text(analysis.reading.label if is_of_classes else analysis.outcomes[outcome])}
    return (
        Panel("curves", layers, (*sides, -0.04 * top, 1.04 * top), values, keys=keys),
        title
        | {"along": cell_text(along), "reading": [Say(key) for key, applies in said.items() if applies]},
    )


def _series(analysis: Analysis, split: Term | None, outcome: int) -> Iterator[Series]:
    """The commonest first, if there are too many to draw."""
    rows = analysis.best.rows
    everyone = np.ones(len(rows.y), bool)
    if split is None and len(rows.counts) == 2:
        yield Series("", COLOURS[0], outcome, {}, everyone)
    elif split is None:
        order = np.argsort(-rows.counts, kind="stable").tolist()
        for i, k in enumerate([*sorted(order[:MOST_CLASSES]), *order[MOST_CLASSES:]]):
            yield Series(cell_text(rows.class_names[k]), f"c{i}", k, {}, everyone)
    elif len(levels := _levels(x := values_of(rows.X, split), split)) <= MOST_CLASSES or split.categories:
        codes = list(levels)
        for i, code in enumerate([*sorted(codes[:MOST_CLASSES]), *codes[MOST_CLASSES:]]):
            name, colour = f"{split.column} = {cell_text(levels[code])}", COLOURS[i % len(COLOURS)]
            yield Series(cell_text(name), colour, outcome, {split.column: levels[code]}, x == code)
    else:
        third = np.searchsorted(np.quantile(x, (1 / 3, 2 / 3)), x)
        for i in np.unique(third):
            middle = float(np.quantile(x[third == i], 0.5, method="lower"))
            name = cell_text(f"{split.column} ≈ {cell_text(middle)}")
            yield Series(name, COLOURS[i], outcome, {split.column: middle}, third == i, is_third=True)


def _levels(x: Floats, term: Term) -> dict[float, Value]:
    """Each value of x and what it stands for, the commonest first."""
    codes, counts = np.unique(x, return_counts=True)
    ordered = codes[np.argsort(-counts, kind="stable")].tolist()
    return {code: term.categories[int(code)] if term.categories else code for code in ordered}


def _is_piled(x: Floats) -> bool:
    return len(np.unique(x)) <= min(MOST_LEVELS, len(x) / PILE)


def _edges(x: Floats, is_curve: bool) -> Floats:
    """Halfway between bins of equal rows and of equal widths: either leaves part of a curve unchecked."""
    if not is_curve or _is_piled(x):
        return np.unique(x)
    bins = min(max(len(x) // ROWS_TO_A_SHARE, 3), MOST_SHARES)
    cuts = np.arange(1, bins) / bins
    return (np.quantile(x, cuts) + x.min() + cuts * np.ptp(x)) / 2


def _joined(parts: list[dict[str, Any]]) -> Table:
    """One table of several. A part's single value serves all of its rows."""
    columns = {
        name: np.concatenate([np.broadcast_to(part[name], len(part["x"])) for part in parts])
        for name in parts[0]
    }
    return table(**columns)
