"""What the server can afford. The costs are estimates, fitted to timings on one core."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

import pyarrow

from logit_lab.data import Dataset
from logit_lab.data.reader import limits

MOST_BYTES = 150e6
MOST_WEIGHTS = 1000
# A fit takes about eight Newton steps, and several times as many if the classes are separable.
MOST_STEP_SECONDS = 0.25
MOST_SEPARATION_SECONDS = 2.0
LARGE_BYTES = 20e6
SWITCH_SECONDS = 1e-4

_job = RLock()


def can_fit(dataset: Dataset) -> bool:
    """Newton holds three copies of X, and a k×k curvature for each row. Its Hessian has (d k)² entries."""
    rows, size, k = len(dataset.y), 1 + dataset.X.shape[1], _scores(dataset)
    step_seconds = rows * (k * (k + 1) / 2 * size * (6e-9 + 7e-11 * size) + 3e-8 * k**2)
    return size * k <= MOST_WEIGHTS and fit_bytes(dataset) <= MOST_BYTES and step_seconds <= MOST_STEP_SECONDS


def reading_bytes(content: bytes) -> float:
    """A workbook is a zip archive, and its reader's process has a limit of its own."""
    is_workbook = content.startswith(b"PK")
    return min(25 * len(content), limits.MAX_WORKBOOK_MEMORY_MB * 1e6) if is_workbook else 12 * len(content)


def fit_bytes(dataset: Dataset) -> float:
    return 8 * len(dataset.y) * (3 * (1 + dataset.X.shape[1]) + 2.5 * _scores(dataset) ** 2)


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
    with _job:
        usual = sys.getswitchinterval()
        # Training gives up the interpreter in every step, and waits this long to get it back from a job.
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(usual)
            if size > LARGE_BYTES:
                return_free_memory()


def return_free_memory() -> None:
    """Arrow keeps freed memory in a pool, and so does glibc, for each thread."""
    pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _scores(dataset: Dataset) -> int:
    return 1 if len(dataset.class_names) == 2 else len(dataset.class_names)
