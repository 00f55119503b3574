"""What every script does: read its data, fit, and compare with scikit-learn."""

import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.export.script.parts.features import Mask

# Takes X, y and which rows train, and gives every row's probabilities.
Fitter = Callable[[Floats, Labels, Mask], Floats]

NEGLIGIBLE_GAP = 0.001


def reaches_threshold(f: Floats, threshold: float) -> Labels:
    return (f[:, 1] >= threshold).astype(int)


def most_probable(f: Floats) -> Labels:
    return f.argmax(axis=1)


def fit_and_compare(
    data: str,
    with_numpy: Fitter,
    with_scikit_learn: Fitter,
    decide: Callable[[Floats], Labels],
    reasons_for_a_gap: Sequence[str],
) -> None:
    if hasattr(sys.stdout, "reconfigure"):  # Not every console can show every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    table = np.loadtxt(data.split(), delimiter=",")
    X, y, train = table[:, :-2], table[:, -2].astype(int), table[:, -1] == 1
    f = with_numpy(X, y, train)
    for name, rows in (("train", train), ("test", ~train)):
        if rows.any():
            print(f"{name} accuracy: {np.mean(decide(f[rows]) == y[rows]):.6f}")
    if find_spec("sklearn"):
        try:
            gap = np.nanmax(np.abs(with_scikit_learn(X, y, train) - f))
        except ValueError as error:
            print(f"scikit-learn cannot fit this model: {error}")
        else:
            print(f"largest gap to scikit-learn's probabilities: {gap:.2g}")
            print("The two agree." if gap < NEGLIGIBLE_GAP else "\n".join(reasons_for_a_gap))
