"""Seeded choices of rows, which keep the class mix or set a new one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

FEWEST_KEPT = 5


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


def rounded_mix(counts: Sequence[int]) -> list[float]:
    """Each class's share in hundredths. None is rounded to 0, which as a prior would leave its rows out."""
    return [round(count / sum(counts), 2) or float(f"{count / sum(counts):.1g}") for count in counts]


def sizes_for_mix(counts: NDArray[np.int64], priors: Sequence[float], most_rows: int) -> NDArray[np.int64]:
    """As many rows of each class as the priors allow, with none used twice. Every class keeps a few."""
    shares = np.array(priors) / sum(priors)
    rows = min(most_rows, 1 / (shares / counts.clip(min=1)).max())
    sizes = np.minimum(np.ceil(rows * shares - 1e-9).astype(np.int64).clip(min=FEWEST_KEPT), counts)
    sizes[sizes.argmax()] -= max(0, sizes.sum() - most_rows)
    return sizes


def resample(
    y: NDArray[np.int64],
    sizes: NDArray[np.int64],
    test: NDArray[np.bool_],
    first: NDArray[np.bool_],
    seed: int,
) -> NDArray[np.bool_]:
    """Mark `sizes[k]` rows of each class k. A larger size keeps all the rows of a smaller one.

    Each class is a queue, with the rows in `first` at its front, and its test rows evenly spread along it.
    """
    random, places = np.random.default_rng(seed), np.zeros(len(y))
    groups = 4 * y + 2 * test + first
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        places[members] = random.permutation(len(members)) / len(members)
    queue = np.argsort(places + ~first, kind="stable")
    chosen = np.zeros(len(y), dtype=bool)
    for label, size in enumerate(sizes):
        chosen[queue[y[queue] == label][:size]] = True
    return chosen
