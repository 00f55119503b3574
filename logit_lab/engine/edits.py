"""Points that the visitor added, moved or removed, as the text of one setting.

The text is `stamp~edit~edit…`. An edit is `id_class_x_y`, or a bare `id` for a removal. The stamp
names the data that was edited, so that the edits are never applied to other data.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from logit_lab.core.arrays import Labels
from logit_lab.data import Dataset

MOST_EDITS = 50
FURTHEST = 1e30

Edits = dict[int, tuple[int, float, float] | None]


def stamp_of(text: str) -> str:
    return text.partition("~")[0]


def restamped(text: str, stamp: str) -> str:
    return stamp + text.removeprefix(stamp_of(text))


def parse(text: str, classes: int) -> Edits:
    try:
        return dict(_parse_one(part, classes) for part in text.split("~")[1 : MOST_EDITS + 1])
    except ValueError:
        return {}


def _parse_one(text: str, classes: int) -> tuple[int, tuple[int, float, float] | None]:
    number, *rest = text.split("_")
    if not 0 <= int(number) < 1e6:
        raise ValueError(text)
    if not rest:
        return int(number), None
    label, x, y = rest
    if not (0 <= int(label) < classes and abs(float(x)) < FURTHEST and abs(float(y)) < FURTHEST):
        raise ValueError(text)
    return int(number), (int(label), float(x), float(y))


def apply(
    edits: Edits, dataset: Dataset, test: NDArray[np.bool_]
) -> tuple[Dataset, NDArray[np.bool_], Labels]:
    """The edited rows, which of them are for testing, and their ids. New rows are for training."""
    rows = {i: (label, *x) for i, (label, x) in enumerate(zip(dataset.y, dataset.X, strict=True))} | edits
    kept = {i: row for i, row in rows.items() if row is not None}
    ids, table = np.array(list(kept), dtype=np.int64), np.array(list(kept.values())).reshape(-1, 3)
    edited = replace(dataset, X=table[:, 1:], y=table[:, 0].astype(np.int64))
    return edited, np.isin(ids, np.flatnonzero(test)), ids
