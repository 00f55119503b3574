"""Two features and a sample of the rows, under a model that knows those features only."""

from dataclasses import dataclass

import numpy as np

from logit_lab.analysis.optimum import Limit, optimum
from logit_lab.core import LinearModel
from logit_lab.data import Dataset
from logit_lab.data.sampling import sample
from logit_lab.engine.data_options import MOST_CLASSES, MOST_DRAWN
from logit_lab.engine.fits import Design, Optimum
from logit_lab.engine.scene import whole_scene
from logit_lab.engine.words import Words
from logit_lab.stage.film import Boundary, Field, Film, Say, Values, encode
from logit_lab.stage.layouts import Layout
from logit_lab.views.parts.plane import line_values, linear, one_line, plane, plane_values

LAYOUT = Layout("'a' 1fr / 1fr", "'a' 300px / 1fr")
# A weight this much smaller than the other tilts the line by less than a pixel.
UPRIGHT = 1e-6


@dataclass(frozen=True)
class Picture:
    film: bytes
    notes: tuple[str, ...]


def make_picture(
    dataset: Dataset, columns: tuple[int, ...], l2: float, reported: Optimum | None, words: Words
) -> Picture:
    """It shows the reported fit if that has no other features or classes, and otherwise fits its own."""
    classes = sorted(np.argsort(-dataset.counts, kind="stable")[:MOST_CLASSES].tolist())
    drawn, notes = dataset.with_features(columns).with_classes(classes), []
    if len(classes) < len(dataset.class_names):
        notes.append(words("picture_note.classes", shown=len(classes), classes=len(dataset.class_names)))
        reported = None
    if (rows := len(drawn.y)) > MOST_DRAWN:
        drawn = drawn.with_rows(sample(drawn.y, MOST_DRAWN))
        notes.append(words("picture_note.sampled", shown=len(drawn.y), rows=rows))
    # A limit's infinite weights have no line or formula that could be drawn.
    if reported is None or isinstance(reported, Limit) or columns != tuple(range(dataset.X.shape[1])):
        notes.append(words("picture_note.own_model"))
        fit, _ = optimum(drawn, l2)
        if isinstance(reported, Limit) and fit.l2:
            notes.append(words("separating.picture"))
    else:
        fit = reported
    return Picture(encode(_film(drawn, fit, l2)), tuple(notes))


def _film(drawn: Dataset, fit: Optimum, asked_l2: float) -> Film:
    scene, line = whole_scene(drawn, "upload"), fit.scaler.in_original_units(fit.model)
    values = plane_values(scene) | {
        "model": linear(Design(fit.scaler), fit.model.theta, fit.model.link),
        "right": np.mean(fit.model.predict(fit.scaler.apply(drawn.X)) == drawn.y),
        "l2": fit.l2,
        "formula": Say("softmax"),
    }
    if len(drawn.class_names) == 2:
        values |= line_values(line) | _crossing(fit.model, line, drawn.feature_names)
        values["formula"] = Say("line.one" if values["oneFeature"] else "line.two")
    if not fit.model.w.any():
        flat = Field(boundaries=[Boundary()] if values["oneFeature"] else [], rings="none")
        return Film(LAYOUT, [plane(scene, field=flat)], values | {"reading": Say("no_boundary")})
    sentences = {"crossing": "crossing" in values, "right": True, "rescued": fit.l2 != asked_l2}
    values["reading"] = [Say(key) for key, applies in sentences.items() if applies]
    return Film(LAYOUT, [plane(scene)], values)


def _crossing(standardised: LinearModel, line: LinearModel, names: tuple[str, ...]) -> Values:
    """Where the boundary cuts its axis, if only one feature matters."""
    sizes = np.abs(standardised.w[:, 0])
    matter = np.flatnonzero(sizes > UPRIGHT * sizes.max())
    if len(matter) != 1:
        return {}
    return {"feature": one_line(names[matter[0]]), "crossing": -line.b[0] / line.w[matter[0], 0]}
