"""Step 2, goodness: how bad is the score z for an example whose target is y?

A loss sees only scores and targets, both (…, n, k). It gives its value per row (…, n), its slope in z
(…, n, k) and its curvature in z (…, n, k, k), which only Newton's method needs.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .arrays import Floats
from .links import Link, log_sigmoid, log_softmax, sigmoid, softmax


class Loss(Protocol):
    @property
    def link(self) -> Link: ...
    def value(self, z: Floats, y: Floats) -> Floats: ...
    def slope(self, z: Floats, y: Floats) -> Floats: ...
    def curvature(self, z: Floats) -> Floats: ...


@dataclass(frozen=True)
class CrossEntropy:
    """−ln of the probability given to the true label."""

    link: Link = sigmoid

    def value(self, z: Floats, y: Floats) -> Floats:
        """−[y ln f + (1 − y) ln(1 − f)] for a sigmoid, and −Σₖ yₖ ln fₖ for a softmax."""
        # From scores, not from f: at z = −800, f rounds to 0 but the loss is simply 800.
        if self.link is softmax:
            return -(y * log_softmax(z)).sum(axis=-1)
        # 1 − σ(z) = σ(−z), so the label only chooses the sign of z.
        return -log_sigmoid((2 * y - 1) * z).sum(axis=-1)

    def slope(self, z: Floats, y: Floats) -> Floats:
        """∂loss/∂z = f − y."""
        return self.link(z) - y

    def curvature(self, z: Floats) -> Floats:
        """∂²loss/∂z² = ∂f/∂z, which is f(1 − f) for a sigmoid."""
        return link_derivative(self.link, z)


@dataclass(frozen=True)
class SquaredError:
    """½ (f − y)²."""

    link: Link = sigmoid

    def value(self, z: Floats, y: Floats) -> Floats:
        """½ Σₖ (fₖ − yₖ)²."""
        return 0.5 * ((self.link(z) - y) ** 2).sum(axis=-1)

    def slope(self, z: Floats, y: Floats) -> Floats:
        """∂loss/∂z = (f − y) ∂f/∂z, which is (f − y) f (1 − f) for a sigmoid."""
        f = self.link(z)
        if self.link is softmax:
            return f * (f - y - (f * (f - y)).sum(axis=-1, keepdims=True))
        return (f - y) * f * (1 - f)

    def curvature(self, z: Floats) -> Floats:
        """(∂f/∂z)², the Gauss-Newton part. The true curvature can be negative, and send Newton uphill."""
        derivative = link_derivative(self.link, z)
        return derivative @ derivative


@dataclass(frozen=True, eq=False)
class Weighted:
    """m × another loss, with its own m for each row. It belongs to those rows, so not to a mini-batch."""

    loss: Loss
    m: Floats  # (…, n)

    @property
    def link(self) -> Link:
        return self.loss.link

    def value(self, z: Floats, y: Floats) -> Floats:
        return self.m * self.loss.value(z, y)

    def slope(self, z: Floats, y: Floats) -> Floats:
        return self.m[..., None] * self.loss.slope(z, y)

    def curvature(self, z: Floats) -> Floats:
        return self.m[..., None, None] * self.loss.curvature(z)


def link_derivative(link: Link, z: Floats) -> Floats:
    """∂fₖ/∂zⱼ: fₖ(1 − fₖ) on the diagonal. Off it, −fₖfⱼ for softmax and 0 for separate sigmoids."""
    f, identity = link(z), np.eye(z.shape[-1])
    if link is softmax:
        return f[..., :, None] * (identity - f[..., None, :])
    return (f * (1 - f))[..., None] * identity
