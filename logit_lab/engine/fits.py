"""Models fitted to a scene's training rows, each with the recipe that an export needs to repeat it."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np

from logit_lab.core import LinearModel, fit_gaussian, separation
from logit_lab.core.arrays import Floats, Labels, one_hot
from logit_lab.core.bernoulli import BernoulliModel
from logit_lab.core.features import Scaler, no_scaling, polynomial, polynomial_powers, standardiser
from logit_lab.core.gaussian import GaussianModel, SingularCovariance
from logit_lab.core.links import sigmoid
from logit_lab.core.logistic import fit_stack
from logit_lab.core.losses import Loss
from logit_lab.core.metrics import accuracy
from logit_lab.core.model import decide
from logit_lab.core.network import forward
from logit_lab.core.objective import FixedBias, Objective, make_objective, scores, with_ones
from logit_lab.core.optimisers import BATCH_SIZE, OPTIMISERS
from logit_lab.core.training import Run, train
from logit_lab.data import Dataset
from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.lazy import lazy
from logit_lab.engine.run_cache import giving_way, shared_descent
from logit_lab.engine.scene import Scene
from logit_lab.engine.words import Problem

MOST_NEWTON_STEPS = 100
# Stands in for no penalty where a view needs "the best line" and the classes are separable.
RESCUE_PENALTY = 0.01


class Fit(Protocol):
    """A model of any kind, which takes features in the data's own units."""

    @property
    def rows(self) -> Dataset:
        """The rows that it learned from."""

    def predict_proba(self, X: Floats) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Design:
    """How features become the model's inputs: scale, take powers if there are any, and scale again."""

    inner: Scaler
    powers: Labels | None = None
    outer: Scaler | None = None

    def inputs(self, X: Floats) -> Floats:
        scaled = self.inner.apply(X)
        terms = scaled if self.powers is None else polynomial(scaled, self.powers)
        return terms if self.outer is None else self.outer.apply(terms)


def make_design(scene: Scene, degree: int = 1, scaled: bool = True) -> Design:
    features = scene.dataset.X.shape[1]
    inner = scene.scaler if scaled else no_scaling(features)
    if degree == 1:
        return Design(inner)
    design = Design(inner, polynomial_powers(features, degree))
    return Design(inner, design.powers, standardiser(design.inputs(scene.train.X))) if scaled else design


class FixedBiasForNewton(FixedBias):
    """H ties the bias to the weights, so Newton's step would move it even with no pull on it."""

    def hessian(self, theta: Floats) -> Floats:
        H, scores = super().hessian(theta), theta.shape[-1]
        H[..., :scores, scores:] = H[..., scores:, :scores] = 0
        return H


@dataclass(frozen=True, eq=False)
class Descent:
    """A training run, from `start` in the design's units."""

    scene: Scene
    design: Design
    start: Floats
    rate: float
    steps: int
    loss: Loss | None = None
    l2: float = 0.0
    optimiser: str = "batch"
    fixed_bias: bool = False
    batch_size: int = BATCH_SIZE

    @property
    def rows(self) -> Dataset:
        return self.scene.train

    @lazy
    def run(self) -> Run[Objective]:
        rows = self.rows
        objective = make_objective(self.design.inputs(rows.X), rows.y, self.loss, self.l2)
        if self.fixed_bias:
            objective = FixedBias(**vars(objective))
        if self.optimiser == "newton":
            objective = FixedBiasForNewton(**vars(objective)) if self.fixed_bias else objective
            return train(objective, self.start, 1.0, min(self.steps, MOST_NEWTON_STEPS), OPTIMISERS["newton"])
        if self.optimiser == "batch" and self.scene.name != UPLOAD:
            return shared_descent(objective, self.start, self.rate, self.steps)
        sized = {"size": self.batch_size} if self.optimiser == "mini_batch" else {}
        optimiser = partial(OPTIMISERS[self.optimiser], **sized)
        return train(objective, self.start, self.rate, self.steps, giving_way(optimiser))

    def predict_proba(self, X: Floats) -> Floats:
        return self.run.model.predict_proba(self.design.inputs(X))

    def measure(self, rows: Dataset, steps: Labels) -> tuple[Floats, Labels]:
        """At each of these steps, the mean loss without the penalty, and the class given to each row."""
        objective = self.run.objective
        z = scores(with_ones(self.design.inputs(rows.X)), self.run.path[steps])
        targets = one_hot(rows.y, z.shape[-1]) if z.shape[-1] > 1 else rows.y[:, None].astype(float)
        return objective.loss.value(z, targets).mean(axis=-1), decide(z)

    def training_accuracy(self) -> Floats:
        """After every step. It is worked out in pieces, to keep memory small."""
        pieces = np.array_split(self.run.path, 1 + self.run.steps // 500)
        inputs, y = self.run.objective.inputs, self.scene.train.y
        return np.concatenate([accuracy(y, decide(inputs @ piece)) for piece in pieces])


@dataclass(frozen=True, eq=False)
class Optimum:
    """The best linear model for these rows. It is in standardised units, and so is its penalty."""

    rows: Dataset
    scaler: Scaler
    model: LinearModel
    l2: float
    loss: Loss | None = None

    def predict_proba(self, X: Floats) -> Floats:
        return self.model.predict_proba(self.scaler.apply(X))


@dataclass(frozen=True, eq=False)
class GivenLine:
    """A linear model that is not the outcome of a fit: set by hand, say. It is in standardised units."""

    rows: Dataset
    scaler: Scaler
    model: LinearModel

    def predict_proba(self, X: Floats) -> Floats:
        return self.model.predict_proba(self.scaler.apply(X))


@dataclass(frozen=True, eq=False)
class Gaussians:
    rows: Dataset
    model: GaussianModel
    covariance: str
    ridge: float

    def predict_proba(self, X: Floats) -> Floats:
        return self.model.predict_proba(X)


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    rows: Dataset
    model: BernoulliModel
    smoothing: float

    def predict_proba(self, X: Floats) -> Floats:
        return self.model.predict_proba(X)


@dataclass(frozen=True, eq=False)
class TrainedNetwork:
    """A network after batch descent on standardised features. `path` has θ at every step, from the start."""

    rows: Dataset
    scaler: Scaler
    path: Floats
    rate: float

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def predict_proba(self, X: Floats) -> Floats:
        _, z = forward(self.scaler.apply(X), self.path[-1])
        return sigmoid(np.hstack([-z, z]))


def accuracy_on(rows: Dataset, fit: Fit) -> float:
    return float(accuracy(rows.y, fit.predict_proba(rows.X).argmax(axis=1)))


def is_futile(rows: Dataset, reached: float) -> bool:
    """Whether this accuracy avoids under a fifth of the mistakes of always guessing the largest class."""
    return bool(1 - reached > 0.8 * (1 - rows.counts.max() / len(rows.y)))


def best_fit(scene: Scene, l2: float = 0.0) -> Optimum:
    """The optimum. If there is none, it gets the rescue penalty, which the view must then mention."""
    X, y = scene.scaler.apply(scene.train.X), scene.train.y
    if l2 == 0 and separation(X, y) != "overlap":
        l2 = RESCUE_PENALTY
    return Optimum(scene.train, scene.scaler, fit_stack(X, y, l2=l2), l2)


def gaussians(rows: Dataset, covariance: str, priors: tuple[float, ...] | None, ridge: float) -> Gaussians:
    """A singular Σ becomes a Problem that names the class and the feature."""
    try:
        model = fit_gaussian(rows.X, rows.y, covariance=covariance, priors=priors, ridge=ridge)
    except SingularCovariance as singular:
        key = singular.cause + ("_shared" if singular.label is None else "")
        names = {
            "name": rows.class_names[singular.label or 0],
            "feature": rows.feature_names[singular.feature or 0],
        }
        raise Problem(key, **names) from singular
    return Gaussians(rows, model, covariance, ridge)
