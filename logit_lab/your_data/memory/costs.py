"""What the server can afford. The costs are estimates, fitted to measurements on one core."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from logit_lab.data import DataError, Dataset
from logit_lab.data.reader import SEPARATORS, limits
from logit_lab.data.reader.formats import TEXT, format_of, unpacked_size
from logit_lab.your_data.memory import allocator

MOST_BYTES = 150e6
MOST_KEPT_FREE_BYTES = 185e6  # enough to read the largest text file
MOST_WEIGHTS = 1000
# A fit takes about eight Newton steps, and several times as many if the classes are separable.
MOST_STEP_SECONDS = 0.25
MOST_SEPARATION_SECONDS = 2.0
# A job this small, such as the example, queues only behind others like it.
SMALL_BYTES = 1e5
MOST_PREVIEW_BYTES = 1e6  # about 4,000 rows of ten features
TEXT_CELL_BYTES = 28  # as text, as a number and in X
PARSED_CELL_BYTES = 72  # in the child process that parses any other format
SWITCH_SECONDS = 1e-4

_job, _small_job = RLock(), RLock()


def can_fit(dataset: Dataset, width: int = 0) -> bool:
    """Newton holds three copies of X, and a k×k curvature for each row. Its Hessian has (d k)² entries.

    `width` is d, where products make it more than the data set's own.
    """
    rows, size, k = len(dataset.y), 1 + (width or dataset.X.shape[1]), _scores(dataset)
    step_seconds = rows * (k * (k + 1) / 2 * size * (6e-9 + 7e-11 * size) + 3e-8 * k**2)
    has_room = size * k <= MOST_WEIGHTS and fit_bytes(dataset, width) <= MOST_BYTES
    return has_room and step_seconds <= MOST_STEP_SECONDS


def foresee(content: bytes) -> tuple[float, float]:
    """The memory that a file's numbers will take, and that reading it takes for a moment."""
    try:
        is_text = format_of(content) == TEXT
    except DataError:
        return 0, 0
    if is_text:
        cells = content.count(b"\n") + max(content.count(mark.encode()) for mark in SEPARATORS)
    else:
        cells = unpacked_size(content) // 30 or len(content) // 4  # bytes for each cell, as XML or binary
    cells = min(cells, limits.MAX_CELLS)
    return 8 * cells, 2 * len(content) + cells * (TEXT_CELL_BYTES if is_text else PARSED_CELL_BYTES)


def fit_bytes(dataset: Dataset, width: int = 0) -> float:
    return 8 * len(dataset.y) * (3 * (1 + (width or dataset.X.shape[1])) + 2.5 * _scores(dataset) ** 2)


def can_test_separation(dataset: Dataset) -> bool:
    """The test holds four copies of its matrix, and solves a least-squares problem for each column."""
    rivals = len(dataset.class_names) - 1
    columns = (1 + dataset.X.shape[1]) * rivals
    cells = len(dataset.y) * rivals * columns
    seconds = cells * (1e-7 + 8e-9 * columns) + 1.5e-8 * columns**4
    return 4 * 8 * cells <= MOST_BYTES and seconds <= MOST_SEPARATION_SECONDS


@contextmanager
def turn(size: float) -> Iterator[None]:
    """Jobs on tables wait for each other, so that their peaks do not add up, and other pages get a share."""
    allocator.stop_hoarding()
    if size < SMALL_BYTES:
        with _small_job:
            yield
        return
    with _job:
        usual = sys.getswitchinterval()
        # Training gives up the interpreter in every step, and waits this long to get it back from a job.
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(usual)
            allocator.return_free_memory()


def _scores(dataset: Dataset) -> int:
    return 1 if len(dataset.class_names) == 2 else len(dataset.class_names)
