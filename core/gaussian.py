"""A generative model: describe each class as a Gaussian, then turn it round with Bayes' rule."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_amount, as_examples, as_features, as_priors, one_hot
from .features import Scaler, standardiser
from .links import sigmoid, softmax
from .model import LinearModel

COVARIANCES = ("shared", "separate", "diagonal", "shared_diagonal")
# A direction with less than this share of the data's variance counts as having none.
NO_VARIANCE = 1e-12


class SingularCovariance(ValueError):
    """Σ has no inverse. `label` is the class and `feature` the column to blame, where there is one."""

    def __init__(self, cause: str, label: int | None = None, feature: int | None = None) -> None:
        where = "every class" if label is None else f"class {label}"
        explanation = {
            "one_row": f"{where} has only one row, which has no spread",
            "no_variance": f"feature {feature} does not vary within {where}",
            "too_flat": f"the rows of {where} lie on a line or plane, as too few rows always do",
        }[cause]
        super().__init__(f"The covariance is singular: {explanation}. Share it, add rows or set a ridge.")
        self.cause, self.label, self.feature = cause, label, feature


@dataclass(frozen=True, eq=False)
class GaussianModel:
    """p(x given Cₖ) = N(μₖ, Σₖ). Leading axes make a stack of models.

    The sums are done on standardised features, so that no choice of units can spoil them.
    """

    priors: Floats  # (K,)
    scaler: Scaler
    scaled_means: Floats  # (K, d)
    scaled_covariances: Floats  # (K, d, d), or (1, d, d) where Σ is shared

    @property
    def means(self) -> Floats:
        return self.scaler.undo(self.scaled_means)

    @property
    def covariances(self) -> Floats:
        """Σₖ for each class, (K, d, d), in X's own units."""
        scale = self.scaler.scale[..., None, :, None]
        for_each_class = np.ones_like(self.priors)[..., None, None]
        return self.scaled_covariances * scale * scale.mT * for_each_class

    def quadratic_form(self) -> tuple[Floats, Floats, Floats]:
        """A, w and b in ln P(Cₖ) p(u given Cₖ) = uᵀAₖu + wₖ·u + bₖ + a constant, for standardised u.

        Aₖ = −½ Σₖ⁻¹,  wₖ = Σₖ⁻¹μₖ,  bₖ = −½ μₖᵀΣₖ⁻¹μₖ − ½ ln det Σₖ + ln P(Cₖ).
        """
        precision, log_determinant = invert(self.scaled_covariances)
        w = (precision @ self.scaled_means[..., None])[..., 0]
        with np.errstate(divide="ignore"):  # A prior of 0 gives the score −∞, which is right.
            b = -0.5 * (w * self.scaled_means).sum(axis=-1) - 0.5 * log_determinant + np.log(self.priors)
        return -0.5 * precision, w, b

    def scores(self, X: ArrayLike) -> Floats:
        """ln P(Cₖ) + ln p(x given Cₖ), shaped (n, K), apart from a term that all the classes share."""
        u = self.scaler.apply(as_features(X, self.scaled_means.shape[-1]))
        A, w, b = self.quadratic_form()
        linear = u @ w.mT + b[..., None, :]
        if self.is_shared:
            return linear
        quadratic = [np.vecdot(u @ A_k, u) for A_k in np.unstack(A, axis=-3)]
        return np.stack(quadratic, axis=-1) + linear

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Bayes' rule is a softmax of the log joint probabilities."""
        return softmax(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        return self.scores(X).argmax(axis=-1)

    @property
    def is_shared(self) -> bool:
        return self.scaled_covariances.shape[-3] == 1

    def linear_model(self) -> LinearModel:
        """With one Σ, the term uᵀAu is the same for every class and cancels. What is left is w·x + b."""
        if not self.is_shared:
            raise ValueError("Only a shared covariance gives a linear model; this boundary is quadratic.")
        _, w, b = self.quadratic_form()
        if b.shape[-1] == 2:
            # A softmax of two scores is the sigmoid of their difference.
            model = LinearModel(np.diff(w, axis=-2).mT, np.diff(b, axis=-1), sigmoid)
        else:
            model = LinearModel(w.mT, b, softmax)
        return self.scaler.in_original_units(model)

    def sample(self, rows: int, random: np.random.Generator) -> tuple[Floats, Labels]:
        """Invent new rows: draw a class from the priors, then x from that class's Gaussian."""
        y = np.searchsorted(self.priors.cumsum()[:-1], random.random(rows), side="right")
        variances, axes = np.linalg.eigh(self.scaled_covariances)
        spread = (axes * np.sqrt(variances.clip(min=0))[:, None, :])[0 if self.is_shared else y]
        noise = spread @ random.standard_normal((rows, self.scaled_means.shape[-1], 1))
        return self.scaler.undo(self.scaled_means[y] + noise[..., 0]), y


def fit_gaussian(
    X: ArrayLike,
    y: ArrayLike,
    *,
    covariance: str = "shared",
    priors: ArrayLike | None = None,
    unbiased: bool = False,
    ridge: float = 0.0,
) -> GaussianModel:
    """Estimate μ, Σ and the priors. `unbiased` divides by n − K or nₖ − 1, in place of n or nₖ.

    `ridge` adds that share of each feature's overall variance to the diagonal of Σ, which cures a
    `SingularCovariance`. Constant and collinear columns need no cure.
    """
    if covariance not in COVARIANCES:
        raise ValueError(f"covariance must be one of {', '.join(COVARIANCES)}, not {covariance!r}.")
    return estimate(*as_examples(X, y), covariance, priors, unbiased, as_amount("ridge", ridge))


def estimate(
    X: Floats, y: Labels, covariance: str, priors: ArrayLike | None, unbiased: bool, ridge: float
) -> GaussianModel:
    """μₖ is the mean of class k, and Σₖ the mean of (x − μₖ)(x − μₖ)ᵀ over it. X may be a stack."""
    scaler = standardiser(X)
    u = scaler.apply(X)
    member = one_hot(y, int(y.max()) + 1)  # (n, K)
    counts = member.sum(axis=-2)
    means = member.mT @ u / counts[..., None]
    deviations = u - member @ means
    divisors = counts - 1 if unbiased else counts
    if covariance in ("shared", "shared_diagonal"):
        scatters, divisors = [deviations.mT @ deviations], divisors.sum(axis=-1, keepdims=True)
    else:
        scatters = [
            (in_class[..., None] * deviations).mT @ deviations for in_class in np.unstack(member, axis=-1)
        ]
    covariances = np.stack(scatters, axis=-3) / divisors.clip(min=1)[..., None, None]
    identity = np.eye(X.shape[-1])
    if covariance in ("diagonal", "shared_diagonal"):
        covariances = covariances * identity
    model = GaussianModel(as_priors(priors, counts), scaler, means, covariances + ridge * identity)
    if X.ndim == 2:
        check_spread(model, u, counts)
    return model


def check_spread(model: GaussianModel, u: Floats, counts: Floats) -> None:
    """Refuse a Gaussian that is flat in a direction in which the data is not: its density is infinite."""
    directions = rank(u.T @ u / len(u))
    for k, covariance in enumerate(model.scaled_covariances):
        label = None if model.is_shared else k
        flat = np.flatnonzero((np.diag(covariance) < NO_VARIANCE) & u.any(axis=0))
        if len(flat) and label is not None and counts[label] == 1:
            raise SingularCovariance("one_row", label)
        if len(flat):
            raise SingularCovariance("no_variance", label, int(flat[0]))
        if rank(covariance) < directions:
            raise SingularCovariance("too_flat", label)


def rank(covariance: Floats) -> int:
    return int((np.linalg.eigvalsh(covariance) > NO_VARIANCE).sum())


def invert(covariances: Floats) -> tuple[Floats, Floats]:
    """Σ⁻¹ and ln det Σ, leaving out the empty directions that constant or collinear columns cause."""
    variances, axes = np.linalg.eigh(covariances)
    real = variances > NO_VARIANCE
    variances = np.where(real, variances, 1.0)
    return (axes * (real / variances)[..., None, :]) @ axes.mT, np.log(variances).sum(axis=-1)
