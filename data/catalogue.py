"""The real data sets that come with the app. `csv/README.md` gives their origin and licences."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .dataset import Dataset


@dataclass(frozen=True)
class Entry:
    """The classes in order, and the features and two classes that make the best first picture."""

    classes: tuple[str, ...]
    features: tuple[int, ...]
    pair: tuple[int, int]


CATALOGUE = {
    "penguins": Entry(("Adelie", "Chinstrap", "Gentoo"), features=(0, 2), pair=(0, 1)),
    "iris": Entry(("setosa", "versicolor", "virginica"), features=(2, 3), pair=(1, 2)),
    "wine": Entry(("1", "2", "3"), features=(0, 6), pair=(0, 1)),
    "breast_cancer": Entry(("benign", "malignant"), features=(0, 1), pair=(0, 1)),
    "digits": Entry(tuple("0123456789"), features=(28, 36), pair=(0, 1)),
    "votes": Entry(("democrat", "republican"), features=(4, 11), pair=(0, 1)),
    "challenger": Entry(("no_damage", "damage"), features=(0,), pair=(0, 1)),
    "beetles": Entry(("survived", "killed"), features=(0,), pair=(0, 1)),
    "berkeley": Entry(("rejected", "admitted"), features=(1, 2), pair=(0, 1)),
}


@cache
def load(name: str) -> Dataset:
    classes = CATALOGUE[name].classes
    with (Path(__file__).parent / "csv" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    if header[0] == "count":  # Each line stands for that many examples.
        header, rows = header[1:], [row[1:] for row in rows for _ in range(int(row[0]))]
    X = np.array([row[:-1] for row in rows], dtype=float)
    y = np.array([classes.index(row[-1]) for row in rows])
    # Every visitor shares these arrays.
    X.flags.writeable = y.flags.writeable = False
    return Dataset(X, y, tuple(header[:-1]), classes)
