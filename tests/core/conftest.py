"""Data and outside oracles that the tests of `core` share."""

import csv
from pathlib import Path

import numpy as np
import pytest

INPUTS = Path(__file__).parents[1] / "inputs"


@pytest.fixture(scope="session")
def read():
    """X and y of a plain CSV file, with the classes numbered in sorted order."""

    def read(name):
        _, *rows = csv.reader((INPUTS / f"{name}.csv").read_text("utf-8").splitlines())
        labels = np.unique([row[-1] for row in rows], return_inverse=True)[1]
        return np.array([row[:-1] for row in rows], dtype=float), labels

    return read


@pytest.fixture(scope="session")
def overlapping():
    """Classes of unequal size that overlap, on correlated features with their own centres and scales."""

    def overlapping(classes=2, rows=150, features=3, seed=0):
        random = np.random.default_rng(seed)
        y = random.permutation(np.arange(rows) % (classes + 1) % classes)
        X = random.normal(size=(rows, features)) + 0.6 * random.normal(size=(classes, features))[y]
        X += 0.5 * X[:, :1]
        return X * random.uniform(0.5, 3, features) + random.normal(size=features), y

    return overlapping


@pytest.fixture(scope="session")
def oracle():
    def oracle(module):
        return pytest.importorskip(module, reason=f"{module} is an oracle from .[test]")

    return oracle
