"""Two features and a sample of the rows, under a model that knows those features only."""

from dataclasses import dataclass, replace

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.data import Dataset
from logit_lab.data.sampling import sample
from logit_lab.engine.data_options import MOST_CLASSES, MOST_DRAWN
from logit_lab.engine.fits import Design, Optimum
from logit_lab.engine.scene import whole_scene
from logit_lab.engine.words import Words
from logit_lab.stage.film import Boundary, Field, Film, Key, Panel, Say, Values, encode, table
from logit_lab.stage.layouts import Layout
from logit_lab.views.parts.plane import line_values, linear, one_line, plane, plane_values
from logit_lab.your_data.statistics.optimum import Limit, optimum

LAYOUT = Layout("'a' 1fr / 1fr", "'a' 300px / 1fr")
# A weight this much smaller than the other tilts the line by less than a pixel.
UPRIGHT = 1e-6
# Rows that pile up hide each other. With this many to a spot, on few spots, the picture says what is there.
PILE, MOST_SHARES, MOST_TALLIES = 5, 25, 24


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
    piles = _piles(drawn)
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
    return Picture(encode(_film(drawn, fit, l2, piles)), tuple(notes))


def _piles(rows: Dataset) -> Values:
    """By layer: the share of the positive class at each x, or each class's number at each spot of a plane."""
    classes = len(rows.class_names)
    if any(len(np.unique(column)) > MOST_SHARES for column in rows.X.T):
        return {}
    spots, spot = np.unique(rows.X, axis=0, return_inverse=True)
    if len(rows.y) < PILE * len(spots):
        return {}
    counts = np.column_stack([np.bincount(spot.ravel(), rows.y == k) for k in range(classes)])
    if spots.shape[1] == 1:
        shares = table(x=spots[:, 0], y=counts[:, 1] / counts.sum(axis=1), size=0.9)
        return {"dots:shares": shares} if classes == 2 else {}
    if counts.size > MOST_TALLIES:
        return {}
    place, label = counts.nonzero()
    x, y = spots[place].T
    is_right, is_high = (spots[place] > (spots.min(axis=0) + spots.max(axis=0)) / 2).T
    tallies = table(
        x=x,
        y=y,
        text=[
            f"{counts[i, k]:.0f} × {one_line(rows.class_names[k])}" for i, k in zip(place, label, strict=True)
        ],
        # They go towards the middle, where there is room.
        align=["right" if side else "left" for side in is_right],
        dx=np.where(is_right, -1.0, 1.0),
        dy=1.2 * (label - ~is_high * (classes - 1)),
        room=0.9 / max(2, len(np.unique(x))),
    )
    return {"labels:tallies": tallies}


def _film(drawn: Dataset, fit: Optimum, asked_l2: float, piles: Values) -> Film:
    scene, line = whole_scene(drawn, "upload"), fit.scaler.in_original_units(fit.model)
    values = plane_values(scene) | {
        "model": linear(Design(fit.scaler), fit.model.theta, fit.model.link),
        "right": np.mean(fit.model.predict(fit.scaler.apply(drawn.X)) == drawn.y),
        "l2": fit.l2,
        "formula": Say("softmax"),
    }
    if len(drawn.class_names) == 2:
        values |= line_values(line) | _crossing(fit.model, line, drawn)
        values["formula"] = Say("line.one" if values["oneFeature"] else "line.two")

    def panel(field: Field) -> Panel:
        made = plane(
            scene, field=field, over=tuple(piles), values={k.split(":")[1]: v for k, v in piles.items()}
        )
        return replace(made, keys=[*made.keys, *[Key(Say("shares"), "ink", 1)] * ("dots:shares" in piles)])

    if not fit.model.w.any():
        flat = Field(boundaries=[Boundary()] if values["oneFeature"] else [], rings="none")
        return Film(LAYOUT, [panel(flat)], values | {"reading": Say("no_boundary")})
    sentences = {"crossing": "crossing" in values, "right": True, "rescued": fit.l2 != asked_l2}
    values["reading"] = [Say(key) for key, applies in sentences.items() if applies]
    return Film(LAYOUT, [panel(Field())], values)


def _crossing(standardised: LinearModel, line: LinearModel, rows: Dataset) -> Values:
    """Where the boundary cuts its axis, if only one feature matters and it is no category."""
    sizes = np.abs(standardised.w[:, 0])
    matter = np.flatnonzero(sizes > UPRIGHT * sizes.max())
    if len(matter) != 1 or np.isin(rows.X[:, matter], (0, 1)).all():
        return {}
    (j,) = matter
    return {"feature": one_line(rows.feature_names[j]), "crossing": -line.b[0] / line.w[j, 0]}
