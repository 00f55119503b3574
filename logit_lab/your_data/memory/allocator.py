"""Gives freed memory back to the system. By default each thread keeps some, and each visitor has a thread."""

import ctypes
import sys
from functools import cache

import pyarrow

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
OWN_MAPPING_BYTES = 2**20

_libc = ctypes.CDLL(None) if sys.platform == "linux" else None


@cache
def stop_hoarding() -> None:
    """Arrow has a pool for each thread. So has glibc, of up to twice the largest block ever freed."""
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if mallopt := getattr(_libc, "mallopt", None):
        mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_BYTES)
        mallopt(M_TRIM_THRESHOLD, 2 * OWN_MAPPING_BYTES)


def return_free_memory() -> None:
    """The gaps between blocks that are still in use go back only on request."""
    if trim := getattr(_libc, "malloc_trim", None):
        trim(0)
