"""How far would the weights move if the data were collected again?"""

import numpy as np

from .arrays import Floats, Labels
from .features import standardiser
from .model import LinearModel
from .objective import make_objective

Z_95 = 1.959963984540054


def against_first_class(model: LinearModel) -> Floats:
    """θ as log odds of each other class against class 0, shaped (1 + d, K − 1)."""
    theta = model.theta
    return theta if theta.shape[1] == 1 else theta[:, 1:] - theta[:, :1]


def standard_errors(model: LinearModel, X: Floats, y: Labels) -> Floats:
    """The standard errors of `against_first_class(model)`: the root of the diagonal of (nH)⁻¹.

    They hold only at an unpenalised optimum, and so not where the classes are separable.
    """
    # H is inverted in standardised units, where it is accurate. Then θ = Tθ′ has the covariance T (nH)⁻¹ Tᵀ.
    scaler = standardiser(X)
    T = np.diag(np.append(1, 1 / scaler.scale))
    T[0, 1:] = -scaler.centre / scaler.scale
    theta = np.vstack([model.b + scaler.centre @ model.w, model.w * scaler.scale[:, None]])
    H = make_objective(scaler.apply(X), y).hessian(theta)
    # Only differences of softmax scores can be estimated, so class 0's parameters are held still.
    size, k = theta.shape
    rivals = max(1, k - 1)
    free = np.arange(size * k).reshape(size, k)[:, -rivals:].ravel()
    information = len(y) * H[np.ix_(free, free)]
    if np.linalg.cond(information) > 1e12:
        raise ValueError("Collinear or constant columns have no standard errors. Leave one of them out.")
    T = np.kron(T, np.eye(rivals))  # The same change of units for each class.
    covariance = T @ np.linalg.inv(information) @ T.T
    return np.sqrt(np.diag(covariance)).reshape(size, rivals)
