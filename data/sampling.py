"""Seeded choices of rows that keep the class mix."""

import numpy as np
from numpy.typing import NDArray


def stratified_mask(y: NDArray[np.int64], sizes: NDArray[np.int64], seed: int) -> NDArray[np.bool_]:
    """Mark `sizes[k]` random rows of each class k."""
    random = np.random.default_rng(seed)
    chosen = np.zeros(len(y), dtype=bool)
    for label, size in enumerate(sizes):
        chosen[random.permutation(np.flatnonzero(y == label))[:size]] = True
    return chosen


def held_out(y: NDArray[np.int64], share: float = 0.3, seed: int = 0) -> NDArray[np.bool_]:
    """Mark the test rows. Every class keeps a training row, and gives a test row if it has two."""
    counts = np.bincount(y)
    return stratified_mask(y, np.minimum(np.ceil(share * counts - 1e-9), counts - 1).astype(np.int64), seed)


def sample(y: NDArray[np.int64], rows: int, seed: int = 0) -> NDArray[np.bool_]:
    """Mark about `rows` rows. Even the rarest class keeps two, if it has them."""
    sizes = np.round(np.bincount(y) * rows / len(y)).astype(np.int64)
    return stratified_mask(y, sizes.clip(min=2), seed)
