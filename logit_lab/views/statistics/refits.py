"""The same model, fitted again to many new samples."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logit_lab.core import LinearModel, separation
from logit_lab.core.arrays import Floats, Labels
from logit_lab.core.inference import stacked_errors
from logit_lab.core.logistic import fit_stack
from logit_lab.data.generators import gaussians
from logit_lab.engine.scene import Scene

# On separable rows, Newton's method does not stop until some score is well beyond this.
SUSPICIOUS_SCORE = 12


@dataclass(frozen=True, eq=False)
class Refits:
    """One entry for each sample. `weight` is w₁ in the data's units; it and its error may be NaN."""

    theta: Floats  # (samples, 3), in the scene's standardised units
    weight: Floats
    error: Floats
    separable: NDArray[np.bool_]


def fresh_samples(y: Labels, noise: float, samples: int, random: np.random.Generator) -> Floats:
    """New points from the two Gaussians, for the same labels: (samples, n, 2)."""
    scatter = noise * random.standard_normal((samples * len(y), 2))
    return gaussians(np.tile(y, samples), scatter, random).reshape(samples, len(y), 2)


def bootstrap_samples(X: Floats, y: Labels, samples: int, random: np.random.Generator) -> Floats:
    """Each row is replaced by a random one of its own class, so no class is ever lost."""
    drawn = np.empty((samples, len(y)), dtype=np.int64)
    for label in (0, 1):
        members = np.flatnonzero(y == label)
        drawn[:, members] = random.choice(members, (samples, len(members)))
    return X[drawn]


def true_line(counts: Labels, noise: float) -> LinearModel:
    """w = Σ⁻¹(μ₁ − μ₀) for the two Gaussians. The generator is linear, so it gives up its own μ and Σ."""
    random = np.random.default_rng(0)
    means = gaussians(np.arange(2), np.zeros((2, 2)), random)
    root = gaussians(np.zeros(2, dtype=np.int64), noise * np.eye(2), random) - means[0]
    w = np.linalg.solve(root.T @ root, means[1] - means[0])
    return LinearModel(w[:, None], np.array([np.log(counts[1] / counts[0]) - w @ means.mean(axis=0)]))


def refit(scene: Scene, samples: Floats) -> Refits:
    """Every sample has the scene's labels. One that is separable or collinear has no best weight."""
    y, X = scene.train.y, scene.scaler.apply(samples)
    labels = np.broadcast_to(y, X.shape[:2])
    model = fit_stack(X, labels)
    margins = (X @ model.w + model.b[:, None])[..., 0] * (2 * y - 1)
    separable = margins.min(axis=1) > 1
    for i in np.flatnonzero(~separable & (margins.max(axis=1) > SUSPICIOUS_SCORE)):
        separable[i] = separation(X[i], y) != "overlap"
    error = np.where(separable, np.nan, stacked_errors(model.theta, X, labels)[:, 1])
    weight, scale = np.where(np.isnan(error), np.nan, model.w[:, 0, 0]), scene.scaler.scale[0]
    return Refits(model.theta[..., 0], weight / scale, error / scale, separable)
