"""Rows that stand for several observations: a frequency, or successes out of trials."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..messages import DataError, Message
from .columns import Categories, Column
from .limits import MAX_ROWS
from .report import shortened

OUTCOMES = ("failure", "success")


def whole_numbers(column: Column, rows: NDArray[np.bool_]) -> NDArray[np.float64]:
    values = column.numbers[rows]
    wrong = (values < 0) | (values % 1 != 0)
    if wrong.any():
        cells = column.cells[rows][wrong]
        row, cell = int(cells.index[0]), shortened(cells.iloc[0])
        raise DataError(Message("not_a_count", column=column.name, row=row, cell=cell))
    return values


def as_successes(label: Column, trials: Column, is_percent: bool) -> Column:
    """The label as counts, if it holds each row's share of the trials."""
    is_percent = is_percent or bool(label.cells[label.usable].str.endswith("%").all())
    shares = label.numbers / (100 if is_percent else 1)
    if not is_percent and (np.nanmax(shares) > 1 or not (shares % 1 > 0).any()):
        return label
    note = Message("shares_read", column=label.name, trials=trials.name)
    return replace(label, numbers=np.round(shares * np.nan_to_num(trials.numbers)), note=note)


def failures_among(trials: Column, successes: Column, rows: NDArray[np.bool_]) -> NDArray[np.float64]:
    failures = whole_numbers(trials, rows) - whole_numbers(successes, rows)
    if (failures < 0).any():
        row = int(trials.cells.index[rows][failures < 0][0])
        raise DataError(Message("too_many_successes", column=successes.name, trials=trials.name, row=row))
    return failures


def checked_repeats(counts: NDArray[np.float64], column: str) -> NDArray[np.int64]:
    """Checked as floats, which cannot overflow."""
    total = int(counts.sum())
    if total > MAX_ROWS:
        raise DataError(Message("too_many_observations", column=column, count=total, limit=MAX_ROWS))
    if total == 0:
        raise DataError(Message("no_observations", column=column))
    return counts.astype(np.int64)


def outcomes(tallies: NDArray[np.int64], column: str) -> Categories:
    """One class for each observation, from each row's (failures, successes)."""
    if not tallies.any(axis=0).all():
        raise DataError(Message("single_class", column=column, name=OUTCOMES[int(tallies[:, 1].any())]))
    return Categories(
        np.repeat(np.tile([0, 1], len(tallies)), tallies.ravel()), [[name] for name in OUTCOMES]
    )
