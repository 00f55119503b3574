"""The picture as a view with no tab, so that a lecture can hold it beside its table."""

import json
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logit_lab.data import Dataset
from logit_lab.data.reader import Reading, Term, limits
from logit_lab.engine.cache import digest
from logit_lab.engine.data_options import UPLOAD, DataOptions
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Scene, Upload
from logit_lab.engine.settings import PENALTY, Setting, Settings, as_text
from logit_lab.engine.view import View, ViewResult
from logit_lab.engine.words import Problem
from logit_lab.your_data.memory import costs
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.picture import make_picture
from logit_lab.your_data.statistics.analysis import analyse_design
from logit_lab.your_data.statistics.design import design_of

MOST_BYTES = 2e7


@dataclass(frozen=True)
class Model(Setting):
    """JSON: the label, each column as [name, its categories or null, step], and the picture's choices."""

    def parse(self, text: str) -> Any:
        try:
            stored = dict(json.loads(text))
            label, terms, width = str(stored.pop("label")), [], 0
            for column, categories, step in stored.pop("columns"):
                names = tuple(map(str, categories)) if categories else None
                indices = tuple(range(width, width := width + (len(names) - 1 if names else 1)))
                if not (indices and 0 < step < limits.MAX_MAGNITUDE):
                    raise ValueError(text)
                terms.append(Term(str(column), indices, names, step))
            return label, tuple(terms), ModelChoices.from_json(stored)
        except (KeyError, TypeError, RecursionError):
            raise ValueError(text) from None


def compute(scene: Scene, settings: Settings) -> ViewResult:
    rows = scene.source
    numbers = tuple(Term(name, (j,), None) for j, name in enumerate(rows.feature_names))
    label, terms, model = settings.model or ("y", numbers, ModelChoices())
    if not _describes(terms, rows):
        raise Problem("other_columns")
    columns = tuple(term.column for term in terms)
    reading = Reading(rows, label, columns, None, np.arange(len(rows.y)), (), {}, terms, None)
    design = design_of(reading, model.products, settings.l2)
    is_small = costs.can_fit(rows, design.width) and costs.fit_bytes(rows, design.width) <= MOST_BYTES
    if not (is_small and design.is_finite):
        raise Problem("too_large")
    return ViewResult(make_picture(analyse_design(design, settings.l2), replace(model, l2=settings.l2)).made)


def _describes(terms: tuple[Term, ...], rows: Dataset) -> bool:
    """A file may have been written by hand."""
    if sum(len(term.indices) for term in terms) != rows.X.shape[1] or not np.ptp(rows.X, axis=0).all():
        return False
    blocks = [rows.X[:, term.indices] for term in terms if term.categories]
    are_codes = all(np.isin(block, (0, 1)).all() and block.sum(axis=1).max() == 1 for block in blocks)
    return are_codes and len({term.column for term in terms}) == len(terms)


VIEW = View(
    "own_model",
    compute,
    DataOptions(
        "penguins", ("penguins", UPLOAD), "all", limits.MAX_CLASSES, most_rows=limits.MAX_ROWS * 99, test=None
    ),
    controls=(PENALTY,),
    fixed=(Model("model", None),),
)


def request_for(reading: Reading, model: ModelChoices, language: str) -> FilmRequest:
    columns = [(term.column, term.categories, term.step) for term in reading.terms]
    stored = {"label": reading.label, "columns": columns, **model.of_the_picture}
    query = {"data": UPLOAD, "l2": as_text(model.l2), "model": json.dumps(stored, ensure_ascii=False)}
    return FilmRequest(VIEW, query, language, Upload(reading.dataset, digest(query)))
