"""Does a model fit better than a smaller one, by more than luck would explain?"""

from math import erfc, exp, lgamma, log, sqrt

import numpy as np

from .arrays import Floats, Labels
from .links import log_softmax


def deviance(z: Floats, y: Labels, weights: Floats | None = None) -> float:
    """D = −2 ln L = −2 Σ m ln f, where f is the probability of the row's own class. z is (n, k)."""
    log_f = log_softmax(score_for_each_class(z))[np.arange(len(y)), y]
    return -2 * float(log_f.sum() if weights is None else weights @ log_f)


def score_for_each_class(z: Floats) -> Floats:
    """A sigmoid of z is a softmax of (0, z): (n, k) → (n, K)."""
    return np.hstack([np.zeros_like(z), z]) if z.shape[1] == 1 else z


def deviance_of_shares(counts: Floats) -> float:
    """−2 Σ count · ln share, where each group predicts its own shares. `counts` is (groups, K).

    With all the rows in one group this is the null model; with the groups of a table, the saturated one.
    """
    shares = counts / counts.sum(axis=1, keepdims=True)
    return -2 * float(counts[counts > 0] @ np.log(shares[counts > 0]))


def log_arrangements(counts: Floats) -> float:
    """Σ ln (n! / (n₀! n₁! …)) over the groups: the orders in which their outcomes could have come."""
    return sum(lgamma(sum(group) + 1) - sum(lgamma(n + 1) for n in group) for group in counts.tolist())


def mcfadden(fitted: float, null: float) -> float:
    """R² = 1 − D / D₀: the share of the null deviance that the features remove."""
    return 1 - fitted / null


def nagelkerke(fitted: float, null: float, n: int) -> float:
    """R² = (1 − e^((D − D₀)/n)) / (1 − e^(−D₀/n))."""
    return (1 - exp((fitted - null) / n)) / (1 - exp(-null / n))


def normal_tails(z: float) -> float:
    """P(|Z| > |z|) for a standard normal Z: the p-value of a weight that is z standard errors from 0."""
    return erfc(abs(z) / sqrt(2))


def chi_squared_tail(x: float, degrees: int) -> float:
    """P(χ² > x) = Σ e^−h hᵃ / Γ(a + 1), with h = x/2, over a = degrees/2 − 1, degrees/2 − 2, … ≥ 0.

    An odd number of degrees adds the tail for one degree, which is that of a squared normal.
    """
    if x <= 0 or degrees == 0:
        return 1.0
    h, powers = x / 2, np.arange(degrees / 2 - 1, -0.25, -1).tolist()
    # In logarithms, because hᵃ can overflow where the whole term is tiny.
    tail = sum(exp(a * log(h) - h - lgamma(a + 1)) for a in powers)
    return min(1.0, tail + (normal_tails(sqrt(x)) if degrees % 2 else 0.0))
