"""From X to the model's inputs U. Each function also gives the centre and the scale that it took from X."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from logit_lab.core.arrays import Floats, Labels

Mask = NDArray[np.bool_]
Prepared = tuple[Floats, Floats, Floats]
Prepare = Callable[[Floats, Mask], Prepared]


def standardise(X: Floats, train: Mask) -> Prepared:
    """To mean 0 and standard deviation 1 on the training rows. A constant column is left unscaled."""
    centre = X[train].mean(axis=0)
    scale = np.where(np.ptp(X[train], axis=0) > 0, X[train].std(axis=0), 1)
    return (X - centre) / scale, centre, scale


def rescale(X: Floats, train: Mask, centre: Floats, scale: Floats) -> Prepared:
    """By given amounts, whatever the training rows are."""
    return (X - centre) / scale, centre, scale


def polynomial(X: Floats, train: Mask, scaling: Prepare, powers: Labels) -> Prepared:
    """One column for each row of powers."""
    U, centre, scale = scaling(X, train)
    return np.prod(U[:, None, :] ** powers, axis=2), centre, scale


def standardise_terms(X: Floats, train: Mask, terms: Prepare) -> Prepared:
    U, centre, scale = terms(X, train)
    return standardise(U, train)[0], centre, scale
