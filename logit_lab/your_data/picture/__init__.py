"""The reported model, drawn: its probabilities beside the observed shares, and its odds ratios."""

from dataclasses import dataclass
from math import isfinite

import numpy as np

from logit_lab.data.reader import limits
from logit_lab.engine.data_options import MOST_CLASSES
from logit_lab.engine.lazy import lazy
from logit_lab.stage.film import Film, Say, Values, encode
from logit_lab.stage.layouts import Layout
from logit_lab.your_data import figures
from logit_lab.your_data.model import NO_SPLIT, ModelChoices
from logit_lab.your_data.picture import curves, odds_ratios, surface
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.design import Value
from logit_lab.your_data.statistics.forest import Forest, by_clarity, forest_of

LONGEST_FORMULA = 95  # letters
MOST_STATED = 5
# A weight this much smaller than another tilts the boundary by less than a pixel.
UPRIGHT = 1e-6


@dataclass(frozen=True, eq=False)
class Picture:
    made: Film
    along: str
    split: str  # in the plane, the vertical axis
    alongs: tuple[str, ...]
    splits: tuple[str, ...]
    held: dict[str, Value]
    forest: Forest

    @lazy
    def film(self) -> bytes:
        return encode(self.made)


def make_picture(analysis: Analysis, model: ModelChoices) -> Picture:
    columns, classes = tuple(analysis.usual), analysis.best.rows.class_names
    ranked = _by_interest(analysis)
    along = model.along if model.along in columns else _best_along(analysis, ranked, model.split)
    splits = tuple(column for column in columns if column != along)
    split = model.split if model.split in (*splits, NO_SPLIT) else _best_split(analysis, ranked, along)
    assert along is not None and split is not None
    held = {column: _held(analysis, column, model.held.get(column)) for column in splits if column != split}

    k = model.rival(classes)
    if _is_plane(analysis, along, split):
        panel, values = surface.draw(analysis, along, split, held)
    else:
        panel, values = curves.draw(analysis, along, split, held, 1 + k)
    forest = forest_of(analysis, k)
    stated = figures.stated(list(held.items())[:MOST_STATED])
    values |= _crossing(analysis)
    said = {
        "no_boundary": not analysis.best.model.w.any(),
        "crossing": "crossing" in values,
        "held": 0 < len(held) <= MOST_STATED,
        "held_many": len(held) > MOST_STATED,
        "rescued": analysis.best.l2 != model.l2,
    }
    values |= _formula(analysis) | {
        "held": stated,
        "more_held": len(held) - MOST_STATED,
        "l2": analysis.best.l2,
        "outcome": figures.cell_text(analysis.outcomes[1 + k]),
        "first": figures.cell_text(classes[0]),
        "reading": [*(Say(key) for key, applies in said.items() if applies), *values["reading"]],
    }
    layout = Layout("'a b' 1fr / 3fr 2fr", f"'a' 290px 'b' {75 + 38 * len(forest.trees)}px / 1fr")
    film = Film(layout, [panel, odds_ratios.draw(forest)], values)
    return Picture(film, along, split, columns, splits, held, forest)


def _by_interest(analysis: Analysis) -> list[str]:
    """The columns of the latest product first, and then those whose means differ most between the classes.

    That needs no fit, so the axes stand still while λ moves.
    """
    rows, scaler = analysis.best.rows, analysis.best.scaler
    means = (np.arange(len(rows.counts))[:, None] == rows.y) @ rows.X / rows.counts[:, None]
    spread = rows.counts @ ((means - scaler.centre) / scaler.scale) ** 2
    terms = sorted(analysis.reading.terms, key=lambda term: -spread[list(term.indices)].sum())
    in_products = [column for pair in analysis.products[::-1] for column in pair]
    return list(dict.fromkeys([*in_products, *(term.column for term in terms)]))


def _best_along(analysis: Analysis, ranked: list[str], split: str | None) -> str:
    """A measurement, or else the column with the most categories. A plane keeps the table's order."""
    free = [column for column in analysis.usual if column != split] or ranked
    if len(ranked) == 2 and _is_plane(analysis, *ranked):
        return free[0]
    sizes = {term.column: len(term.indices) for term in analysis.reading.terms}
    in_product = analysis.products[-1] if analysis.products else ()
    return max(
        (column for column in ranked if column in free),
        key=lambda column: (column in in_product, column in analysis.measurements, sizes[column]),
    )


def _best_split(analysis: Analysis, ranked: list[str], along: str) -> str:
    others = [column for column in ranked if column != along]
    if len(others) == 1 and _is_plane(analysis, along, others[0]):
        return others[0]
    if len(analysis.best.rows.class_names) > 2:
        return NO_SPLIT
    partners = [c for pair in analysis.products[::-1] if along in pair for c in pair if c != along]
    categories = [column for column in others if column not in analysis.measurements]
    return [*partners, *categories, *(others if len(others) == 1 else ()), NO_SPLIT][0]


def _is_plane(analysis: Analysis, along: str, split: str) -> bool:
    """Rows on a few levels would hide each other there."""
    rows = analysis.best.rows
    if {along, split} != set(analysis.measurements) or len(rows.class_names) > MOST_CLASSES:
        return False
    terms = (term for term in analysis.reading.terms if term.column in (along, split))
    spots = np.prod([float(len(np.unique(rows.X[:, term.indices[0]]))) for term in terms])
    return bool(spots > curves.MOST_LEVELS * 3 or len(rows.y) < curves.PILE * spots)


def _held(analysis: Analysis, column: str, asked: object) -> Value:
    term = next(term for term in analysis.reading.terms if term.column == column)
    if term.categories:
        return str(asked) if asked in term.categories else analysis.usual[column]
    is_number = isinstance(asked, int | float) and abs(asked) <= limits.MAX_MAGNITUDE**0.5
    return float(asked) if is_number else analysis.usual[column]  # type: ignore[arg-type]


def _crossing(analysis: Analysis) -> Values:
    """Where the boundary of two classes is, if only one column matters and that is a measurement."""
    best, sizes = analysis.best, np.abs(analysis.best.model.w[:, 0])
    matter, line = np.flatnonzero(sizes > UPRIGHT * sizes.max()), best.scaler.in_original_units(best.model)
    for term in analysis.reading.terms:
        if len(line.b) == 1 and tuple(matter) == term.indices and term.column in analysis.measurements:
            crossing = -line.b[0] / line.w[matter[0], 0] * term.step
            return {"feature": figures.cell_text(term.column), "crossing": crossing}
    return {}


def _formula(analysis: Analysis) -> Values:
    found = analysis.coefficients
    if found.weights.shape[1] > 1:
        return {"formula": Say("softmax")}

    def signed(weight: float) -> str:
        size = figures.number(abs(weight)) if isfinite(weight) else "∞" if weight == weight else "?"
        return f"{'−' if weight < 0 else '+'} {size}"

    names = [figures.cell_text(effect.name) for effect in found.effects]
    terms = [
        f"{signed(weight)} {f'[{name}]' if ' ' in name else name}".replace(" ", "\u00a0")
        for weight, name in zip(found.weights[1:, 0], names, strict=True)
    ]
    # As many of the clearest as fit on a line, in the table's order.
    order = by_clarity(analysis, found, 0)
    fitting = (np.cumsum([len(terms[j]) for j in order]) <= LONGEST_FORMULA).sum()
    shown = [terms[j] for j in sorted(order[: max(1, fitting)])]
    start = signed(found.weights[0, 0]).removeprefix("+").replace(" ", "")
    return {"formula": Say("sum"), "sum": " ".join([start, *shown, *["+ …"] * (len(shown) < len(terms))])}
