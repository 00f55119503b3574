"""Whatever the bytes and the options, the result is a sound data set or a DataError."""

import random
from pathlib import Path

import numpy as np
import pytest

from data import DataError, read_dataset, suggest_options
from data.reader import DECIMAL_MARKS, ENCODINGS, SEPARATORS, limits

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parents[1] / "inputs").glob("*.*"))]
CELLS = [
    *("", " ", "0", "1", "1", "2", "-1", "1.5", "1,5", "1,500", "1e308", "1e-320", "inf", "NA", "None", "-"),
    *("999", "<1", "9:30", "Ja", "n", "dead", "2024-01-02"),
    *(
        "a",
        "A",
        "b",
        "id",
        "x1",
        "Total",
        "#",
        '"',
        '""',
        "\n",
        "\0",
        "é",
        "年",
        "²",
        "$",
        "[[name]]",
        "sep=;",
    ),
]
OPTIONS = {
    "encoding": ENCODINGS,
    "separator": SEPARATORS,
    "decimal": DECIMAL_MARKS,
    "header_row": range(-1, 4),
    "label": ["x1", "hours", "a"],
    "features": [["x1"], ["x2", "x1"], ["hours", "hours"], ["a"]],
    "positive": ["0", "a"],
    "count": ["x1", "x2"],
    "trials": ["x1", "x2"],
    "kinds": [{"x1": "number"}, {"x1": "categories"}, {"hours": "categories"}],
    "steps": [{"hours": 10}, {"x1": 1e-300}],
    "missing": [{"x1": [1, "a"]}, {"hours": [2]}],
}


def damaged_sample(rng):
    content = bytearray(rng.choice(SAMPLES))
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(content) + 1)
        patch = rng.choice([rng.randbytes(1), rng.choice(CELLS).encode(), rng.choice(SEPARATORS).encode()])
        content[start : start + rng.choice([0, 1, 30])] = patch
    return bytes(content)


def random_table(rng):
    columns = [rng.sample(CELLS, rng.randint(1, 4)) for _ in range(rng.randint(1, 5))]
    separator = rng.choice(SEPARATORS)
    rows = [separator.join(map(rng.choice, columns)) for _ in range(rng.randint(0, 12))]
    return "\n".join(rows).encode()


@pytest.mark.slow
@pytest.mark.parametrize("make", [damaged_sample, random_table])
def test_only_datasets_and_data_errors(make, seed=0, cases=80):
    rng = random.Random(seed)
    accepted = 0
    for _ in range(cases):
        options = {name: rng.choice(values) for name, values in OPTIONS.items() if rng.random() < 0.08}
        try:
            content = make(rng)
            dataset = read_dataset(content, **(options or suggest_options(content)))
        except DataError:
            continue
        accepted += 1
        assert dataset.X.shape == (len(dataset.y), len(set(dataset.feature_names)))
        assert np.isfinite(dataset.X).all()
        assert np.ptp(dataset.X, axis=0).min() > 0
        assert 2 <= len(set(dataset.class_names)) == len(dataset.counts) <= limits.MAX_CLASSES
        assert dataset.counts.min() > 0
    assert 0 < accepted < cases
