"""Where training starts: deliberately wrong, so that there is something to watch."""

import numpy as np

from logit_lab.core import LinearModel
from logit_lab.core.arrays import Floats
from logit_lab.engine.fits import Design
from logit_lab.engine.scene import Scene


def class_directions(scene: Scene) -> Floats:
    """Unit vectors towards each class, (d, k), in standardised units: roughly where the best w points."""
    X, y = scene.scaler.apply(scene.train.X), scene.train.y
    means = np.column_stack([X[y == k].mean(axis=0) for k in range(len(scene.class_names))])
    towards = np.diff(means, axis=1) if means.shape[1] == 2 else means
    towards[0, np.abs(towards).max(axis=0) < 1e-9] = 1
    return towards / np.linalg.norm(towards, axis=0)


def turned_away(scene: Scene, degrees: float) -> Floats:
    """The class directions, turned. With one feature, the only other way to point is backwards."""
    w, turn = class_directions(scene), np.radians(degrees)
    return np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) @ w if len(w) == 2 else -w


def wrong_start(scene: Scene, design: Design) -> Floats:
    """A straight boundary turned well away from the right one. It is the same line in any design."""
    w = 2.5 * turned_away(scene, 125)
    line = LinearModel(w, np.zeros(w.shape[1]))
    if design.inner is not scene.scaler:
        line = scene.scaler.in_original_units(line)
    higher_terms = 0 if design.powers is None else len(design.powers) - len(w)
    return np.pad(line.theta, ((0, higher_terms), (0, 0)))
