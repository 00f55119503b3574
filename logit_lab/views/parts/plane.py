"""The plane: the rows as points, in real units, with a model painted beneath them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.arrays import Floats
from logit_lab.core.gaussian import GaussianModel
from logit_lab.core.links import Link, sigmoid
from logit_lab.engine.edits import MOST_EDITS
from logit_lab.engine.fits import Design
from logit_lab.engine.scene import Scene
from logit_lab.engine.words import Problem
from logit_lab.stage.charts import chart
from logit_lab.stage.film import Editor, Field, Handle, Key, Panel, Say, Table, Track, Values, table

# Stands in for the −∞ of a zero prior, which cannot be subtracted from itself.
NEVER = -1e9
PROBE_HANDLE = Handle("probe", "probe_x", "probe_y", ("probe_x", "probe_y"))


def plane(
    scene: Scene,
    name: str = "plane",
    field: Field | None = None,
    *,
    under: Sequence[str] = (),
    over: Sequence[str] = (),
    keys: Sequence[Key] | None = None,
    **options: Any,
) -> Panel:
    """`under` and `over` are further layers. The film's values must include `plane_values(scene)`."""
    names = scene.dataset.feature_names
    titles = {"xTitle": one_line(names[0]), "yTitle": one_line(names[1]) if names[1:] else Say("probability")}
    field = field or Field()
    rings = () if field.rings == "none" else ("rings",)
    return Panel(
        name,
        chart(*under, "points", *rings, "lines:boundaries", *over),
        options.pop("box", scene.box),
        values=titles | options.pop("values", {}),
        painter=field,
        keys=[*class_keys(scene), *marker_keys(scene, field)] if keys is None else keys,
        **options,
    )


def plane_values(scene: Scene) -> Values:
    names = scene.class_names
    return {
        "points": points(scene),
        "crowd": len(scene.ids),
        "oneFeature": scene.dataset.X.shape[1] == 1,
        "classNames": names,
        "negative": names[0],
        "positive": names[1],
    }


def points(scene: Scene, **columns: Any) -> Table:
    X, y = scene.dataset.X, scene.dataset.y
    heights = X[:, 1] if X.shape[1] > 1 else y / (len(scene.class_names) - 1)
    return table(**{"x": X[:, 0], "y": heights, "label": y, "test": scene.test, "id": scene.ids} | columns)


def class_keys(scene: Scene) -> list[Key]:
    return [Key(name, f"c{k}", k) for k, name in enumerate(scene.class_names)]


def marker_keys(scene: Scene, field: Field) -> list[Key]:
    tested = [Key(Say("key.test"), "muted", "hollow")] if scene.test.any() else []
    return tested + ([] if field.rings == "none" else [Key(Say("key.wrong"), "ink", "ring", "rings")])


def editor(scene: Scene) -> Editor | None:
    if scene.dataset.X.shape[1] != 2:
        return None
    return Editor(scene.stamp, list(scene.edited.items()), MOST_EDITS, scene.rows_before_edits)


def equal_aspect(scene: Scene) -> float:
    """Makes a standard deviation as long in x as in y, so that w really is at right angles to the line."""
    return float(scene.scaler.scale[1] / scene.scaler.scale[0])


def probe_start(scene: Scene, across: float, up: float) -> Values:
    left, right, bottom, top = scene.box
    return {"probe_x": left + across * (right - left), "probe_y": bottom + up * (top - bottom)}


def linear(design: Design, theta: Floats, link: Link = sigmoid, glide: bool = True) -> Values:
    """A model as stage/web/model.js reads it. A stack of θ is one for each frame."""
    if design.outer is not None:
        theta = design.outer.in_original_units(LinearModel.from_theta(theta)).theta
    features = len(design.inner.centre)
    powers = np.eye(features, dtype=int) if design.powers is None else design.powers
    return {
        "weights": Track(theta, glide) if theta.ndim == 3 else theta,
        "powers": np.pad(powers, ((1, 0), (0, 2 - features))),
        "centre": [*design.inner.centre, 0][:2],
        "scale": [*design.inner.scale, 1][:2],
        "link": link.__name__,
    }


def quadratic(model: GaussianModel) -> Values:
    """Gaussians' log joint probabilities are polynomials of degree 2, so the same painter serves."""
    A, w, b = model.quadratic_form()
    A = np.broadcast_to(A, (len(b), *A.shape[1:]))
    i, j = np.triu_indices(w.shape[1])
    identity = np.eye(w.shape[1], dtype=int)
    theta = np.vstack([b.clip(min=NEVER), w.T, (A[:, i, j] * np.where(i == j, 1, 2)).T])
    design = Design(model.scaler, np.vstack([identity, identity[i] + identity[j]]))
    return linear(design, theta) | {"link": "softmax"}


def line_values(model: LinearModel, suffix: str = "") -> Values:
    """b, w1 and w2 of a binary model, or of one for each frame, for a formula to show."""
    theta = model.theta[..., 0]
    names = ("b", "w1", "w2")[: theta.shape[-1]]
    return {
        name + suffix: Track(theta[:, j]) if theta.ndim == 2 else theta[j] for j, name in enumerate(names)
    }


def rescue_note(l2: float) -> list[Say]:
    """For a reading, when `best_fit` had to add a penalty."""
    return [Say("rescued")] if l2 else []


def one_line(name: str) -> str:
    return " ".join(name.split())


def require_test_rows(scene: Scene) -> None:
    for name, count in zip(scene.class_names, scene.held_out.counts, strict=True):
        if not count:
            raise Problem("no_test_rows", name=name)
