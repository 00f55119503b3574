"""fit_logistic warns exactly when its weights are not an optimum."""

import warnings
from collections import Counter

import numpy as np
import pytest

from core import ConvergenceWarning, SeparationWarning, convergence, fit_logistic, logistic, separation
from data.catalogue import load


def told(X, y, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        fit_logistic(X, y, **options)
    if not caught:
        return "overlap"
    (warning,) = caught
    assert (warning.category, warning.filename) == (SeparationWarning, __file__)
    assert "l2=0.01" in str(warning.message)
    return "quasi" if "quasi" in str(warning.message) else "complete"


@pytest.mark.parametrize("most_tested", [convergence.MOST_WEIGHTS_TESTED, 0])
@pytest.mark.parametrize("classes", [2, 3, 4])
def test_the_warning_agrees_with_the_exact_test(monkeypatch, classes, most_tested):
    monkeypatch.setattr(convergence, "MOST_WEIGHTS_TESTED", most_tested)
    random, seen = np.random.default_rng(classes), Counter()
    for case in range(100):
        rows, features = random.integers(classes + 1, 60), random.integers(1, 5)
        y = np.arange(rows) % classes
        spread = random.standard_cauchy if case % 5 == 0 else random.standard_normal
        X = spread((rows, features)) + 2 * random.normal(size=(classes, features))[y]
        X = np.round(X / 2) if case % 2 else X
        X = np.column_stack([X, X.sum(axis=1)]) if case % 7 == 0 else X
        seen[expected := separation(X, y)] += 1
        assert told(X, y, weights=random.integers(1, 50, rows) if case % 3 == 0 else None) == expected, case
        assert told(X, y, l2=0.01) == "overlap", case
    assert min(seen[kind] for kind in ("overlap", "quasi", "complete")) >= 3


def test_rows_that_barely_overlap_get_no_warning_and_the_weights_of_statsmodels(oracle):
    sm, random = oracle("statsmodels.api"), np.random.default_rng(0)
    for overlap in (1e-1, 1e-2, 1e-3, 1e-4):
        x = np.array([*-random.uniform(size=30), overlap, -overlap, *random.uniform(size=30)])[:, None]
        y = np.repeat([0, 1], 31)
        theirs = sm.Logit(y, sm.add_constant(x)).fit(disp=False, maxiter=100)
        assert theirs.mle_retvals["converged"]
        assert told(x, y) == "overlap"
        assert fit_logistic(x, y).w[0, 0] == pytest.approx(theirs.params[1], rel=1e-5)


@pytest.mark.parametrize("name", ["base", "sep_near_but_overlapping", "sep_quasi", "sep_complete"])
def test_it_warns_where_statsmodels_does(oracle, read, name):
    sm, (X, y) = oracle("statsmodels.api"), read(name)
    with warnings.catch_warnings(record=True) as theirs:
        warnings.simplefilter("always")
        sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    assert (told(X, y) != "overlap") == any("statsmodels" in one.category.__module__ for one in theirs)


def test_a_row_without_weight_does_not_count_as_overlap():
    X, y = [[0], [1], [2], [3], [4]], [0, 0, 1, 1, 0]
    assert [told(X, y), told(X, y, weights=[1, 1, 1, 1, 0])] == ["overlap", "complete"]


def test_a_large_model_does_without_the_exact_test(monkeypatch):
    monkeypatch.delattr(convergence, "separation")
    digits = load("digits").with_classes((1, 3, 8))
    assert told(digits.X, digits.y) == "complete"
    twice = np.vstack([digits.X, digits.X[0]]), np.append(digits.y, (digits.y[0] + 1) % 3)
    assert told(*twice) == "quasi"


def test_running_out_of_steps_is_told(monkeypatch, read):
    monkeypatch.setattr(logistic, "MOST_NEWTON_STEPS", 2)
    with pytest.warns(ConvergenceWarning, match="limit of 2 Newton steps.*Raise the penalty"):
        fit_logistic(*read("base"), l2=1e-3)
