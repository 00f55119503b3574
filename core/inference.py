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
    scaler = standardiser(X)
    to_original = np.diag(np.append(1, 1 / scaler.scale))
    to_original[0, 1:] = -scaler.centre / scaler.scale
    theta = np.vstack([model.b + scaler.centre @ model.w, model.w * scaler.scale[:, None]])
    size, k = theta.shape
    rivals = max(1, k - 1)
    blocks = make_objective(scaler.apply(X), y).hessian(theta).reshape(size, k, size, k)
    information = len(y) * blocks[:, -rivals:, :, -rivals:].reshape(size * rivals, -1)
    if np.linalg.cond(information) > 1e12:
        raise ValueError("Collinear or constant columns have no standard errors. Leave one of them out.")
    covariance = np.linalg.inv(information).reshape(size, rivals, size, rivals)
    return np.sqrt(np.einsum("ai,ikjk,aj->ak", to_original, covariance, to_original, optimize=True))
