"""How far would the weights move if the data were collected again?"""

import numpy as np

from .arrays import Floats, Labels
from .features import standardiser
from .model import LinearModel
from .objective import make_objective, weighted

Z_95 = 1.959963984540054
# Beyond this condition number, H has no usable inverse.
SINGULAR = 1e12


def against_first_class(model: LinearModel) -> Floats:
    """θ as log odds of each other class against class 0, shaped (1 + d, K − 1)."""
    theta = model.theta
    return theta if theta.shape[1] == 1 else theta[:, 1:] - theta[:, :1]


def information(theta: Floats, X: Floats, y: Labels, weights: Floats | None = None) -> Floats:
    """nH: how sharply the likelihood falls away from θ. With weights, n is their sum.

    Only differences of softmax scores can be estimated, so class 0's parameters are held still. What is
    left is in the order of `against_first_class`, flattened row by row.
    """
    n = len(y) if weights is None else weights.sum()
    H = weighted(make_objective(X, y), weights).hessian(theta)
    size, k = theta.shape
    free = np.arange(size * k).reshape(size, k)[:, -max(1, k - 1) :].ravel()
    return n * H[np.ix_(free, free)]


def standard_errors(model: LinearModel, X: Floats, y: Labels) -> Floats:
    """The standard errors of `against_first_class(model)`: the root of the diagonal of `covariance`."""
    return np.sqrt(np.diag(covariance(model, X, y))).reshape(len(model.theta), -1)


def covariance(model: LinearModel, X: Floats, y: Labels) -> Floats:
    """(nH)⁻¹, in the order of `information`.

    It holds only at an unpenalised optimum, and so not where the classes are separable.
    """
    # H is inverted in standardised units, where it is accurate. Then θ = Tθ′ has the covariance T (nH)⁻¹ Tᵀ.
    scaler = standardiser(X)
    T = np.diag(np.append(1, 1 / scaler.scale))
    T[0, 1:] = -scaler.centre / scaler.scale
    theta = np.vstack([model.b + scaler.centre @ model.w, model.w * scaler.scale[:, None]])
    nH = information(theta, scaler.apply(X), y)
    if np.linalg.cond(nH) > SINGULAR:
        raise ValueError("Collinear or constant columns have no standard errors. Leave one of them out.")
    rivals = len(nH) // len(theta)
    T = np.kron(T, np.eye(rivals))  # The same change of units for each class.
    return T @ np.linalg.inv(nH) @ T.T


def stacked_errors(theta: Floats, X: Floats, y: Labels) -> Floats:
    """The standard errors of many binary fits to standardised X, (fits, 1 + d). NaN where H is singular."""
    nH = y.shape[-1] * make_objective(X, y).hessian(theta)
    errors, regular = np.full(theta.shape[:-1], np.nan), np.linalg.cond(nH) <= SINGULAR
    errors[regular] = np.sqrt(np.linalg.inv(nH[regular]).diagonal(axis1=-2, axis2=-1))
    return errors
