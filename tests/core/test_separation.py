"""The separation test, against a linear programme that searches for the boundary itself."""

from collections import Counter

import numpy as np
import pytest

from core import SeparationWarning, fit_logistic, separation
from core.separability import distance_to_cone
from data.catalogue import load


def by_linear_programme(linprog, X, y):
    """Make as many margins as possible reach 1, with none below 0, and count those that do."""
    identity = np.eye(y.max() + 1)
    margins = np.array(
        [
            np.kron(identity[label] - identity[rival], [1, *x])
            for x, label in zip(X, y, strict=True)
            for rival in range(len(identity))
            if rival != label
        ]
    )
    rows, size = margins.shape
    result = linprog(
        np.append(np.zeros(size), -np.ones(rows)),
        np.hstack([-margins, np.eye(rows)]),
        np.zeros(rows),
        bounds=[(None, None)] * size + [(0, 1)] * rows,
    )
    return {0: "overlap", rows: "complete"}.get(round(-result.fun), "quasi")


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_random_cases(oracle, classes):
    linprog, random, seen = oracle("scipy.optimize").linprog, np.random.default_rng(classes), Counter()
    for case in range(80):
        rows, features = random.integers(classes + 1, 22), random.integers(1, 5)
        y = np.arange(rows) % classes
        X = random.normal(size=(rows, features)) + 1.5 * random.normal(size=(classes, features))[y]
        # Whole numbers put rows exactly on a boundary, which is what makes a case "quasi".
        X = np.round(X / 2) if case % 2 else X
        expected = by_linear_programme(linprog, X, y)
        seen[expected] += 1
        assert separation(X, y) == expected, case
        assert separation(X * 10.0 ** random.integers(-9, 9, features), y) == expected, case
        assert separation(np.column_stack([X, X.sum(axis=1), np.full(rows, 0.1)]), y) == expected, case
    assert min(seen[kind] for kind in ("overlap", "quasi", "complete")) >= 3


def test_distance_to_cone_against_scipy(oracle):
    nnls, random = oracle("scipy.optimize").nnls, np.random.default_rng(0)
    for _ in range(50):
        rows, target = random.normal(size=(random.integers(1, 15), 5)), random.normal(size=5)
        assert distance_to_cone(rows, target) == pytest.approx(nnls(rows.T, target)[1], abs=1e-9)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("base", "overlap"),
        ("sep_near_but_overlapping", "overlap"),
        ("sep_quasi", "quasi"),
        ("sep_softmax_one_class", "quasi"),
        ("sep_complete", "complete"),
    ],
)
def test_files(read, name, kind):
    assert separation(*read(name)) == kind


@pytest.mark.parametrize(
    ("name", "kind"), [("iris", "quasi"), ("wine", "complete"), ("breast_cancer", "complete")]
)
def test_real_data(name, kind):
    X, y = load(name).X, load(name).y
    assert separation(X, y) == kind
    with pytest.warns(SeparationWarning, match=kind):
        assert (fit_logistic(X, y).predict(X) == y).all() == (kind == "complete")


def test_classes_that_no_one_vs_rest_line_splits_off_can_still_be_separable():
    angles = np.radians([5, 60, 115, 125, 180, 235, 245, 300, 355] * 2)
    X = np.repeat([0.1, 5], 9)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    y = np.arange(18) % 9 // 3
    assert [separation(X, y == k) for k in range(3)] == ["overlap"] * 3
    assert separation(X, y) == "complete"


def test_a_narrow_gap_is_told_from_a_narrow_overlap():
    kinds = [separation([[0], [1], [1 + gap], [2]], [0, 0, 1, 1]) for gap in (1e-6, 0, -1e-6)]
    assert kinds == ["complete", "quasi", "overlap"]
