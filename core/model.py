"""Step 1, the function set: every choice of w and b is one function from features to probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_features
from .links import Link, log_sigmoid, sigmoid, softmax


@dataclass(frozen=True, eq=False)
class LinearModel:
    """f(x) = link(w·x + b), with w of shape (d, k) and b of shape (k,).

    Two classes need one score and a sigmoid. K classes need K scores, with a softmax or, for
    one-vs-rest, a sigmoid each. Extra leading axes on w and b make a stack of models.
    """

    w: Floats
    b: Floats
    link: Link = sigmoid

    @classmethod
    def from_theta(cls, theta: Floats, link: Link = sigmoid) -> Self:
        return cls(theta[..., 1:, :], theta[..., 0, :], link)

    @property
    def theta(self) -> Floats:
        """All the parameters as one (1 + d, k) array, the bias first."""
        return np.concatenate([self.b[..., None, :], self.w], axis=-2)

    def scores(self, X: ArrayLike) -> Floats:
        """z = w·x + b, shaped (n, k)."""
        return as_features(X, self.w.shape[-2]) @ self.w + self.b[..., None, :]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """P(class given x), shaped (n, K). One-vs-rest sigmoids are divided by their sum."""
        z = self.scores(X)
        if z.shape[-1] == 1:
            return sigmoid(np.concatenate([-z, z], axis=-1))
        return softmax(log_sigmoid(z) if self.link is sigmoid else z)

    def predict(self, X: ArrayLike) -> Labels:
        return decide(self.scores(X))


def decide(z: Floats) -> Labels:
    """The class with the largest score; with a single score, class 1 when z ≥ 0, which is f ≥ ½."""
    return (z[..., 0] >= 0).astype(np.int64) if z.shape[-1] == 1 else z.argmax(axis=-1)
