"""The columns of a table that sort its rows into a few groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from logit_lab.core.arrays import Labels
from logit_lab.data import Dataset

MOST_LEVELS = 8


@dataclass(frozen=True, eq=False)
class Factor:
    name: str
    # The features that it became.
    columns: tuple[int, ...]
    # None is a text column's baseline, if the table does not say what that is.
    levels: tuple[str | None, ...]
    # Each row's place in `levels`.
    codes: Labels


def factors(table: Dataset) -> Iterator[Factor]:
    """A number with few values, or a text column, which is a run of 0/1 features named `column = value`."""
    names = [name.partition(" = ") for name in table.feature_names]
    for (name, is_text), run in groupby(range(len(names)), lambda j: names[j][:2]):
        columns = tuple(run)
        if len(columns) > MOST_LEVELS:
            continue
        X = table.X[:, columns]
        if is_text and np.isin(X, (0, 1)).all() and X.sum(axis=1).max() <= 1:
            found, codes = np.unique(X @ np.arange(1, len(columns) + 1), return_inverse=True)
            levels = tuple(names[columns[int(k) - 1]][2] if k else table.baselines.get(name) for k in found)
        elif len(columns) == 1 and len(found := np.unique(X)) <= MOST_LEVELS:
            name, codes = table.feature_names[columns[0]], np.searchsorted(found, X[:, 0])
            levels = tuple(f"{value:.12g}" for value in found)
        else:
            continue
        if 2 <= len(levels) <= MOST_LEVELS:
            yield Factor(name, columns, levels, codes)


def sides_and_groups(found: Sequence[Factor], asked: Sequence[int] = ()) -> tuple[Factor, ...]:
    """A factor with two levels and one other, by their first columns if those can serve. Or else nothing."""

    def pick(place: int, among: list[Factor]) -> list[Factor]:
        return ([one for one in among if one.columns[0] in asked[place : place + 1]] or among)[:1]

    sides = pick(0, [one for one in found if len(one.levels) == 2])
    groups = pick(1, [one for one in found if one not in sides])
    return (*sides, *groups) if sides and groups else ()
