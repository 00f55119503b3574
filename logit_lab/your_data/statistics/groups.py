"""A table of counts arrives with one row for each observation. These find its groups again."""

import numpy as np

from logit_lab.core.arrays import Floats, Labels
from logit_lab.data import Dataset
from logit_lab.data.reader import Reading


def distinct_rows(reading: Reading) -> tuple[Dataset, Floats | None]:
    """Each group's rows of one class as a single row, and how many each stands for."""
    dataset = reading.dataset
    if not reading.grouped:
        return dataset, None
    _, first, counts = np.unique(_cells(reading), return_index=True, return_counts=True)
    return dataset.with_rows(first), counts.astype(float)


def class_counts(reading: Reading) -> Floats:
    """(groups, K)."""
    cells, classes = _cells(reading), len(reading.dataset.class_names)
    groups = cells.max() // classes + 1
    return np.bincount(cells, minlength=groups * classes).reshape(groups, classes).astype(float)


def _cells(reading: Reading) -> Labels:
    group = np.unique(reading.row_numbers, return_inverse=True)[1]
    return group * len(reading.dataset.class_names) + reading.dataset.y
