"""The printed cross-entropy adds up by hand, and agrees with SciPy."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import entropy

from tests.app.test_printed import assert_prints, numbers, read
from tests.app.test_statistics_claims import needs_node, printed
from tests.films import film_request

VIEW = "loss_comparison/cross_entropy"


@needs_node
@pytest.mark.parametrize("k", [2, 3, 4, 5])
def test_what_is_printed_is_true(k: int, tmp_path: Path) -> None:
    places = list(product([0, 0.05, 0.35, 0.7, 1], [0.01, 0.35, 0.69, 0.7, 0.99]))
    screens = printed(tmp_path, VIEW, f"k={k}", [f"target={y}&f={f}" for y, f in places])
    for (y, f), screen in zip(places, screens, strict=True):
        p, q = ([first, *[(1 - first) / (k - 1)] * (k - 1)] for first in (y, f))
        label, prediction, *rest, other, loss = numbers(screen["formula"][0])
        own, divergence = numbers(screen["formula"][1])
        assert_prints(entropy(p) + entropy(p, q), loss)
        assert_prints(entropy(p), own)
        assert_prints(entropy(p, q), divergence)
        assert_prints(read(own) + read(divergence), loss)
        others = np.prod([read(factor) for factor in rest])
        assert_prints(read(label) * np.log(read(prediction)) + others * np.log(read(other)), loss)
        assert ("one-hot" in screen["reading"]) == (max(p) == 1)
        assert ("distributions agree" in screen["reading"]) == (y == f)
        assert "costs 0.000 " not in screen["reading"]


@pytest.mark.parametrize(
    ("query", "f", "loss"),
    [("", 0.5, 0.693), ("", 0.25, 1.386), ("target=0.7", 0.7, 0.611), ("k=4", 0.4, 0.916), ("", 0.4, 0.916)],
)
def test_the_answers_to_the_exercises(query: str, f: float, loss: float) -> None:
    curve = film_request(VIEW, query).result().tables["cross_entropy"]
    assert curve["cross_entropy"][curve["f"] == f] == pytest.approx([loss], abs=5e-4)
